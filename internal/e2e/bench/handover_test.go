package bench_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/e2e/harness"
	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/provider"
	"github.com/paneward/paneward/internal/shim/pane"
	"github.com/paneward/paneward/internal/shim/wire"
	"github.com/paneward/paneward/internal/testing/agents"
	"github.com/paneward/paneward/internal/testing/model"
	"github.com/paneward/paneward/internal/tmux"
)

// The targets of a hand-over.
const (
	overFloor     = 100 * time.Millisecond
	underPoller   = 8
	turnEndTarget = 250 * time.Millisecond
	writesTarget  = 10
)

// warmUps are the first turns of each CLI, which are not counted.
const warmUps = 2

// realCLI is a CLI that Paneward has started, with a scripted model of its own.
type realCLI struct {
	scene    *harness.Scene
	terminal harness.Terminal
	model    *model.Server
	turns    int
}

func startCLI(name string) *realCLI {
	GinkgoHelper()
	c := &realCLI{scene: harness.Private(harness.Options{}), model: must(model.Start(model.Options{}))}
	DeferCleanup(c.model.Close)
	launch := must(agents.Setup(name, c.scene.Folder("home"), c.model.URL))
	c.terminal = c.scene.Terminal("agent", v1alpha1.AgentTerminalSpec{LaunchSettings: v1alpha1.LaunchSettings{
		Provider: name, Command: launch.Command, Args: launch.Args, Env: launch.Env, WorkingDir: c.scene.Folder("work"), TrustWorkspace: true,
	}})
	c.terminal.AwaitAccepting()
	return c
}

// time has drive take the CLI through one turn, which lasts until endTurn is called, and adds its delays to into.
func (c *realCLI) time(into *latencies, drive func(token, prompt string, endTurn func()) (began, seen time.Time)) {
	GinkgoHelper()
	c.turns++
	token := "t" + strconv.Itoa(c.turns)
	began, seen := drive(token, fmt.Sprintf("Say hello ID:%s MOCK:gate:%[1]s", token), func() {
		Eventually(c.model.InFlight).WithArguments(token).Should(BeTrue())
		Expect(c.model.Open(token)).To(Succeed())
	})
	Expect(c.model.Deliveries(token)).To(Equal(1), "deliveries of %s", token)
	request := c.model.RequestsFor(token)[0]
	Expect(request.Outcome).To(Equal(model.Done))
	into.prompt, into.end = append(into.prompt, request.Time.Sub(began)), append(into.end, seen.Sub(request.Ended))
}

// sinceStopHooks takes the moment at which each turn's end was seen, and returns how long after its hook reached the shim that was.
func (c *realCLI) sinceStopHooks(ends []time.Time) (delays samples) {
	GinkgoHelper()
	for probe, more := (wire.Probe{}), true; more; {
		page := must(c.terminal.Shim().Probe(context.Background(), probe))
		for _, event := range page.Events {
			if probe.After = event.Seq; event.Hook != nil && event.Hook.Name == "Stop" {
				delays = append(delays, ends[len(delays)].Sub(event.At))
			}
		}
		more = page.More
	}
	Expect(delays).To(HaveLen(len(ends)))
	return delays
}

// reference is a CLI with the same settings and hooks, whose server has been killed. Its shim only takes the hooks.
type reference struct {
	*realCLI
	name    string
	rules   *provider.Provider
	pane    barePane
	control *tmux.Control
	printed chan struct{}
}

func startReference(name string) *reference {
	GinkgoHelper()
	r := &reference{realCLI: startCLI(name), name: name, printed: make(chan struct{}, 1)}
	r.rules, _ = provider.Builtin(name)
	r.pane = barePane{server: &bareTmux{socket: filepath.Join(r.terminal.Dir(), pane.Socket)}, target: "=agent:"}
	r.scene.Server.Kill()
	r.control = r.pane.control(func([]byte) {
		select {
		case r.printed <- struct{}{}:
		default:
		}
	})
	return r
}

// awaitScreen reads the screen now, and then whenever the CLI prints.
func (r *reference) awaitScreen(ctx context.Context, wanted func(evidence.Reading) bool) time.Time {
	GinkgoHelper()
	for {
		blocks := must(r.control.Do(ctx,
			tmux.Cmd("display-message", "-p", "-t", r.pane.target, "#{pane_title}"), tmux.Cmd("capture-pane", "-p", "-e", "-t", r.pane.target)))
		if wanted(r.rules.ReadScreen(blocks[1], strings.Join(blocks[0], ""))) {
			return time.Now()
		}
		select {
		case <-r.printed:
		case <-time.After(harness.Patience):
			Fail("the screen stays at:\n" + r.pane.screen())
		}
	}
}

func (r *reference) awaitEnd(ctx context.Context, token string) time.Time {
	GinkgoHelper()
	return r.awaitScreen(ctx, func(screen evidence.Reading) bool {
		return screen.Screen.State == evidence.Ready && screen.Title.State != evidence.Busy &&
			screen.Outcome.Ending == evidence.Clean && strings.Contains(screen.Echo, token)
	})
}

