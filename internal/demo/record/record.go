// Package record is the demo agent's log: one line of JSON for each thing that it received or did.
package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// Kind says what a Record is about, and so which of its fields are set.
type Kind string

// The kinds of record.
const (
	// Start has Args, Dir, Env and, with an instructions file, Size and SHA256.
	Start Kind = "start"
	// Session has Name (fresh, resume or fork) and Text, the id of the earlier conversation.
	Session Kind = "session"
	// Frame is a line from a protocol's client. It has Name (its method, subtype or type) and, unless it is a prompt, Text.
	Frame Kind = "frame"
	// Paste has Text, as the terminal sent it, and Landed.
	Paste Kind = "paste"
	// Key has Name and Landed. Typed characters are named "text", and are in Text.
	Key Kind = "key"
	// Submit has Text: a prompt that was taken, byte for byte.
	Submit Kind = "submit"
	// Steer follows the Submit of a prompt that a protocol brought into a turn. It has Text, and that Turn and its SelfStarted.
	Steer Kind = "steer"
	// Swallow has Text: a prompt that was lost without a word.
	Swallow Kind = "swallow"
	// Refusal has Text: a prompt that the protocol turned down.
	Refusal Kind = "refusal"
	// Repeat has Text: a prompt that was ignored, since one with its id had been taken.
	Repeat Kind = "repeat"
	// Call is a step of MOCK:calls. It has Turn, Name (the MCP tool, or empty for the shell) and Text, the result.
	Call Kind = "call"
	// Command has Text: a draft that was taken as a slash or shell command.
	Command Kind = "command"
	// TurnStart has Turn, Text (the prompt), SelfStarted, Model, Effort and Permissions.
	TurnStart Kind = "turn-start"
	// TurnEnd has Turn, Outcome and Text (the final message).
	TurnEnd Kind = "turn-end"
	// Dialog has Name, the title of a dialog that opened.
	Dialog Kind = "dialog"
	// Answer has Name, Option (empty after Esc; several are parted by commas) and any free Text.
	Answer Kind = "answer"
	// Hook has Name, the event of a hook that has run. Text says why, if it failed.
	Hook Kind = "hook"
	// HookDropped has Name, the event of a hook that a fault kept back.
	HookDropped Kind = "hook-dropped"
	// ChannelFault has Name, a fault that struck the channel, and Text, its step.
	ChannelFault Kind = "channel-fault"
	// Faults has Text: the fault file, now in force.
	Faults Kind = "faults"
	// Child has ChildPID: a process that was left running.
	Child Kind = "child"
	// Signal has Name, such as "SIGTERM".
	Signal Kind = "signal"
	// Exit has Code, and the cause in Name.
	Exit Kind = "exit"
)

// Place is where an input landed.
type Place string

// The places.
const (
	InComposer Place = "composer"
	InDialog   Place = "dialog"
	// Dropped input was lost to a fault.
	Dropped Place = "dropped"
	// Nowhere is a screen that takes no such input.
	Nowhere Place = "nowhere"
)

// Outcome is how a turn ended.
type Outcome string

// The outcomes.
const (
	Clean       Outcome = "clean"
	Interrupted Outcome = "interrupted"
	Failed      Outcome = "error"
	Refused     Outcome = "refused"
	Limited     Outcome = "limit"
	LoggedOut   Outcome = "login"
	CutOff      Outcome = "cutoff"
	Crashed     Outcome = "crash"
)

// Record is one line of the log.
type Record struct {
	Kind    Kind      `json:"kind"`
	Time    time.Time `json:"time"`
	PID     int       `json:"pid"`
	Session string    `json:"session"`
	// Working is whether a turn, a subagent or a background task was running.
	Working bool `json:"working,omitempty"`

	Name        string  `json:"name,omitempty"`
	Text        string  `json:"text,omitempty"`
	Landed      Place   `json:"landed,omitempty"`
	Turn        string  `json:"turn,omitempty"`
	SelfStarted bool    `json:"selfStarted,omitempty"`
	Outcome     Outcome `json:"outcome,omitempty"`
	Option      string  `json:"option,omitempty"`
	ChildPID    int     `json:"childPID,omitempty"`
	Code        int     `json:"code,omitempty"`
	// Late is how long a timed fault held a Paste, a Frame, a Hook or the channel back.
	Late time.Duration `json:"late,omitempty"`

	Model       string `json:"model,omitempty"`
	Effort      string `json:"effort,omitempty"`
	Permissions string `json:"permissions,omitempty"`

	Args []string `json:"args,omitempty"`
	Dir  string   `json:"dir,omitempty"`
	// Env gives each variable's size in bytes, and never its value.
	Env    map[string]int `json:"env,omitempty"`
	Size   int            `json:"size,omitempty"`
	SHA256 string         `json:"sha256,omitempty"`
}

// Read returns the log's whole lines. A missing file is an empty log, since the agent may not have started yet.
func Read(path string) (Log, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var log Log
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		var r Record
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(log)+1, err)
		}
		log = append(log, r)
	}
	return log, nil
}
