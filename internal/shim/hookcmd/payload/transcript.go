package payload

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// tailBytes is how much of a transcript's end is searched.
const tailBytes = 8 << 20

var globQuoter = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// Transcript finds an agent's final message in a file of JSON lines.
type Transcript struct {
	// Path is a glob, in which ${name} is the payload's field or else the variable of that name.
	Path string `json:"path"`
	// After picks a line that the message must follow.
	After Tests `json:"after"`
	// When picks the lines whose TextField holds a piece of the message.
	When      Tests  `json:"when"`
	TextField string `json:"textField"`
}

// Message returns the final message, or nothing if the transcript does not show one.
func (t Transcript) Message(raw []byte) string {
	body := gjson.ParseBytes(raw)
	files, err := filepath.Glob(os.Expand(t.Path, func(name string) string {
		if value := Text(body, name); value != "" {
			return globQuoter.Replace(value)
		}
		return globQuoter.Replace(os.Getenv(name))
	}))
	if err != nil || len(files) != 1 {
		return ""
	}
	var pieces []string
	for _, text := range slices.Backward(bytes.Split(tail(files[0]), []byte("\n"))) {
		if !gjson.ValidBytes(text) {
			continue
		}
		switch line := gjson.ParseBytes(text); {
		case t.After.All(line):
			slices.Reverse(pieces)
			return strings.Join(pieces, "")
		case t.When.All(line):
			pieces = append(pieces, Text(line, t.TextField))
		}
	}
	return ""
}

// tail returns the end of a regular file, or nothing.
func tail(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path) //nolint:gosec // The hook runs as the agent, and reads the agent's own file.
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	end, err := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-tailBytes), tailBytes))
	if err != nil {
		return nil
	}
	return end
}
