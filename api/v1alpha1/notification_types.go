package v1alpha1

// The Secret, in Paneward's own namespace, that holds the webhook's address, and its key.
const (
	WebhookSecret     = "paneward-webhook"
	WebhookAddressKey = "address"
)

// Notified names what a person was last called about, on each channel. It is stored before the call, so a restart repeats none.
type Notified struct {
	// desktop is the last matter that was shown on the desktop.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Desktop string `json:"desktop,omitempty"`

	// webhook is the last matter that was posted to the webhook.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Webhook string `json:"webhook,omitempty"`
}
