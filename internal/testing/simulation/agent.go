package simulation

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/evidence"
)

// key is one piece of input: a named key, pasted or typed text, or a prompt in a frame.
type key struct {
	name, text string
	// id is a protocol's name for the prompt.
	id string
	// owner is the Assignment whose prompt the text is.
	owner *job
	// ours marks what Paneward sent, and delivers the Enter of a delivery. That of an answer is a user's order.
	ours, delivers bool
	folded         bool
}

// turn is the truth about one turn.
type turn struct {
	id, prompt string
	// key is a protocol's name for its prompt.
	key                    string
	outcome                evidence.Outcome
	streaming, selfStarted bool
}

// agent models a CLI with the habits that the real ones have.
type agent struct {
	*world
	alive, painted bool
	// protocol is nil in a terminal.
	protocol protocol
	// ignoredPrompt reports that a prompt's frames were lost, so that nothing shows whether a turn will come of them.
	ignoredPrompt bool
	// run tells this process's timers from those of one that has died.
	run int
	// inputFree is when the last input will have arrived. A terminal keeps order.
	inputFree, lastOutput time.Duration

	composer []key
	dialog   v1alpha1.QuestionKind
	selected int
	onAnswer func()
	turns    []*turn
	current  *turn
	queued   [][]key
	// background is the id of a task that outlives its turn.
	background string
	// backgroundDone reports that its result waits for the present turn to end.
	backgroundDone bool
}

func (a *agent) start() {
	*a = agent{world: a.world, alive: true, run: a.run + 1, turns: a.turns}
	startUp := a.upTo(time.Second)
	a.later(startUp, func() {
		a.painted = true
		a.hook(evidence.Signal{Kind: evidence.SessionStarted})
	})
	if a.protocol = a.newProtocol(); a.protocol != nil {
		a.inputFree = a.now + startUp
	}
}

// later runs something if this process is still alive by then. Whatever it does repaints the screen.
func (a *agent) later(delay time.Duration, do func()) {
	run := a.run
	a.after(delay, func() {
		if a.alive && a.run == run {
			do()
			a.lastOutput = a.now
			a.daemon.noticeOutput()
		}
	})
}

func (a *agent) crash() {
	if a.alive {
		a.logf("agent crashes")
		a.shim.exited("")
	}
}

func (a *agent) working() bool { return a.alive && (a.current != nil || a.background != "") }

func (a *agent) receive(input key) {
	if input.ours && (input.text != "" && a.strikes(a.faults.lostPaste) || input.name == "Enter" && a.strikes(a.faults.lostEnter)) {
		a.logf("input lost")
		return
	}
	a.arrive(func() { a.handle(input) })
}

// arrive reads some input, after all that was sent before it.
func (a *agent) arrive(read func()) {
	delay := a.upTo(30 * time.Millisecond)
	if a.strikes(a.faults.lateInput) {
		delay = a.upTo([]time.Duration{time.Second, 20 * time.Second}[a.rand.IntN(2)])
	}
	a.inputFree = max(a.inputFree, a.now+delay)
	a.later(a.inputFree-a.now, read)
}

func (a *agent) handle(input key) {
	a.logf("agent gets %q %q", input.name, input.text)
	switch {
	case a.dialog != "":
		a.handleInDialog(input)
	case input.text != "":
		a.composer = append(a.composer, input)
	case input.name == "Enter" && len(a.composer) > 0:
		a.submit(input.delivers)
	case input.name == "C-c" && len(a.composer) > 0:
		a.composer = nil
	case input.name == "C-c" && a.current == nil:
		a.shim.exited("")
	case (input.name == "Escape" || input.name == "C-c") && a.current != nil:
		a.interrupt()
	}
}

func (a *agent) handleInDialog(input key) {
	switch input.name {
	case "Down":
		a.selected = 1
	case "Up":
		a.selected = 0
	case "Enter":
		a.answered()
	case "Escape", "C-c":
		a.stopTurn()
	}
}

func text(draft []key) string {
	var joined strings.Builder
	for _, piece := range draft {
		joined.WriteString(piece.text)
	}
	return joined.String()
}

func (a *agent) submit(byUs bool) {
	draft := a.composer
	a.composer = nil
	if byUs && a.strikes(a.faults.swallowedSubmit) {
		a.logf("submit swallowed")
		return
	}
	for _, piece := range draft {
		if piece.owner != nil {
			a.submitted(piece.owner, byUs)
		}
	}
	if a.current != nil {
		a.queued = append(a.queued, draft)
		return
	}
	a.begin(draft, false)
}

func (a *agent) begin(draft []key, selfStarted bool) {
	t := &turn{id: strconv.Itoa(len(a.turns) + 1), prompt: text(draft), key: draft[0].id, selfStarted: selfStarted}
	a.turns, a.current = append(a.turns, t), t
	for _, piece := range draft {
		if piece.owner != nil {
			piece.owner.turns = append(piece.owner.turns, t)
		}
	}
	// A person may submit the late paste of an Assignment that was called off, and so do the work of one with the same words.
	if holder := a.api.job(a.shim.record.Holder); holder != nil && a.protocol == nil && holder.prompt.Text == t.prompt {
		holder.turns = append(holder.turns, t)
	}
	a.logf("turn %s begins: %q", t.id, t.prompt)
	a.hook(evidence.Signal{Kind: evidence.TurnStarted, Turn: t.id, Prompt: t.prompt, SelfStarted: selfStarted})
	if a.protocol != nil {
		a.protocol.turnBegan(t)
	}
	length := a.upTo([]time.Duration{20 * time.Millisecond, time.Second, 15 * time.Second}[a.rand.IntN(3)])
	a.during(t, length/2, func() {
		if t.streaming = true; a.protocol != nil {
			a.speak(t)
		}
	})
	a.during(t, length, func() { a.work(t, selfStarted) })
}

