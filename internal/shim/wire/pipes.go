package wire

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"
	"unicode/utf8"
)

const (
	// MaxLine bounds one line from an agent. A longer one is skipped.
	MaxLine = 2 << 20
	// MaxHead bounds Traffic.Head.
	MaxHead = 1024
	// MaxDepth bounds the nesting of an agent's frames and of hooks' payloads, well short of where a decoder would refuse the reply around it.
	MaxDepth = 1000
)

// Traffic is what went through the pipes or the channel of a run. A frame is one line of JSON.
type Traffic struct {
	// Protocol repeats the run's, so that any part of a journal can be read.
	Protocol string `json:"protocol"`
	// Received is one JSON object from the agent. It belongs to EventFrame.
	Received json.RawMessage `json:"received,omitempty"`
	// Sent repeats Input.Frames. It belongs to EventInput.
	Sent []json.RawMessage `json:"sent,omitempty"`
	// Skipped counts lines that were blank, not a JSON object, or past MaxLine. It belongs to EventFrame.
	Skipped int `json:"skipped,omitempty"`
	// Line numbers the last line that an EventFrame accounts for, from 1 in each run. On a channel it is the link's own position.
	Line uint64 `json:"line,omitempty"`
	// Head is the start of a line that was past MaxLine, which may be enough to tell what it was.
	Head string `json:"head,omitempty"`
}

// AppendLine adds a line, or the head of an oversized one, to what is to be journaled.
// Skipped lines in a row share one entry, unless they have a head.
func AppendLine(batch []Traffic, number uint64, line []byte, oversized bool) []Traffic {
	if !utf8.Valid(line) {
		// One bad byte must not cost the frame that ends a turn.
		line = bytes.ToValidUTF8(line, []byte(string(utf8.RuneError)))
	}
	switch last := len(batch) - 1; {
	case oversized, len(line) > MaxLine:
		head := strings.ToValidUTF8(string(line[:min(len(line), MaxHead)]), "")
		return append(batch, Traffic{Line: number, Skipped: 1, Head: head})
	case IsObject(line, MaxDepth):
		return append(batch, Traffic{Line: number, Received: line})
	case last >= 0 && batch[last].Skipped > 0 && batch[last].Head == "":
		batch[last].Line = number
		batch[last].Skipped++
		return batch
	}
	return append(batch, Traffic{Line: number, Skipped: 1})
}

// IsObject reports whether data is one JSON object, nested no deeper than maxDepth.
func IsObject(data []byte, maxDepth int) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && isJSON(data, maxDepth)
}

func isJSON(data []byte, maxDepth int) bool {
	if !json.Valid(data) {
		return false
	}
	if len(data) > 2*maxDepth {
		for _, depth := range punctuation(data) {
			if depth > maxDepth {
				return false
			}
		}
	}
	return true
}

// punctuation yields the index of each comma and opening bracket outside strings, and the depth that follows it.
func punctuation(data []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		depth, quoted := 0, false
		for i := 0; i < len(data); i++ {
			switch c := data[i]; {
			case quoted && c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case quoted:
			case c == '}' || c == ']':
				depth--
			case c == '{' || c == '[':
				depth++
				fallthrough
			case c == ',':
				if !yield(i, depth) {
					return
				}
			}
		}
	}
}
