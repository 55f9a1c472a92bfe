package chaos_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/paneward/paneward/internal/demo/record"
	"github.com/paneward/paneward/internal/e2e/chaos/judge"
	"github.com/paneward/paneward/internal/testing/flakypty"
)

// tally counts apart for the demo agent and for real CLIs.
type tally struct{ demo, real int }

func (t tally) plus(a *agent, n int) tally {
	if a.real() {
		return tally{t.demo, t.real + n}
	}
	return tally{t.demo + n, t.real}
}

// pastWindow counts, of the late inputs and hooks, those that were later than the confirm window.
const pastWindow fault = "late past the window"

type report struct {
	*run
	total    int
	traces   judge.Traces
	mix      map[string]tally
	outcomes map[string]int
	// findings hold a task's name and what is wrong with it.
	findings map[judge.Kind][]string
}

func (r *run) judge() *report {
	report := &report{run: r, traces: judge.Traces{}, mix: map[string]tally{}, outcomes: map[string]int{}, findings: map[judge.Kind][]string{}}
	report.traces.AddModel(r.model.Requests())
	for _, a := range r.agents {
		if a.real() {
			report.addPtyLog(a)
		} else {
			report.addDemoLog(a)
		}
	}
	for _, lane := range r.lanes {
		for _, t := range lane.tasks {
			if e := r.board.get(t.name); e.Assignment != nil {
				report.add(t, &e)
			}
		}
	}
	return report
}

func (p *report) add(t *task, e *entry) {
	assignment := e.Assignment
	e.Trace = p.traces[t.name]
	for _, finding := range judge.Judge(&e.Case) {
		p.findings[finding.Kind] = append(p.findings[finding.Kind], t.name+": "+finding.Why)
	}
	p.total++
	p.outcomes[reason(assignment)]++
	for group, member := range map[string]bool{
		"all":                        true,
		"with hooks off":             !t.agent.hooks,
		"on a terminal of their own": assignment.Spec.TerminalTemplate != nil,
		"on one that was torn down":  isTornDown(assignment),
		"with a question answered":   len(assignment.Spec.Answers) > 0,
		"pasted more than once":      assignment.Status.Delivery.Pastes > 1,
		"with more than one Enter":   assignment.Status.Delivery.Enters > 1,
		"uncertain only for a time":  e.doubted && e.Held.IsZero() && assignment.Status.Delivery.Receipt != "",
	} {
		if member {
			p.mix[group] = p.mix[group].plus(t.agent, 1)
		}
	}
}

func (p *report) count(a *agent, f fault, struck bool) {
	if struck {
		p.struck[f] = p.struck[f].plus(a, 1)
	}
}

func (p *report) addDemoLog(a *agent) {
	log := must(record.Read(a.log))
	p.traces.AddDemo(log)
	for _, r := range log {
		p.count(a, dropPaste, r.Kind == record.Paste && r.Landed == record.Dropped)
		p.count(a, latePaste, r.Kind == record.Paste && r.Late > 0)
		p.count(a, dropEnter, r.Kind == record.Key && r.Landed == record.Dropped)
		p.count(a, dropHook, r.Kind == record.HookDropped)
		p.count(a, lateHook, r.Kind == record.Hook && r.Late > 0)
		p.count(a, swallowSubmit, r.Kind == record.Swallow)
		p.count(a, pastWindow, r.Late > confirmWindow)
	}
}

func (p *report) addPtyLog(a *agent) {
	for _, e := range must(flakypty.ReadLog(a.log)) {
		p.count(a, dropPaste, e.Kind == flakypty.Paste && e.Fate == flakypty.Dropped)
		p.count(a, latePaste, e.Kind == flakypty.Paste && e.Fate == flakypty.Delayed)
		p.count(a, dropEnter, e.Kind == flakypty.Enter && e.Fate == flakypty.Dropped)
		p.count(a, lateEnter, e.Kind == flakypty.Enter && e.Fate == flakypty.Delayed)
		p.count(a, pastWindow, e.Delay > confirmWindow)
	}
}

func (p *report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d Assignments in %s\n\nASSIGNMENTS\tDEMO\tREAL\n", p.total, p.took.Round(time.Second))
	for _, group := range slices.Sorted(maps.Keys(p.mix)) {
		fmt.Fprintf(table, "%s\t%d\t%d\n", group, p.mix[group].demo, p.mix[group].real)
	}
	fmt.Fprint(table, "\nFAULTS THAT STRUCK\tDEMO\tREAL\n")
	for _, f := range append(allFaults(), pastWindow) {
		fmt.Fprintf(table, "%s\t%d\t%d\n", f, p.struck[f].demo, p.struck[f].real)
	}
	for _, section := range []struct {
		title  string
		counts map[string]int
	}{{"OUTCOMES", p.outcomes}, {"THE OPERATOR", p.interventions}} {
		fmt.Fprintf(table, "\n%s\n", section.title)
		for _, name := range slices.Sorted(maps.Keys(section.counts)) {
			fmt.Fprintf(table, "%s\t%d\n", name, section.counts[name])
		}
	}
	fmt.Fprint(table, "\nFINDINGS\n")
	for _, kind := range slices.Concat(judge.Violations, []judge.Kind{judge.Uncertain, judge.UncertainAfterKill, judge.FalseFailure}) {
		fmt.Fprintf(table, "%s\t%d\n", kind, len(p.findings[kind]))
	}
	fmt.Fprintf(table, "\nThe evidence is in %s", p.out)
	_ = table.Flush()
	return text.String()
}
