package demo

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A paste folds into a chip from these sizes.
const (
	foldLines = 4
	foldChars = 801
)

// draft is the composer's content. The cursor is always at its end.
type draft struct {
	pieces []piece
	chips  int
}

// piece is one character, or one folded paste.
type piece struct{ text, shown string }

func (d *draft) empty() bool { return len(d.pieces) == 0 }

func (d *draft) clear() { d.pieces = nil }

func (d *draft) add(text string) {
	for _, r := range text {
		d.pieces = append(d.pieces, piece{string(r), string(r)})
	}
}

func (d *draft) paste(text string) {
	chars := utf8.RuneCountInString(text)
	if chars < foldChars && strings.Count(text, "\n")+1 < foldLines {
		d.add(text)
		return
	}
	d.chips++
	d.pieces = append(d.pieces, piece{text, fmt.Sprintf("[Pasted text #%d · %d chars]", d.chips, chars)})
}

func (d *draft) backspace() {
	d.pieces = d.pieces[:max(len(d.pieces)-1, 0)]
}

func (d *draft) clearLine() {
	d.backspace()
	for !d.empty() && d.pieces[len(d.pieces)-1].text != "\n" {
		d.backspace()
	}
}

func (d *draft) text() string {
	var b strings.Builder
	for _, p := range d.pieces {
		b.WriteString(p.text)
	}
	return b.String()
}

func (d *draft) shown() string {
	var b strings.Builder
	for _, p := range d.pieces {
		b.WriteString(p.shown)
	}
	return b.String()
}
