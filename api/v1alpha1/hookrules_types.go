package v1alpha1

// HookRules say how to make a CLI report, and what its reports mean. A field is
// a GJSON path into a hook's JSON payload, such as "error.message".
type HookRules struct {
	// install adds the hooks that the rules name to a launch, beside the user's own.
	// +required
	Install LaunchPart `json:"install"`

	// sessionField holds the conversation's id.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	SessionField string `json:"sessionField,omitempty"`

	// turnField holds the turn's id.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	TurnField string `json:"turnField,omitempty"`

	// fromSubagent marks a hook as a subagent's if any entry matches. Such a hook
	// can start and end holds and report spending, and nothing else.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	FromSubagent []PayloadMatch `json:"fromSubagent,omitempty"`

	// omit names the keys, at any depth, that are dropped before a payload is stored,
	// such as a tool's input and output. A field beneath one is kept if a rule reads it.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:items:Pattern=`^[\w-]+$`
	// +listType=set
	// +optional
	Omit []string `json:"omit,omitempty"`

	// transcript fetches the final message for a CLI whose hooks leave it out.
	// +optional
	Transcript *HookTranscript `json:"transcript,omitempty"`

	// rules give hooks their meaning. Every matching rule about holds applies, and the first of the others.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +required
	Rules []HookRule `json:"rules"`

	// reports find what the CLI says of itself: its settings, tokens, cost and compactions. Every matching one applies.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	// +optional
	Reports []HookReport `json:"reports,omitempty"`
}

// PayloadMatch is a test of one field. A missing field counts as empty text.
type PayloadMatch struct {
	// field is the path to test.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +required
	Field string `json:"field"`

	// matches is a regular expression. Unset, any text but the empty one matches.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Matches string `json:"matches,omitempty"`
}

// HookSignal is what a hook means.
// +kubebuilder:validation:Enum=SessionStarted;SessionEnded;TurnStarted;Working;ToolStarted;ToolEnded;TurnEnded;HoldStarted;HoldEnded;HoldsListed
type HookSignal string

// HookEnding is how a hook says that a turn ended. Unsure is a clean end from a
// hook that also fires after interrupts or errors.
// +kubebuilder:validation:Enum=Clean;Unsure;Interrupted;Failed;Refused;UsageLimit;LoginRequired
type HookEnding string

// HookHoldKind is a kind of work that outlives a turn.
// +kubebuilder:validation:Enum=Subagent;BackgroundTask;Cron
type HookHoldKind string

// HookRule gives one meaning to a hook.
type HookRule struct {
	// name is shown as the evidence for a status.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Name string `json:"name"`

	// hook is the CLI's name for the event.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:Pattern=`^[A-Za-z][\w.-]*$`
	// +required
	Hook string `json:"hook"`

	// when lists tests that must all match.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	When []PayloadMatch `json:"when,omitempty"`

	// signal is the meaning.
	// +required
	Signal HookSignal `json:"signal"`

	// textField holds the prompt for TurnStarted, the tool's name for ToolStarted, and the final
	// message or the error for TurnEnded. A list of texts is joined with line ends.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	TextField string `json:"textField,omitempty"`

	// unwrap is a regular expression for wrapping that the CLI adds to that text. Each
	// match is replaced by its first group, or by nothing if it has none.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Unwrap string `json:"unwrap,omitempty"`

	// selfStarted marks a TurnStarted that the CLI began by itself.
	// +optional
	SelfStarted bool `json:"selfStarted,omitempty"`

	// ending is required for TurnEnded.
	// +optional
	Ending HookEnding `json:"ending,omitempty"`

	// resetsAt is a regular expression whose first group finds, in the text of a UsageLimit, when it lifts.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	ResetsAt string `json:"resetsAt,omitempty"`

	// holds is required for HoldStarted, HoldEnded and HoldsListed.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Holds []HookHold `json:"holds,omitempty"`
}

// HookHold finds holds of one kind in a payload.
type HookHold struct {
	// kind is the kind of work.
	// +required
	Kind HookHoldKind `json:"kind"`

	// listField holds a list with an item for each hold, and is required for HoldsListed.
	// An item belongs to the first entry that matches it. Unset, the payload is the one item.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	ListField string `json:"listField,omitempty"`

	// when lists tests that an item must all match.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	When []PayloadMatch `json:"when,omitempty"`

	// idField holds the item's id. A HoldStarted rule may leave it out, for work that is about to start:
	// the next hold of that kind to start takes its place, and a still screen drops it if none does.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +optional
	IDField string `json:"idField,omitempty"`

	// persistent marks a subagent that outlives its conversation.
	// +optional
	Persistent bool `json:"persistent,omitempty"`
}

// HookTranscript finds the final message in a file of JSON lines that the CLI keeps.
// The message is added to the payload as the field "paneward.message".
type HookTranscript struct {
	// hook is the event that needs the message.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Hook string `json:"hook"`

	// path is the file. ${name} stands for the payload's field of that name or else
	// the agent's variable, and * for any one folder.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +required
	Path string `json:"path"`

	// end lists the tests for the line that follows the final message, for a CLI that writes
	// its file late. The hook waits up to two seconds for it. Unset, the file is read at once.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	End []PayloadMatch `json:"end,omitempty"`

	// after lists the tests for a line at which the search backwards stops, so that an older message is never taken.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +required
	After []PayloadMatch `json:"after"`

	// when lists the tests for a line that holds a piece of the message. The pieces are joined.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +required
	When []PayloadMatch `json:"when"`

	// textField holds the piece.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +required
	TextField string `json:"textField"`
}
