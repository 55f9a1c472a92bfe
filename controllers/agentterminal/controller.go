// Package agentterminal is the node daemon's reconciler of AgentTerminals. It
// keeps each agent running as its spec asks, answers its questions, and reports what it is doing.
package agentterminal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/catalog"
	"github.com/paneward/paneward/controllers/internal/kube"
	"github.com/paneward/paneward/controllers/internal/queue"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/ladder"
	"github.com/paneward/paneward/internal/lifecycle"
	"github.com/paneward/paneward/internal/observer"
	"github.com/paneward/paneward/internal/provider"
	"github.com/paneward/paneward/internal/runtime"
	"github.com/paneward/paneward/internal/shim/wire"
	"github.com/paneward/paneward/internal/workspace"
)

// Reconciler looks after the terminals of one node.
type Reconciler struct {
	Client client.Client
	// Live reads past the cache.
	Live      client.Reader
	Recorder  events.EventRecorder
	Runtime   runtime.Runtime
	Observer  *observer.Observer
	Providers *catalog.Catalog
	// Pods reports that the Runtime serves terminals that have spec.pod, and so no others.
	Pods bool
	// MaxTerminals is how many agents may run at once. Zero is no limit.
	MaxTerminals int

	waker kube.Waker
	seats seats
	guard workspace.Guard
}

// pass is what the steps of one reconcile share.
type pass struct {
	terminal *v1alpha1.AgentTerminal
	waiting  []*v1alpha1.Assignment
	rules    *provider.Provider
	session  *observer.Session
	view     observer.View
	plan     lifecycle.Plan
	// failure is why the agent cannot be started or read.
	failure *activity.Obstacle
	// withheld is why the node does not start it now.
	withheld *activity.Obstacle
	// checkout is the workspace of an agent that is about to start, and preparing is why there is none yet.
	checkout  *wire.Checkout
	preparing *activity.Obstacle
	// retained is why a Pod that should end does not.
	retained *activity.Obstacle
}

// SetupWithManager registers the reconciler.
func (r *Reconciler) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).
		For(&v1alpha1.AgentTerminal{}).
		Watches(&v1alpha1.Assignment{}, handler.EnqueueRequestsFromMapFunc(terminalOf)).
		Watches(&v1alpha1.AgentProvider{}, handler.EnqueueRequestsFromMapFunc(r.terminalsUsing)).
		WatchesRawSource(&r.waker).
		WithOptions(kube.Options(kube.NodeWorkers)).
		Complete(r)
}

func terminalOf(_ context.Context, object client.Object) []reconcile.Request {
	assignment, _ := object.(*v1alpha1.Assignment)
	return []reconcile.Request{{NamespacedName: queue.TerminalKey(assignment)}}
}

func (r *Reconciler) terminalsUsing(ctx context.Context, agentProvider client.Object) []reconcile.Request {
	var list v1alpha1.AgentTerminalList
	if err := r.Client.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list the terminals")
	}
	var requests []reconcile.Request
	for i := range list.Items {
		if terminal := &list.Items[i]; terminal.Spec.Provider == agentProvider.GetName() {
			requests = append(requests, queue.Requests(terminal)...)
		}
	}
	return requests
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	terminal := &v1alpha1.AgentTerminal{}
	if err := r.Client.Get(ctx, request.NamespacedName, terminal); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if err := r.forgetReplaced(ctx, request.NamespacedName, terminal); err != nil || terminal.UID == "" || r.Pods != (terminal.Spec.Pod != nil) {
		if err == nil {
			r.vacate(request.NamespacedName, "")
		}
		return ctrl.Result{}, err
	}
	if !terminal.DeletionTimestamp.IsZero() {
		return kube.Result(0, r.finalize(ctx, terminal))
	}
	err := kube.PatchMetadata(ctx, r.Client, terminal, func() bool { return controllerutil.AddFinalizer(terminal, v1alpha1.Finalizer) })
	if err != nil {
		return kube.Result(0, err)
	}

	before, p := terminal.DeepCopy(), &pass{terminal: terminal}
	if err := r.release(ctx, p); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.tend(ctx, p); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.relayCalls(ctx, p); err != nil {
		return kube.Result(0, err)
	}
	r.noteSeat(ctx, p)
	describe(p, time.Now())
	if err := kube.PatchStatus(ctx, r.Client, before, terminal); err != nil {
		return kube.Result(0, err)
	}
	r.announce(ctx, before, terminal)
	r.announceReported(p, &before.Status)
	if p.plan.EndPod {
		r.endPod(ctx, terminal)
	}
	return ctrl.Result{RequeueAfter: p.requeueAfter()}, nil
}