func (a *agent) during(t *turn, delay time.Duration, do func()) {
	a.later(delay, func() {
		if a.current == t {
			do()
		}
	})
}

func (a *agent) work(t *turn, selfStarted bool) {
	clean := evidence.Outcome{Ending: evidence.Clean, Text: "reply " + t.id}
	switch draw := a.rand.IntN(20); {
	case selfStarted || draw > 5:
		a.end(clean)
	case draw == 0:
		a.end(evidence.Outcome{Ending: evidence.Failed, Text: "overloaded"})
	case draw == 1 && a.rand.IntN(3) == 0:
		a.end(evidence.Outcome{Ending: evidence.UsageLimit})
	case draw <= 3 && a.background == "" && a.transport != v1alpha1.TransportACP:
		a.setBackground("task " + t.id)
		a.later(a.upTo(20*time.Second), a.finishBackground)
		a.end(clean)
	default:
		a.hook(evidence.Signal{Kind: evidence.ToolStarted, Turn: t.id})
		a.ask(v1alpha1.QuestionPermission, func() {
			a.hook(evidence.Signal{Kind: evidence.ToolEnded, Turn: t.id})
			a.during(t, a.upTo(time.Second), func() { a.end(clean) })
		})
	}
}

func (a *agent) ask(kind v1alpha1.QuestionKind, onAnswer func()) {
	a.logf("dialog %s", kind)
	a.dialog, a.selected, a.onAnswer = kind, a.rand.IntN(2), onAnswer
	if a.protocol != nil {
		a.protocol.asked()
	}
}

func (a *agent) setBackground(task string) {
	if a.background = task; a.protocol != nil {
		a.protocol.backgroundChanged()
	}
}

func (a *agent) offerUpdate() {
	a.later(0, func() {
		if a.painted && a.current == nil && a.background == "" && a.dialog == "" {
			a.ask(v1alpha1.QuestionUpdate, func() {})
		}
	})
}

func (a *agent) finishBackground() {
	if a.backgroundDone = a.current != nil; a.backgroundDone {
		return
	}
	if a.background == "" {
		return
	}
	a.setBackground("")
	a.begin([]key{{text: "a task has finished"}}, true)
}

func (a *agent) startByItself() {
	a.later(0, func() {
		if !a.painted || a.current != nil || a.dialog != "" {
			return
		}
		if acp, ok := a.protocol.(*acpAgent); ok {
			acp.chatter()
		} else {
			a.begin([]key{{text: "a reminder"}}, true)
		}
	})
}

func (a *agent) end(outcome evidence.Outcome) {
	t := a.current
	a.logf("turn %s ends %s", t.id, outcome.Ending)
	t.outcome, a.current = outcome, nil
	if a.protocol != nil {
		a.protocol.turnEnded(t)
	} else if outcome.Ending != evidence.Interrupted {
		listed := evidence.Signal{Kind: evidence.HoldsListed, Turn: t.id, Listed: []evidence.HoldKind{evidence.BackgroundTask}}
		if a.background != "" {
			listed.Holds = []evidence.Hold{{Kind: evidence.BackgroundTask, ID: a.background}}
		}
		a.hook(evidence.Signal{Kind: evidence.TurnEnded, Turn: t.id, Outcome: outcome}, listed)
	}
	if a.backgroundDone {
		a.later(time.Millisecond, a.finishBackground)
	}
	if len(a.queued) > 0 {
		draft := a.queued[0]
		a.queued = a.queued[1:]
		a.begin(draft, false)
	}
}

// interrupt fires no hook, and before the first token puts the prompt back in the composer.
func (a *agent) interrupt() {
	t := a.current
	if a.protocol == nil && !t.streaming && len(a.composer) == 0 {
		restored := key{text: t.prompt}
		if i := slices.IndexFunc(a.api.jobs, func(j *job) bool { return slices.Contains(j.turns, t) }); i >= 0 {
			restored.owner = a.api.jobs[i]
		}
		a.composer = []key{restored}
	}
	a.end(evidence.Outcome{Ending: evidence.Interrupted})
}

func (a *agent) hook(signals ...evidence.Signal) {
	if a.transport.Structured() || a.faults.hooksOff || a.strikes(a.faults.lostHook) {
		return
	}
	for i := range signals {
		signals[i].Session = "session"
	}
	incarnation := a.shim.run.Incarnation
	// A CLI waits for its prompt hook before it calls the model, but not always for its stop hook.
	if signals[0].Kind == evidence.TurnEnded && a.strikes(a.faults.lateStopHook) {
		a.after(a.upTo(12*time.Second), func() { a.shim.hook(incarnation, signals) })
		return
	}
	a.shim.hook(incarnation, signals)
}
