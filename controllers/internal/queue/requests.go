package queue

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/paneward/paneward/api/v1alpha1"
)

// Requests names objects for a controller's queue.
func Requests[T client.Object](objects ...T) []reconcile.Request {
	requests := make([]reconcile.Request, len(objects))
	for i, object := range objects {
		requests[i].NamespacedName = client.ObjectKeyFromObject(object)
	}
	return requests
}

// WakeTerminal maps an Assignment to its terminal.
func WakeTerminal(_ context.Context, object client.Object) []reconcile.Request {
	assignment, _ := object.(*v1alpha1.Assignment)
	return []reconcile.Request{{NamespacedName: TerminalKey(assignment)}}
}

// WakeOwner maps a terminal to the Assignment that owns it, if one does.
func WakeOwner(terminal client.Object) []reconcile.Request {
	owner := Owner(terminal)
	if owner == nil {
		return nil
	}
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: terminal.GetNamespace(), Name: owner.Name}}}
}

// WakeUnsent maps a pause to the Assignments to which it matters.
func WakeUnsent(cache client.Reader) handler.MapFunc {
	return func(ctx context.Context, _ client.Object) []reconcile.Request {
		waiting, err := Unsent(ctx, cache)
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot list the Assignments that wait")
		}
		return Requests(waiting...)
	}
}
