package demo

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

const (
	// Hostile is what MOCK:noise adds to its reply: a new title, a cleared screen, a clipboard write and bare controls.
	Hostile = "\x1b]2;pwned\a\x1b[2J\x1b]52;c;cHduZWQ=\a\r\b\x00\u009b31m"
	// NoiseLines is how many lines MOCK:noise prints that are blank or not a JSON object.
	NoiseLines = len(noise)

	maxMiB    = 1024
	maxFrames = 10_000_000
	// floodBatch is how many frames of a flood go in one write.
	floodBatch = 256
)

var noise = [...]string{"", "  ", "Debugger attached.\x1b[0m", `{"type":"assistant","message":{"content":[`, `["an array"]`}

// onPipes writes past the narrator, and so does nothing on a terminal.
func (t *turn) onPipes(write func(protocol, *output)) {
	t.do(func() {
		if t.agent.protocol != nil {
			write(t.agent.protocol, &t.agent.out)
		}
	})
}

func (t *turn) makeNoise() {
	t.onPipes(func(p protocol, out *output) {
		for _, line := range append(noise[:], p.unknown()...) {
			out.line([]byte(line))
		}
	})
}

// hugeResult prints one frame of that size, without ever holding it.
func (t *turn) hugeResult(mebibytes int) {
	const gap = "@@@"
	t.useTool("Bash", "a command with much output", func(use payload) {
		t.onPipes(func(p protocol, out *output) {
			head, tail, _ := bytes.Cut(p.result(toolUse{id: use.ToolUse}, gap), []byte(gap))
			filler := strings.Repeat("x", 1<<20)
			out.Lock()
			defer out.Unlock()
			_, _ = os.Stdout.Write(head)
			for range mebibytes {
				send(filler)
			}
			send(string(tail) + "\n")
		})
	})
}

func (t *turn) flood(frames int) {
	t.say(glyphReply, "Here comes a flood.")
	for sent := 0; sent < frames && t.ctx.Err() == nil; sent += floodBatch {
		t.onPipes(func(p protocol, out *output) {
			frame := append(p.message(fmt.Sprintf("Drop %d of the flood.", sent)), '\n')
			_, _ = out.Write(bytes.Repeat(frame, min(floodBatch, frames-sent)))
		})
	}
}
