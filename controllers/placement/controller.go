// Package placement is the manager's reconciler of AgentTerminals. It binds each
// to a node, and deletes those whose Assignment is gone.
package placement

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/kube"
	"github.com/paneward/paneward/controllers/internal/queue"
	"github.com/paneward/paneward/internal/conditions"
)

const indexNode = "status.nodeName"

// Reconciler binds terminals. Once one is bound, its status is the node daemon's.
type Reconciler struct {
	Client client.Client
	// Live reads past the cache.
	Live client.Reader
}

// SetupWithManager registers the reconciler.
func (r *Reconciler) SetupWithManager(ctx context.Context, manager ctrl.Manager) error {
	err := manager.GetFieldIndexer().IndexField(ctx, &v1alpha1.AgentTerminal{}, indexNode, func(object client.Object) []string {
		terminal, _ := object.(*v1alpha1.AgentTerminal)
		return []string{terminal.Status.NodeName}
	})
	if err != nil {
		return fmt.Errorf("indexing terminals by node: %w", err)
	}
	return ctrl.NewControllerManagedBy(manager).Named("placement").
		For(&v1alpha1.AgentTerminal{}).
		Watches(&coordinationv1.Lease{}, handler.EnqueueRequestsFromMapFunc(r.unbound)).
		Watches(&v1alpha1.Assignment{}, handler.EnqueueRequestsFromMapFunc(ownTerminal)).
		WithOptions(kube.Options(4)).
		Complete(r)
}

func (r *Reconciler) unbound(ctx context.Context, _ client.Object) []reconcile.Request {
	terminals, err := r.terminalsOn(ctx, "")
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list the terminals that wait for a node")
	}
	requests := make([]reconcile.Request, len(terminals))
	for i := range terminals {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&terminals[i])
	}
	return requests
}

func ownTerminal(_ context.Context, object client.Object) []reconcile.Request {
	assignment, ok := object.(*v1alpha1.Assignment)
	if !ok || assignment.Spec.TerminalTemplate == nil {
		return nil
	}
	return []reconcile.Request{{NamespacedName: queue.TerminalKey(assignment)}}
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	terminal := &v1alpha1.AgentTerminal{}
	if err := r.Client.Get(ctx, request.NamespacedName, terminal); err != nil || !terminal.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// The local server has no garbage collector.
	if owner := queue.Owner(terminal); owner != nil {
		key := client.ObjectKey{Namespace: terminal.Namespace, Name: owner.Name}
		exists, err := kube.Exists(ctx, r.Client, r.Live, key, owner.UID, &v1alpha1.Assignment{})
		if err != nil {
			return ctrl.Result{}, err
		}
		if !exists {
			// The version makes sure that the terminal has not been orphaned since it was cached.
			return kube.Result(0, r.Client.Delete(ctx, terminal, client.Preconditions{UID: &terminal.UID, ResourceVersion: &terminal.ResourceVersion}))
		}
	}
	if terminal.Status.NodeName != "" {
		return ctrl.Result{}, nil
	}
	return kube.Result(0, r.bind(ctx, terminal))
}

func (r *Reconciler) bind(ctx context.Context, terminal *v1alpha1.AgentTerminal) error {
	node, err := r.chooseNode(ctx)
	if err != nil {
		return err
	}
	before := terminal.DeepCopy()
	status := &terminal.Status
	status.ObservedGeneration, status.NodeName = terminal.Generation, node
	status.Activity, status.Reason = v1alpha1.ActivityStarting, v1alpha1.ReasonStarting
	message := "Bound to node " + node
	if node == "" {
		status.Reason, message = v1alpha1.ReasonNoNode, "No node daemon is running"
	}
	writer := conditions.Writer{List: &status.Conditions, Generation: terminal.Generation, Now: time.Now()}
	writer.SetReady(metav1.ConditionFalse, false, status.Reason, message)
	return kube.PatchStatus(ctx, r.Client, before, terminal)
}

// chooseNode returns the live node with the fewest terminals, or "".
func (r *Reconciler) chooseNode(ctx context.Context) (string, error) {
	var leases coordinationv1.LeaseList
	if err := r.Client.List(ctx, &leases); err != nil {
		return "", fmt.Errorf("listing the nodes' Leases: %w", err)
	}
	best, fewest := "", 0
	for i := range leases.Items {
		lease := &leases.Items[i]
		if !live(lease) {
			continue
		}
		terminals, err := r.terminalsOn(ctx, lease.Name)
		if err != nil {
			return "", err
		}
		if best == "" || len(terminals) < fewest {
			best, fewest = lease.Name, len(terminals)
		}
	}
	return best, nil
}

func live(lease *coordinationv1.Lease) bool {
	spec := lease.Spec
	return spec.RenewTime != nil && spec.LeaseDurationSeconds != nil &&
		time.Since(spec.RenewTime.Time) < time.Duration(*spec.LeaseDurationSeconds)*time.Second
}

func (r *Reconciler) terminalsOn(ctx context.Context, node string) ([]v1alpha1.AgentTerminal, error) {
	var list v1alpha1.AgentTerminalList
	if err := r.Client.List(ctx, &list, client.MatchingFields{indexNode: node}, client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing the terminals of node %q: %w", node, err)
	}
	return list.Items, nil
}
