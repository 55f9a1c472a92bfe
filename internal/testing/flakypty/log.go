package flakypty

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// Kind is a kind of input that can be lost.
type Kind string

// The kinds.
const (
	Paste Kind = "paste"
	Enter Kind = "enter"
)

// Fate is what became of an input.
type Fate string

// The fates.
const (
	Passed  Fate = "passed"
	Dropped Fate = "dropped"
	Delayed Fate = "delayed"
)

// Event is one line of the log.
type Event struct {
	Time time.Time `json:"time"`
	Kind Kind      `json:"kind"`
	// Size is a paste's bytes, without its brackets.
	Size int `json:"size,omitempty"`
	// Text is a paste's first 64 bytes.
	Text  string        `json:"text,omitempty"`
	Fate  Fate          `json:"fate"`
	Delay time.Duration `json:"delay,omitempty"`
}

// ReadLog returns the log's whole lines. A missing file is an empty log.
func ReadLog(path string) ([]Event, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var events []Event
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		var e Event
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(events)+1, err)
		}
		events = append(events, e)
	}
	return events, nil
}