// floorTurn pastes, and presses Enter as soon as the draft shows.
func (r *reference) floorTurn(ctx context.Context, into *latencies) {
	GinkgoHelper()
	r.time(into, func(token, prompt string, endTurn func()) (began, seen time.Time) {
		began = time.Now()
		must(r.control.Do(ctx, tmux.Cmd("set-buffer", "--", prompt), tmux.Cmd("paste-buffer", "-d", "-p", "-t", r.pane.target)))
		r.awaitScreen(ctx, func(screen evidence.Reading) bool {
			return strings.HasSuffix(strings.TrimSpace(screen.Draft), "gate:"+token)
		})
		must(r.control.Do(ctx, tmux.Cmd("send-keys", "-t", r.pane.target, "Enter")))
		endTurn()
		return began, r.awaitEnd(ctx, token)
	})
}

// pollerTurn delivers with no wait for a poll. The turn ends that long after one.
func (r *reference) pollerTurn(ctx context.Context, into *latencies, sincePoll time.Duration) {
	GinkgoHelper()
	r.time(into, func(token, prompt string, endTurn func()) (began, seen time.Time) {
		var p poller
		began = time.Now()
		p.deliver(r.pane, r.name, prompt)
		Eventually(r.model.InFlight).WithArguments(token).Should(BeTrue())
		time.AfterFunc(sincePoll, func() {
			defer GinkgoRecover()
			endTurn()
		})
		p.await(r.pane, func(screen string) bool {
			return strings.Contains(screen, lastLine(r.model.Reply(token))) && r.rules.ReadScreen(strings.Split(screen, "\n"), "").Screen.State == evidence.Ready
		})
		seen = time.Now()
		r.awaitEnd(ctx, token)
		return began, seen
	})
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

var _ = DescribeTable("Hand-over to a warm CLI", func(ctx context.Context, name, title string) {
	turns, pairs, polled := scaled(100), scaled(30), scaled(5)
	bare, own := startReference(name), startCLI(name)
	watcher := newStopwatch(ctx, own.scene.Server, own.scene.Namespace)
	defer watcher.stop()
	var ends []time.Time
	panewardTurn := func(into *latencies) {
		own.time(into, func(token, prompt string, endTurn func()) (began, seen time.Time) {
			began, seen = watcher.turn(ctx, own.terminal.Name, token, prompt, endTurn)
			ends = append(ends, seen)
			return began, seen
		})
	}
	for range warmUps {
		bare.floorTurn(ctx, &latencies{})
		panewardTurn(&latencies{})
	}

	// A CLI slows as its conversation grows, so prompts are compared over turns that both take in alternation.
	var paneward, floor, polling latencies
	before := own.scene.Server.Writes()
	for i := range turns {
		if panewardTurn(&paneward); i < pairs {
			bare.floorTurn(ctx, &floor)
		}
	}
	writes := own.scene.Server.Writes().Since(before)
	for i := range polled {
		bare.pollerTurn(ctx, &polling, pollerStatusInterval*time.Duration(2*i+1)/time.Duration(2*polled))
	}
	GinkgoWriter.Printf("Paneward: %v\nfloor: %v\npoller: %v\n", paneward, floor, polling)

	prompt := paneward.prompt[:pairs].percentile(50)
	toModel := row{
		Section: latencySection, Measure: "apply to prompt at the model, " + title + ", p50",
		Paneward: millis(prompt), Poller: millis(polling.prompt.percentile(50)), Floor: millis(floor.prompt.percentile(50)),
		Target: "floor + 100 ms", Met: prompt <= floor.prompt.percentile(50)+overFloor,
	}
	if name == "claude" {
		toModel.Target, toModel.Met = toModel.Target+", and 1/8 of the poller's", toModel.Met && prompt <= polling.prompt.percentile(50)/underPoller
	}
	addRow(toModel)
	addRow(row{
		Section: latencySection, Measure: "model's last word to condition seen, " + title + ", p50",
		Paneward: millis(paneward.end.percentile(50)), Poller: millis(polling.end.percentile(50)), Floor: millis(floor.end.percentile(50)),
	})
	addRow(row{
		Section: latencySection, Measure: fmt.Sprintf("the same, p99 of %d turns", turns), Paneward: millis(paneward.end.percentile(99)),
		Poller: millis(polling.end.percentile(100)) + " at worst", Floor: millis(floor.end.percentile(100)) + " at worst",
		Target: "250 ms", Met: paneward.end.percentile(99) <= turnEndTarget,
	})
	addRow(row{Section: latencySection, Measure: "the same, from its stop hook", Paneward: millis(own.sinceStopHooks(ends)[warmUps:].percentile(99))})
	addRow(writesRow(title, writes, turns))
},
	Entry("Claude Code", "claude", "Claude Code"),
	Entry("Codex", "codex", "Codex"),
)

func writesRow(agent string, writes harness.Writes, assignments int) row {
	GinkgoWriter.Printf("writes for %d Assignments: %v\n", assignments, writes)
	return row{
		Section: latencySection, Measure: "API writes for a plain Assignment, " + agent + ", mean",
		Paneward: fmt.Sprintf("%.2f", float64(writes.Total())/float64(assignments)),
		Target:   strconv.Itoa(writesTarget), Met: writes.Total() <= writesTarget*assignments,
	}
}
