package v1alpha1

import "strconv"

// Finalizers, labels and annotations.
const (
	// Finalizer keeps a terminal until its processes have ended, and an
	// Assignment until its draft is cleared or its turn interrupted.
	Finalizer = "paneward.dev/finalizer"

	// ClaimedAnnotation holds the UID of an Assignment that has begun delivery.
	// A copy restored from a backup has another UID, and so is not taken for new work.
	ClaimedAnnotation = "paneward.dev/claimed"

	// ResolveAnnotation settles an uncertain delivery. Resolution.For gives its value.
	ResolveAnnotation = "paneward.dev/resolve"

	// NodeLabel marks the Lease that a node daemon renews. The Lease has the node's name.
	NodeLabel = "paneward.dev/node"

	// TerminalsDirAnnotation, on that Lease, is the folder in which a Host node keeps its shims.
	TerminalsDirAnnotation = "paneward.dev/terminals-dir"
)

// Resolution is a person's word on an uncertain delivery.
type Resolution string

// The resolutions.
const (
	ResolveDelivered Resolution = "delivered"
	ResolveResend    Resolution = "resend"
)

// For returns the value of ResolveAnnotation that settles the Assignment's
// present attempt, and no other attempt or copy.
func (r Resolution) For(assignment *Assignment) string {
	return string(r) + "/" + string(assignment.UID) + "/" + strconv.Itoa(int(assignment.Status.Delivery.Attempt))
}
