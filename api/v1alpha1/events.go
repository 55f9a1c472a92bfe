package v1alpha1

// Reasons of an Assignment's Events that no condition has.
const (
	// EventPasted is the prompt being pasted, or written to a structured transport.
	EventPasted = "Pasted"
	// EventResubmitting is a further attempt beginning.
	EventResubmitting = "Resubmitting"
	// EventAsked is a question opening. Its message is the question's text.
	EventAsked = "Asked"
	// EventAnswered is a question closing after spec.answers has answered it. Its message is the option that was picked.
	EventAnswered = "Answered"
	// EventQuestionClosed is a question closing in any other way.
	EventQuestionClosed = "QuestionClosed"
	// EventSpared is an Assignment outlasting its TTL.
	EventSpared = "Spared"
)

// Reasons of an AgentTerminal's Events that no condition has.
const (
	// EventStarted is an agent's process starting.
	EventStarted = "Started"
	// EventDied is an agent found gone with its tmux server or machine.
	EventDied = "Died"
	// EventPodCreated and EventPodEnded are its Pod being made, and ending with the agent at rest.
	EventPodCreated = "PodCreated"
	EventPodEnded   = "PodEnded"
	// EventVersionChanged is the CLI reporting another version than before.
	EventVersionChanged = "VersionChanged"
	// EventCompacted is the CLI compacting its conversation.
	EventCompacted = "Compacted"
	// EventConversationReplaced is a fresh conversation beginning, since the one to resume is gone.
	EventConversationReplaced = "ConversationReplaced"
	// EventWorkspaceKept is a deleted terminal leaving its workspace behind. Its message says where, and why.
	EventWorkspaceKept = "WorkspaceKept"
	// EventWorkspaceHooks is a hook of the repository failing in a new workspace, or missing from it.
	EventWorkspaceHooks = "WorkspaceHooks"
)

// EventNotificationFailed is the reason of an Event about a notification that did not go out, or may not have.
const EventNotificationFailed = "NotificationFailed"

// QuestionAnnotation holds the id of the question that an Event is about. Such an Event is also annotated with TerminalUIDLabel.
const QuestionAnnotation = "paneward.dev/question"
