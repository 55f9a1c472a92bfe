package v1alpha1

import corev1 "k8s.io/api/core/v1"

// Affinity is a Pod's affinity, with its weights bounded. The usual schema admits a
// weight that does not decode, and one such object would stop every informer of its kind.
type Affinity struct {
	// nodeAffinity is as in a Pod.
	// +optional
	NodeAffinity *NodeAffinity `json:"nodeAffinity,omitempty"`

	// podAffinity is as in a Pod.
	// +optional
	PodAffinity *PodAffinity `json:"podAffinity,omitempty"`

	// podAntiAffinity is as in a Pod.
	// +optional
	PodAntiAffinity *PodAffinity `json:"podAntiAffinity,omitempty"`
}

// NodeAffinity chooses nodes by their labels.
type NodeAffinity struct {
	// requiredDuringSchedulingIgnoredDuringExecution must be met.
	// +optional
	Required *corev1.NodeSelector `json:"requiredDuringSchedulingIgnoredDuringExecution,omitempty"`

	// preferredDuringSchedulingIgnoredDuringExecution ranks the nodes that are left.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Preferred []WeightedNodeTerm `json:"preferredDuringSchedulingIgnoredDuringExecution,omitempty"`
}

// WeightedNodeTerm is a preference for some nodes.
type WeightedNodeTerm struct {
	// weight is from 1 to 100.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +required
	Weight int32 `json:"weight"`

	// preference selects the nodes.
	// +required
	Preference corev1.NodeSelectorTerm `json:"preference"`
}

// PodAffinity chooses nodes by the Pods that they have.
type PodAffinity struct {
	// requiredDuringSchedulingIgnoredDuringExecution must be met.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Required []corev1.PodAffinityTerm `json:"requiredDuringSchedulingIgnoredDuringExecution,omitempty"`

	// preferredDuringSchedulingIgnoredDuringExecution ranks the nodes that are left.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Preferred []WeightedPodTerm `json:"preferredDuringSchedulingIgnoredDuringExecution,omitempty"`
}

// WeightedPodTerm is a preference for or against the company of some Pods.
type WeightedPodTerm struct {
	// weight is from 1 to 100.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +required
	Weight int32 `json:"weight"`

	// podAffinityTerm selects the Pods.
	// +required
	PodAffinityTerm corev1.PodAffinityTerm `json:"podAffinityTerm"`
}
