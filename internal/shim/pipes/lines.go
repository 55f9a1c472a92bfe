package pipes

import (
	"bufio"
	"bytes"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/paneward/paneward/internal/shim/wire"
)

const (
	maxTailBytes = 8 << 10
	maxTailRows  = 40
)

// splitLines emits each line, or the head of one that is past the limit. The last needs no newline. emit may keep its data.
func splitLines(r *bufio.Reader, limit int, emit func(kind, []byte)) {
	k, line := kindLine, []byte(nil)
	for {
		part, err := r.ReadSlice('\n')
		if err == nil {
			part = part[:len(part)-1]
		}
		if k == kindLine {
			if line = append(line, part...); len(line) > limit {
				k, line = kindOversized, bytes.Clone(line[:min(limit, wire.MaxHead)])
			}
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err == nil || len(line) > 0 {
			emit(k, line)
		}
		if err != nil {
			return
		}
		k, line = kindLine, nil
	}
}

// appendLine adds a line to what is to be journaled. Skipped lines in a row share one entry, unless they have a head.
func appendLine(batch []wire.Traffic, m message) []wire.Traffic {
	if !utf8.Valid(m.data) {
		// One bad byte must not cost the frame that ends a turn.
		m.data = bytes.ToValidUTF8(m.data, []byte(string(utf8.RuneError)))
	}
	switch last := len(batch) - 1; {
	case m.kind == kindOversized, len(m.data) > wire.MaxLine:
		head := strings.ToValidUTF8(string(m.data[:min(len(m.data), wire.MaxHead)]), "")
		return append(batch, wire.Traffic{Line: m.number, Skipped: 1, Head: head})
	case wire.IsObject(m.data, wire.MaxDepth):
		return append(batch, wire.Traffic{Line: m.number, Received: m.data})
	case last >= 0 && batch[last].Skipped > 0 && batch[last].Head == "":
		batch[last].Line = m.number
		batch[last].Skipped++
		return batch
	}
	return append(batch, wire.Traffic{Line: m.number, Skipped: 1})
}

// tail keeps the end of what is written to it.
type tail struct {
	data []byte
	cut  bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if excess := len(t.data) - maxTailBytes; excess > 0 {
		t.data, t.cut = t.data[:copy(t.data, t.data[excess:])], true
	}
	return len(p), nil
}

// rows returns the last lines as plain text. One that has lost its start is left out, unless there is no other.
func (t *tail) rows() []string {
	text := strings.TrimRightFunc(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(string(t.data), ""))), unicode.IsSpace)
	if text == "" {
		return nil
	}
	rows := strings.Split(text, "\n")
	if t.cut && len(rows) > 1 {
		rows = rows[1:]
	}
	return rows[max(0, len(rows)-maxTailRows):]
}
