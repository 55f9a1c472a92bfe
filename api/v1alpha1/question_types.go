package v1alpha1

// QuestionKind says what a dialog is about.
// +kubebuilder:validation:Enum=Permission;Question;Trust;Login;Update;Other
type QuestionKind string

// The kinds of question.
const (
	QuestionPermission QuestionKind = "Permission"
	QuestionQuestion   QuestionKind = "Question"
	QuestionTrust      QuestionKind = "Trust"
	QuestionLogin      QuestionKind = "Login"
	QuestionUpdate     QuestionKind = "Update"
	QuestionOther      QuestionKind = "Other"
)

// Question is a dialog that the agent has open.
type Question struct {
	// id names this one showing of the dialog. The same dialog gets a new id when it opens again.
	// +kubebuilder:validation:MaxLength=64
	// +required
	ID string `json:"id"`

	// kind says what the dialog is about.
	// +required
	Kind QuestionKind `json:"kind"`

	// text is the dialog's wording.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Text string `json:"text,omitempty"`

	// options are the labels that an answer can pick. With none, attach to the terminal to answer.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Options []string `json:"options,omitempty"`

	// acceptsText is true when an answer may give text in place of an option.
	// +optional
	AcceptsText bool `json:"acceptsText,omitempty"`
}

// Answer answers one question. It does nothing unless that question is open.
// +kubebuilder:validation:XValidation:rule="has(self.option) != has(self.text)",message="set exactly one of option and text"
type Answer struct {
	// question is the id in status.question.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Question string `json:"question"`

	// option is one of the question's labels, in any case, or the start of exactly one.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Option string `json:"option,omitempty"`

	// text is a one-line answer, for a question that accepts text.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=500
	// +kubebuilder:validation:XValidation:rule=`!self.matches('[\\x00-\\x1f\\x7f-\\x9f]')`,message="text must be one line with no control characters"
	// +optional
	Text string `json:"text,omitempty"`
}
