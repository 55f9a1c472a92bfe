package flakypty

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

// asProgram makes the test binary stand in for the command.
const asProgram = "FLAKYPTY_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

func TestFlakyPty(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	RunSpecs(t, "Flaky pty")
}

func paste(text string) string { return pasteStart + text + pasteEnd }

var _ = Describe("The relay", func() {
	It("loses only whole inputs and keeps order, however they are split, and repeats itself for a seed", func() {
		var inputs []string
		for i := range 100 {
			inputs = append(inputs, paste(fmt.Sprintf("line\r%d", i)), "\r")
		}
		play := func(seed int64, splits uint64) string {
			log, err := os.Create(filepath.Join(GinkgoT().TempDir(), "log"))
			Expect(err).NotTo(HaveOccurred())
			defer log.Close()
			var got bytes.Buffer
			odds := rates{drop: 0.3, delay: 0.3}
			r := newRelay(options{seed: seed, paste: odds, enter: odds, maxDelay: time.Microsecond}, &got, log)
			var pending []byte
			for chunk := range slices.Chunk([]byte(strings.Join(inputs, "")), 1+rand.New(rand.NewPCG(splits, 0)).IntN(9)) {
				pending, err = r.forward(append(pending, chunk...))
				Expect(err).NotTo(HaveOccurred())
			}
			events, err := ReadLog(log.Name())
			Expect(events, err).To(HaveLen(len(inputs)))
			Expect(events).To(ContainElements(HaveField("Fate", Passed), HaveField("Fate", Dropped), HaveField("Fate", Delayed)))
			var want strings.Builder
			for i, e := range events {
				if e.Fate != Dropped {
					want.WriteString(inputs[i])
				}
			}
			Expect(got.String()).To(Equal(want.String()))
			return got.String()
		}
		first := play(1, 0)
		for splits := range uint64(10) {
			Expect(play(1, splits)).To(Equal(first))
		}
		Expect(play(2, 0)).NotTo(Equal(first))
	})
})

var _ = Describe("The program", func() {
	var cmd *exec.Cmd
	var terminal *os.File
	var output *gbytes.Buffer

	start := func(script string, flags ...string) {
		self, err := os.Executable()
		Expect(err).NotTo(HaveOccurred())
		cmd = exec.Command(self, append(flags, "--", "sh", "-c", script)...)
		cmd.Env = append(os.Environ(), asProgram+"=1")
		terminal, err = pty.StartWithSize(cmd, &pty.Winsize{Rows: 30, Cols: 100})
		Expect(err).NotTo(HaveOccurred())
		output = gbytes.NewBuffer()
		go func(to io.Writer, from io.Reader) { _, _ = io.Copy(to, from) }(output, terminal)
		DeferCleanup(func() {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			_ = terminal.Close()
		})
	}

	It("drops big pastes and Enters, and lets small pastes and other keys through", func() {
		start("stty raw -echo; printf ready; cat", "--drop-paste=1", "--drop-enter=1", "--spare-under=16")
		Eventually(output).Should(gbytes.Say("ready"))
		Expect(terminal.WriteString(paste(strings.Repeat("big ", 30_000)) + "\r" + paste("small") + "x\x1b")).Error().NotTo(HaveOccurred())
		Eventually(output.Contents).Should(BeEquivalentTo("ready" + paste("small") + "x\x1b"))
	})

	It("passes on the size, a signal and the exit code", func() {
		start(`trap "stty size" WINCH; trap "exit 7" TERM; stty size; while :; do sleep 0.05; done`)
		Eventually(output).Should(gbytes.Say("30 100"))
		Expect(pty.Setsize(terminal, &pty.Winsize{Rows: 20, Cols: 60})).To(Succeed())
		Eventually(output).Should(gbytes.Say("20 60"))
		Expect(cmd.Process.Signal(syscall.SIGTERM)).To(Succeed())
		Expect(cmd.Wait()).To(MatchError("exit status 7"))
	})

	It("dies of the signal that killed the CLI", func() {
		start("kill -KILL $$")
		Expect(cmd.Wait()).To(MatchError("signal: killed"))
	})

	It("refuses a bad rate", func() {
		start("true", "--drop-enter=30")
		Eventually(output).Should(gbytes.Say("30 is not between 0 and 1"))
		Expect(cmd.Wait()).To(MatchError("exit status 2"))
	})
})
