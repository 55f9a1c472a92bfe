package agentterminal

import (
	"context"
	"slices"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/queue"
	"github.com/paneward/paneward/internal/ladder"
	"github.com/paneward/paneward/internal/lifecycle"
	"github.com/paneward/paneward/internal/observer"
)

func (p *pass) situation() *lifecycle.Situation {
	unsent := func(assignment *v1alpha1.Assignment) bool {
		return ladder.Unsent(assignment, p.terminal.Spec.Transport)
	}
	return &lifecycle.Situation{
		Terminal: p.terminal, Run: p.view.Snapshot.Run, Agent: &p.view.State, Verdict: &p.view.Verdict,
		Wanted: queue.Owner(p.terminal) == nil || slices.ContainsFunc(p.waiting, unsent), Draining: p.view.Snapshot.Draining,
		Queued: len(p.waiting) > 0, OwesReport: slices.ContainsFunc(p.waiting, p.isJob), Unresumable: !p.rules.CanResume(p.terminal.Spec.Transport),
	}
}

// lookAgain probes afresh, as every act must.
func (p *pass) lookAgain(ctx context.Context) bool {
	p.view = p.session.Look(ctx, observer.Request{Rules: p.rules, Fresh: true})
	return p.view.Err == nil
}

// keepRunning starts the agent, or stops it so that it can be started anew.
func (r *Reconciler) keepRunning(ctx context.Context, p *pass) {
	if p.plan = lifecycle.Decide(p.situation()); p.plan.Stop != nil {
		if !p.lookAgain(ctx) {
			return
		}
		p.plan = lifecycle.Decide(p.situation())
	}
	r.reportLoss(ctx, p)
	r.sparePod(ctx, p)
	switch {
	case p.plan.Stop != nil:
		if err := p.session.Stop(ctx, *p.plan.Stop); err != nil {
			ctrl.LoggerFrom(ctx).V(1).Info("The agent was not stopped", "cause", err.Error())
		} else if p.lookAgain(ctx) {
			p.plan = lifecycle.Decide(p.situation())
			r.sparePod(ctx, p)
		}
	case p.plan.Start != nil && r.admitted(ctx, p) && r.prepareWorkspace(ctx, p):
		if err := r.launch(ctx, p); err != nil {
			p.failure = launchFailure(err)
		} else if p.lookAgain(ctx) {
			p.plan = lifecycle.Decide(p.situation())
		}
	}
}

// answer takes the next step of answering the open question.
func (r *Reconciler) answer(ctx context.Context, p *pass) {
	answers := queue.Answers(p.terminal, p.waiting)
	verdict, input := ladder.Answer(&p.view.State, p.view.Verdict, answers)
	if input != nil && p.lookAgain(ctx) {
		if verdict, input = ladder.Answer(&p.view.State, p.view.Verdict, answers); input != nil {
			err := p.session.Send(ctx, *input)
			ctrl.LoggerFrom(ctx).V(1).Info("Answering", "question", input.Holder, "step", input.Kind, "refusal", err)
		}
	}
	p.view.Verdict = verdict
}

// converse writes what the agent's protocol calls for. It needs no fresh probe, since the shim refuses a repeat.
func (p *pass) converse(ctx context.Context) {
	if input := ladder.Owed(&p.view.State); input != nil {
		if err := p.session.Send(ctx, *input); err != nil {
			ctrl.LoggerFrom(ctx).V(1).Info("The protocol's frames were not written", "cause", err.Error())
		} else {
			p.lookAgain(ctx)
		}
	}
}
