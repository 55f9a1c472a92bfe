package wire

import "encoding/json"

const (
	// MaxLine bounds one line from an agent. A longer one is skipped.
	MaxLine = 2 << 20
	// MaxHead bounds Traffic.Head.
	MaxHead = 1024
)

// Traffic is what went through the pipes of a run that has a Protocol. A frame is one line of JSON.
type Traffic struct {
	// Protocol repeats the run's, so that any part of a journal can be read.
	Protocol string `json:"protocol"`
	// Received is one JSON object from the agent. It belongs to EventFrame.
	Received json.RawMessage `json:"received,omitempty"`
	// Sent repeats Input.Frames. It belongs to EventInput.
	Sent []json.RawMessage `json:"sent,omitempty"`
	// Skipped counts lines that were blank, not a JSON object, or past MaxLine. It belongs to EventFrame.
	Skipped int `json:"skipped,omitempty"`
	// Head is the start of a line that was past MaxLine, which may be enough to tell what it was.
	Head string `json:"head,omitempty"`
}
