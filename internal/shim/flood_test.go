package shim_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	"github.com/paneward/paneward/internal/shim/client"
	"github.com/paneward/paneward/internal/shim/folder"
	"github.com/paneward/paneward/internal/shim/journal"
	"github.com/paneward/paneward/internal/shim/wire"
)

const (
	resultFrame = `{"type":"result"}`
	lineStart   = `{"type":"user","text":"`
)

// flood is a script that prints some number of lines.
type flood struct {
	name, script string
	lines        uint64
}

var (
	hugeLine   = flood{"an 80 MiB line", `printf '` + lineStart + `'; head -c $((80<<20)) /dev/zero | tr '\0' x; echo '"}'`, 1}
	manyFrames = flood{"a million frames", `yes '{"type":"delta","text":"word"}' | head -n 1000000`, 1_000_000}
	longFrames = flood{"32 frames of the greatest length", fmt.Sprintf(
		`printf '{"a":"%%0%dd"}\n' 0 >line; for i in $(seq 32); do cat line; done`, wire.MaxLine-len(`{"a":""}`)), 32}
)

// aftermath is what a flood leaves.
type aftermath struct {
	// last is the event before the result.
	last wire.Event
	// shim and keeper are peaks of resident memory, and disk is the journal, in bytes.
	shim, keeper, disk int
}

// run has a real shim take the flood and then a result, while one watcher is stuck and another caller probes.
// The shim is a process of its own, built without the race detector.
func (f flood) run(g Gomega, binary, dir string) (a aftermath) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	cmd := exec.Command(binary, "serve", "--dir", dir)
	cmd.Env = []string{}
	g.Expect(cmd.Start()).To(Succeed())
	defer func() {
		g.Expect(killAll(dir)).To(Succeed())
		_ = cmd.Wait()
	}()
	shim := client.New(dir)
	g.Eventually(shim.Hello).WithArguments(ctx).WithTimeout(time.Minute).ShouldNot(BeZero())
	go func() { _ = shim.Watch(ctx, func(wire.Notice) { <-ctx.Done() }) }()
	g.Expect(shim.Launch(ctx, wire.Launch{Incarnation: "one", Protocol: protocol, Command: wire.Command{
		Argv: []string{"sh", "-c", f.script + `; echo '` + resultFrame + `'; exec sleep 600`}, Env: []string{"PATH=" + os.Getenv("PATH")}, Dir: dir,
	}})).To(Succeed())

	// Every line of these floods is one event, after the one that starts the run.
	var events []wire.Event
	g.Eventually(func() (uint64, error) {
		snapshot, err := shim.Probe(ctx, wire.Probe{})
		return snapshot.Seq, err
	}).WithTimeout(5 * time.Minute).WithPolling(100 * time.Millisecond).Should(Equal(f.lines + 2))
	for after := f.lines; len(events) < 2; after++ {
		snapshot, err := shim.Probe(ctx, wire.Probe{After: after})
		g.Expect(err).NotTo(HaveOccurred())
		events = append(events, snapshot.Events[0])
	}
	g.Expect(events[1].Traffic.Received).To(MatchJSON(resultFrame))

	state, err := folder.Load(dir)
	g.Expect(err).NotTo(HaveOccurred())
	a = aftermath{last: events[0], shim: peakMemory(g, cmd.Process.Pid), keeper: peakMemory(g, state.Pane.Server.PID)}
	for _, name := range []string{"journal.jsonl", "journal.previous.jsonl"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			a.disk += int(info.Size())
		}
	}
	return a
}

func peakMemory(g Gomega, pid int) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	g.Expect(err).NotTo(HaveOccurred())
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib int
	g.Expect(fmt.Sscan(peak, &kib)).To(Equal(1))
	return kib << 10
}

var _ = DescribeTable("A flood leaves the shim and its keeper under 64 MiB together, and the result is seen", func(f flood, last OmegaMatcher) {
	linuxOnly()
	a := f.run(Default, shimBinary, GinkgoT().TempDir())
	Expect(a.last.Traffic).To(last)
	Expect(a.shim + a.keeper).To(BeNumerically("<", 64<<20))
	Expect(a.disk).To(BeNumerically("<", 2*(journal.SegmentSize+wire.MaxLine+1<<20)))
},
	Entry(hugeLine.name, hugeLine, HaveValue(Equal(wire.Traffic{
		Protocol: protocol, Line: 1, Skipped: 1, Head: lineStart + strings.Repeat("x", wire.MaxHead-len(lineStart)),
	}))),
	Entry(manyFrames.name, manyFrames, HaveField("Line", manyFrames.lines)),
)

// BenchmarkFlood reports the peak memory of the shim and its keeper, and the size of the journal. It needs Linux.
func BenchmarkFlood(b *testing.B) {
	binary, err := gexec.Build(shimPackage, "-race=false")
	NewWithT(b).Expect(err).NotTo(HaveOccurred())
	b.Cleanup(gexec.CleanupBuildArtifacts)
	for _, f := range []flood{{name: "nothing", script: ":"}, hugeLine, manyFrames, longFrames} {
		b.Run(f.name, func(b *testing.B) {
			var shim, keeper, disk int
			for b.Loop() {
				a := f.run(NewWithT(b), binary, b.TempDir())
				shim, keeper, disk = max(shim, a.shim), max(keeper, a.keeper), max(disk, a.disk)
			}
			b.ReportMetric(float64(shim)/(1<<20), "shim-MiB")
			b.ReportMetric(float64(keeper)/(1<<20), "keeper-MiB")
			b.ReportMetric(float64(disk)/(1<<20), "journal-MiB")
		})
	}
}
