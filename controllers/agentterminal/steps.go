package agentterminal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/queue"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/ladder"
	"github.com/paneward/paneward/internal/lifecycle"
	"github.com/paneward/paneward/internal/observer"
	"github.com/paneward/paneward/internal/provider"
	"github.com/paneward/paneward/internal/redact"
	"github.com/paneward/paneward/internal/runtime"
	"github.com/paneward/paneward/internal/shim/wire"
)

// launchTimeout covers a provider's preparations, which may run the CLI.
const launchTimeout = 2 * time.Minute

func (p *pass) situation() *lifecycle.Situation {
	unsent := func(assignment *v1alpha1.Assignment) bool { return assignment.Status.Delivery.Enters == 0 }
	return &lifecycle.Situation{
		Terminal: p.terminal, Run: p.view.Snapshot.Run, Agent: &p.view.State, Verdict: &p.view.Verdict,
		Wanted: queue.Owner(p.terminal) == nil || slices.ContainsFunc(p.waiting, unsent), Draining: p.view.Snapshot.Draining,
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
	switch {
	case p.plan.Stop != nil:
		if err := p.session.Stop(ctx, *p.plan.Stop); err != nil {
			ctrl.LoggerFrom(ctx).V(1).Info("The agent was not stopped", "cause", err.Error())
		} else if p.lookAgain(ctx) {
			p.plan = lifecycle.Decide(p.situation())
		}
	case p.plan.Start != nil:
		if err := r.launch(ctx, p); err != nil {
			p.failure = launchFailure(err)
		} else if p.lookAgain(ctx) {
			p.plan = lifecycle.Decide(p.situation())
		}
	}
}

func (r *Reconciler) launch(ctx context.Context, p *pass) error {
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	env, err := r.Runtime.Environment(ctx, p.terminal, p.rules.Inherit())
	if err != nil {
		return err
	}
	shim, err := p.session.Shim()
	if err != nil {
		return err
	}
	hello, err := shim.Hello(ctx)
	if err != nil {
		return fmt.Errorf("greeting the shim: %w", err)
	}
	p.session.SetSecrets(allSecrets(p.terminal, env, hello))
	start := p.plan.Start
	request := provider.Request{Settings: p.terminal.Spec.LaunchSettings, Env: env, Shim: hello, Incarnation: strings.ToLower(rand.Text()[:16])}
	if p.rules.CanResume(request.Settings.Transport) {
		request.Resume = start.Resume
	}
	launch, err := p.rules.Launch(ctx, request, shim)
	if err != nil {
		return err
	}
	return shim.Launch(ctx, wire.Launch{Command: launch.Command, Incarnation: request.Incarnation, Replaces: start.Replaces, Labels: start.Labels})
}

func launchFailure(err error) *activity.Obstacle {
	reason := v1alpha1.ReasonLaunchFailed
	switch code := wire.CodeOf(err); {
	case code == wire.CodeChanged:
		return nil
	case code == wire.CodeCommandNotFound:
		reason = v1alpha1.ReasonCommandNotFound
	case code == wire.CodeWorkingDirNotFound:
		reason = v1alpha1.ReasonWorkingDirNotFound
	case code == wire.CodeTmuxNotFound:
		reason = v1alpha1.ReasonTmuxNotFound
	case errors.Is(err, runtime.ErrEnvSourceNotFound):
		reason = v1alpha1.ReasonEnvSourceNotFound
	case errors.Is(err, provider.ErrUnsupportedSetting), errors.Is(err, provider.ErrUnsupportedTransport):
		reason = v1alpha1.ReasonUnsupportedSetting
	}
	return &activity.Obstacle{Reason: reason, Message: "The agent cannot start: " + err.Error(), NeedsPerson: true}
}

// secretsOf picks the values that may have come from a Secret, or are named like one.
func secretsOf(terminal *v1alpha1.AgentTerminal, env []string) redact.Secrets {
	return redact.FromEnv(env, func(name string) bool {
		if i := slices.IndexFunc(terminal.Spec.Env, func(variable v1alpha1.EnvVar) bool { return variable.Name == name }); i >= 0 {
			from := terminal.Spec.Env[i].ValueFrom
			return from != nil && from.SecretKeyRef != nil
		}
		inherited := slices.Contains(env, name+"="+os.Getenv(name))
		return !inherited && slices.ContainsFunc(terminal.Spec.EnvFrom, func(from v1alpha1.EnvFromSource) bool {
			return from.SecretRef != nil && strings.HasPrefix(name, from.Prefix)
		})
	})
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
