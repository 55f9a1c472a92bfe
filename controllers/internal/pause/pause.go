// Package pause tells whether delivery is paused.
package pause

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
)

// Message is what a waiting Assignment says while delivery is paused. It is empty while delivery goes on.
func Message(ctx context.Context, reader client.Reader) (string, error) {
	var pauses v1alpha1.DeliveryPauseList
	if err := reader.List(ctx, &pauses); err != nil {
		return "", fmt.Errorf("listing the DeliveryPauses: %w", err)
	}
	if len(pauses.Items) == 0 {
		return "", nil
	}
	first := slices.MinFunc(pauses.Items, func(a, b v1alpha1.DeliveryPause) int { return strings.Compare(a.Name, b.Name) })
	message := "Delivery is paused by DeliveryPause " + first.Name
	if first.Spec.Reason != "" {
		message += ": " + first.Spec.Reason
	}
	return message, nil
}
