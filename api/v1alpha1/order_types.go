package v1alpha1

// Dependency names an Assignment in the same namespace that must succeed first.
type Dependency struct {
	// name is the Assignment's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	// +required
	Name string `json:"name"`
}

// MetDependency is a dependency that has succeeded. Nothing that happens to it afterwards matters.
type MetDependency struct {
	// name is the Assignment's name.
	// +kubebuilder:validation:MaxLength=253
	// +required
	Name string `json:"name"`

	// result is the text that replaces its placeholder. It is unset if the prompt has none.
	// +kubebuilder:validation:MaxLength=65536
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="a dependency's result is immutable"
	// +optional
	Result string `json:"result,omitempty"`
}

// Reasons why an Assignment waits its turn.
const (
	ReasonWaitingForDependency = "WaitingForDependency"
	ReasonDependencyNotFound   = "DependencyNotFound"
	ReasonNoMatchingTerminal   = "NoMatchingTerminal"
	ReasonNoFreeTerminal       = "NoFreeTerminal"
	ReasonPaused               = "Paused"
	// ReasonNodeFull is a terminal's, and its Assignments repeat it.
	ReasonNodeFull = "NodeFull"
)

// Reasons why an Assignment has failed before its turn came, with nothing typed.
const (
	ReasonDependencyFailed   = "DependencyFailed"
	ReasonDependencyCycle    = "DependencyCycle"
	ReasonInvalidPlaceholder = "InvalidPlaceholder"
	ReasonResultUnusable     = "ResultUnusable"
	ReasonInvalidSelector    = "InvalidSelector"
	ReasonExpired            = "Expired"
)

// MaxTerminalsAnnotation says, on a node's Lease, how many agents the node runs at once. With 0 there is no limit.
const MaxTerminalsAnnotation = "paneward.dev/max-terminals"
