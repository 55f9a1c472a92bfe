// Package ttl is the manager's reconciler that deletes finished Assignments after their ttlAfterFinished.
package ttl

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/kube"
	"github.com/paneward/paneward/controllers/internal/queue"
	"github.com/paneward/paneward/internal/ladder"
)

// A tool that applies from git or a chart would create a deleted Assignment again, and so run it again.
var (
	toolLabels      = []string{"kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name", "argocd.argoproj.io/instance", "app.kubernetes.io/instance"}
	toolAnnotations = []string{"argocd.argoproj.io/tracking-id", "meta.helm.sh/release-name"}
)

// Reconciler deletes Assignments whose time is up.
type Reconciler struct {
	Client   client.Client
	Recorder events.EventRecorder
}

// SetupWithManager registers the reconciler.
func (r *Reconciler) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).Named("ttl").
		For(&v1alpha1.Assignment{}).
		Watches(&v1alpha1.AgentTerminal{}, handler.EnqueueRequestForOwner(manager.GetScheme(), manager.GetRESTMapper(), &v1alpha1.Assignment{})).
		WithOptions(kube.Options(1)).
		Complete(r)
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	assignment := &v1alpha1.Assignment{}
	if err := r.Client.Get(ctx, request.NamespacedName, assignment); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ttl, finished := assignment.Spec.TTLAfterFinished, assignment.Status.FinishTime
	if ttl == nil || finished == nil || !assignment.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	// The finish is stored in whole seconds, rounded down, and a deletion must not come early.
	if left := time.Until(finished.Add(ttl.Duration).Add(time.Second)); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}
	if mark := toolMark(assignment); mark != "" {
		r.Recorder.Eventf(assignment, nil, corev1.EventTypeNormal, "Spared", "Expire",
			"Not deleted after its TTL: %s shows that a tool would create it, and so run it, again", mark)
		return ctrl.Result{}, nil
	}
	if busy, err := r.terminalInUse(ctx, assignment); err != nil || busy {
		return ctrl.Result{}, err
	}
	// The version makes sure that neither the TTL nor the labels have changed since they were cached.
	err := r.Client.Delete(ctx, assignment, client.Preconditions{UID: &assignment.UID, ResourceVersion: &assignment.ResourceVersion})
	return kube.Result(0, client.IgnoreNotFound(err))
}

// toolMark returns the label or annotation by which a tool tracks the Assignment, or "".
func toolMark(assignment *v1alpha1.Assignment) string {
	if i := slices.IndexFunc(toolLabels, func(key string) bool { return assignment.Labels[key] != "" }); i >= 0 {
		return "the label " + toolLabels[i]
	}
	if i := slices.IndexFunc(toolAnnotations, func(key string) bool { return assignment.Annotations[key] != "" }); i >= 0 {
		return "the annotation " + toolAnnotations[i]
	}
	return ""
}

// terminalInUse reports that deleting the Assignment could take a working agent with it.
func (r *Reconciler) terminalInUse(ctx context.Context, assignment *v1alpha1.Assignment) (bool, error) {
	key, terminal := queue.TerminalKey(assignment), &v1alpha1.AgentTerminal{}
	if err := r.Client.Get(ctx, key, terminal, client.UnsafeDisableDeepCopy); err != nil || !queue.Owns(assignment, terminal) {
		return false, client.IgnoreNotFound(err)
	}
	status := &terminal.Status
	atRest := status.Activity == v1alpha1.ActivityExited || status.NodeName == "" ||
		meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionAcceptingInput) && status.Holds == v1alpha1.Holds{} ||
		status.Activity == v1alpha1.ActivityError && status.PID == 0
	waiting, err := queue.Of(ctx, r.Client, key)
	return !atRest || len(waiting) > 0 || ladder.WantsTeardown(assignment), err
}
