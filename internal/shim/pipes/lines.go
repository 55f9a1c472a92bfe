package pipes

import (
	"bufio"
	"bytes"
	"errors"
	"strings"
	"unicode"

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
