package assignment

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/paneward/paneward/controllers/internal/pause"
	"github.com/paneward/paneward/controllers/internal/queue"
)

// unsent wakes the Assignments to which a pause matters.
func (r *Reconciler) unsent(ctx context.Context, _ client.Object) []reconcile.Request {
	waiting, err := queue.Unsent(ctx, r.Client)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list the Assignments that wait")
	}
	return queue.Requests(waiting...)
}

// checkUnpaused asks the API server before a first claim, so that a pause holds from the moment that it is stored.
func (r *Reconciler) checkUnpaused(ctx context.Context, p *pass) error {
	if p.assignment.Status.Delivery.Attempt > 0 {
		return nil
	}
	paused, err := pause.Message(ctx, r.Live)
	if paused != "" {
		return errNotYetSeen
	}
	return err
}
