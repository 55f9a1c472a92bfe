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

	// unsaved names work of the dependency that no other workspace can see, and where it is. The prompt ends by saying so.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Unsaved string `json:"unsaved,omitempty"`
}
