package v1alpha1

// HookReport finds what a CLI says of itself, in a hook's payload or in its transcript.
type HookReport struct {
	// name tells the report from the others.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Name string `json:"name"`

	// hooks are the events at which it is read. They are installed, whether or not a rule names them.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:items:Pattern=`^[A-Za-z][\w.-]*$`
	// +listType=set
	// +required
	Hooks []string `json:"hooks"`

	// when lists tests that the payload must all match, or with a transcript each line.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	When []PayloadMatch `json:"when,omitempty"`

	// fields say where the figures are.
	// +optional
	Fields ReportFields `json:"fields,omitzero"`

	// inputIncludesCache says that the CLI counts cached tokens among its input tokens.
	// +optional
	InputIncludesCache bool `json:"inputIncludesCache,omitempty"`

	// compacted says that the hook follows a compaction.
	// +optional
	Compacted bool `json:"compacted,omitempty"`

	// transcript reads the fields from the lines that a file has gained, in place of the payload.
	// A hook can have one such report.
	// +optional
	Transcript *ReportTranscript `json:"transcript,omitempty"`
}

// ReportFields hold a GJSON path for each figure that the CLI gives. A list of numbers is added up.
// Tokens and cost are those of one model call, or of the calls since the last report.
// +kubebuilder:validation:MinProperties=1
type ReportFields struct {
	// version is the CLI's version.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Version string `json:"version,omitempty"`

	// model is the model in use.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Model string `json:"model,omitempty"`

	// effort is the effort in use.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Effort string `json:"effort,omitempty"`

	// permissionMode is the mode in use.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	PermissionMode string `json:"permissionMode,omitempty"`

	// inputTokens were sent to the model.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	InputTokens string `json:"inputTokens,omitempty"`

	// outputTokens were written by it, its reasoning included.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	OutputTokens string `json:"outputTokens,omitempty"`

	// cacheReadTokens were read from a cache.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	CacheReadTokens string `json:"cacheReadTokens,omitempty"`

	// cacheWriteTokens were written to a cache.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	CacheWriteTokens string `json:"cacheWriteTokens,omitempty"`

	// costUSD is the cost in US dollars.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	CostUSD string `json:"costUSD,omitempty"`

	// contextTokens is the size of the conversation.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	ContextTokens string `json:"contextTokens,omitempty"`

	// contextWindow is the most tokens that the model takes.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	ContextWindow string `json:"contextWindow,omitempty"`
}

// ReportTranscript is a file of JSON lines to which the CLI adds a line for each model call.
type ReportTranscript struct {
	// path is the file. ${name} stands for the payload's field of that name or else
	// the agent's variable, and * for any one folder.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +required
	Path string `json:"path"`

	// timeField holds a line's time, in RFC 3339 or as milliseconds since 1970. Lines from before
	// a run's first reading are not counted, so one of the hooks must come before the first call.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +required
	TimeField string `json:"timeField"`

	// idField holds the call's id, for a CLI that writes several lines in a row about one call.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	IDField string `json:"idField,omitempty"`

	// until lists the tests for a turn's last counted line, for a CLI that writes its file
	// late. The hook waits up to two seconds for it. Unset, the file is read at once.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Until []PayloadMatch `json:"until,omitempty"`
}
