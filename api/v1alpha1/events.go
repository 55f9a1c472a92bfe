package v1alpha1

// Reasons of an Assignment's Events that no condition has.
const (
	// EventPasted is the prompt being pasted, or written to a structured transport.
	EventPasted = "Pasted"
	// EventAsked is a question opening. Its message is the question's text.
	EventAsked = "Asked"
	// EventAnswered is a question closing after spec.answers has answered it. Its message is the option that was picked.
	EventAnswered = "Answered"
	// EventQuestionClosed is a question closing in any other way.
	EventQuestionClosed = "QuestionClosed"
)

// Reasons of an AgentTerminal's Events that no condition has.
const (
	// EventVersionChanged is the CLI reporting another version than before.
	EventVersionChanged = "VersionChanged"
	// EventCompacted is the CLI compacting its conversation.
	EventCompacted = "Compacted"
	// EventConversationReplaced is a fresh conversation beginning, since the one to resume is gone.
	EventConversationReplaced = "ConversationReplaced"
)

// QuestionAnnotation holds the id of the question that an Event is about. Such an Event is also annotated with TerminalUIDLabel.
const QuestionAnnotation = "paneward.dev/question"
