package kube

import (
	"context"
	"time"

	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/metrics"
)

// StoreAssignment patches an Assignment's status, and then counts and announces what has changed.
func StoreAssignment(ctx context.Context, c client.Client, recorder events.EventRecorder, before, assignment *v1alpha1.Assignment) error {
	if err := PatchStatus(ctx, c, before, assignment); err != nil {
		return err
	}
	metrics.Assignment(before, assignment, time.Now())
	Announcer{Recorder: recorder, Object: assignment, Before: before.Status.Conditions, After: assignment.Status.Conditions}.Assignment()
	return nil
}