func (p *pass) requeueAfter() time.Duration {
	switch {
	case p.session == nil:
		return 0
	case p.plan.BackOff > 0:
		p.session.LookWithin(p.plan.BackOff)
	case p.plan.After > 0:
		p.session.LookWithin(p.plan.After)
	}
	return p.session.NextLook()
}

// forgetReplaced cleans up after a terminal that went without its finalizer being run.
func (r *Reconciler) forgetReplaced(ctx context.Context, key client.ObjectKey, current *v1alpha1.AgentTerminal) error {
	session := r.Observer.Find(key)
	if session == nil || session.UID() == current.UID {
		return nil
	}
	exists, err := kube.Exists(ctx, r.Client, r.Live, key, session.UID(), &v1alpha1.AgentTerminal{})
	if err != nil {
		return err
	}
	session.Close()
	if !exists {
		if err := r.Runtime.Remove(ctx, session.UID()); err != nil {
			return fmt.Errorf("ending the agent of a deleted terminal: %w", err)
		}
	}
	r.Observer.Forget(key)
	return nil
}

// finalize ends the agent's whole process tree. Deleting is the user's order, and needs no proof.
func (r *Reconciler) finalize(ctx context.Context, terminal *v1alpha1.AgentTerminal) error {
	r.Observer.Forget(client.ObjectKeyFromObject(terminal))
	if r.Pods {
		// The manager lets the terminal go, once its Pod has.
		r.endPod(ctx, terminal)
		r.vacate(client.ObjectKeyFromObject(terminal), terminal.UID)
		return nil
	}
	if err := r.leaveWorkspace(ctx, terminal); err != nil {
		return err
	}
	if err := r.Runtime.Remove(ctx, terminal.UID); err != nil {
		return fmt.Errorf("ending the agent: %w", err)
	}
	r.vacate(client.ObjectKeyFromObject(terminal), terminal.UID)
	return kube.PatchMetadata(ctx, r.Client, terminal, func() bool { return controllerutil.RemoveFinalizer(terminal, v1alpha1.Finalizer) })
}

// release frees the terminal once the Assignment that holds it has finished, has gone, was taken back by its pool, or only awaits a report.
func (r *Reconciler) release(ctx context.Context, p *pass) error {
	status := &p.terminal.Status
	var err error
	if p.waiting, err = queue.Of(ctx, r.Client, client.ObjectKeyFromObject(p.terminal)); err != nil || status.AssignmentUID == "" {
		return err
	}
	holder := &v1alpha1.Assignment{}
	key := client.ObjectKey{Namespace: p.terminal.Namespace, Name: status.Assignment}
	exists, err := kube.Exists(ctx, r.Client, r.Live, key, types.UID(status.AssignmentUID), holder)
	if err == nil && (!exists || holder.Status.TerminalUID != string(p.terminal.UID) || holder.Status.Phase.Finished() || ladder.AwaitsReport(holder)) {
		status.Assignment, status.AssignmentUID = "", ""
	}
	return err
}

// tend looks at the agent, and takes at most one action on it.
func (r *Reconciler) tend(ctx context.Context, p *pass) error {
	var err error
	if p.rules, err = r.Providers.Get(ctx, p.terminal.Spec.Provider); errors.Is(err, catalog.ErrUnknown) {
		p.failure = &activity.Obstacle{Reason: v1alpha1.ReasonUnknownProvider, Message: err.Error(), NeedsPerson: true}
		return nil
	} else if err != nil {
		return err
	}
	p.session = r.open(ctx, p)
	if p.view = p.session.Look(ctx, observer.Request{Rules: p.rules}); p.view.Err != nil {
		return nil //nolint:nilerr // A failed probe is reported in status, and retried on the session's schedule.
	}
	r.keepRunning(ctx, p)
	ended := p.view.State.Ended()
	p.converse(ctx)
	r.answer(ctx, p)
	// Both look again, and an exit that the plan has not seen would be shown as final.
	if p.view.Err == nil && p.view.State.Ended() && !ended {
		r.keepRunning(ctx, p)
	}
	return nil
}

func (r *Reconciler) open(ctx context.Context, p *pass) *observer.Session {
	key := client.ObjectKeyFromObject(p.terminal)
	if session := r.Observer.Find(key); session != nil {
		return session
	}
	terminal := p.terminal.DeepCopy()
	// An environment that cannot be read now is reported when an agent is to be started with it.
	env, _ := r.Runtime.Environment(ctx, terminal, p.rules.Inherit())
	return r.Observer.Open(key, observer.Target{
		UID:     terminal.UID,
		Secrets: secretsOf(terminal, env),
		Connect: func(ctx context.Context) (observer.Shim, error) { return r.connect(ctx, terminal) },
		Wake:    func(after time.Duration) { r.waker.Wake(key, after) },
	})
}
