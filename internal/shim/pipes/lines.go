package pipes

import (
	"bufio"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/paneward/paneward/internal/shim/lines"
)

const (
	maxTailBytes = 8 << 10
	maxTailRows  = 40
)

// splitLines is lines.Split with the kind of message that carries each line.
func splitLines(r *bufio.Reader, limit int, emit func(kind, []byte)) {
	lines.Split(r, limit, func(line []byte, oversized bool) {
		if oversized {
			emit(kindOversized, line)
		} else {
			emit(kindLine, line)
		}
	})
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
