package v1alpha1

// ScreenRules read the viewport and the title.
type ScreenRules struct{}
