package demo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// glyph opens a transcript entry, and says what it is.
type glyph string

const (
	glyphBanner      glyph = "◆"
	glyphPrompt      glyph = ">"
	glyphReply       glyph = "●"
	glyphTool        glyph = "▸"
	glyphNotice      glyph = "◇"
	glyphDone        glyph = "✓"
	glyphInterrupted glyph = "■"
	glyphError       glyph = "✗"
	glyphLimit       glyph = "◷"
	glyphLogin       glyph = "⊘"
)

const (
	maxEntries = 200
	echoRows   = 6
	echoBytes  = 4 << 10
	dialogHint = "↑/↓ to choose · enter to confirm · esc to cancel"

	dim    = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

type entry struct {
	glyph glyph
	text  string
}

// say adds to the transcript, whose first entry is always the banner.
func (a *agent) say(g glyph, text string) {
	if g == glyphPrompt && len(text) > echoBytes {
		text = strings.ToValidUTF8(text[:echoBytes], "")
	}
	if len(a.transcript) == maxEntries {
		a.transcript = slices.Delete(a.transcript, 1, 2)
	}
	a.transcript = append(a.transcript, entry{g, text})
}

// frame is all that the terminal shows.
type frame struct {
	rows []string
	// cursor counts rows up from the last, and columns from 1. The zero value hides it.
	cursor struct{ up, column int }
}

func (a *agent) view() frame {
	if a.faults.on(unknownScreen) {
		return frame{rows: []string{"", "    What is new in this release", "", "    Many small things."}}
	}
	var f frame
	if len(a.dialogs) > 0 {
		f.rows = a.dialogs[len(a.dialogs)-1].view(a.display.columns)
	} else {
		f = a.composerView()
	}
	for _, e := range slices.Backward(a.transcript) {
		if len(f.rows) >= a.display.rows {
			break
		}
		f.rows = slices.Concat(e.view(a.display.columns), []string{""}, f.rows)
	}
	f.rows = lastRows(f.rows, a.display.rows)
	return f
}

func (e entry) view(columns int) []string {
	rows := wrap(e.text, columns-2)
	if e.glyph == glyphPrompt {
		rows = rows[:min(len(rows), echoRows)]
	}
	colour := cyan
	switch e.glyph {
	case glyphDone:
		colour = green
	case glyphError:
		colour = red
	case glyphInterrupted, glyphLimit, glyphLogin:
		colour = yellow
	}
	return hang(styled(colour, string(e.glyph))+" ", rows)
}

func (a *agent) composerView() frame {
	columns := a.display.columns
	var f frame
	if a.turn != nil {
		f.rows = []string{styled(yellow, clip(a.workingRow(), columns))}
	}
	rows := lastRows(wrap(a.draft.shown(), columns-6), max(a.display.rows-4, 1))
	f.cursor.up, f.cursor.column = 2, 5+width(rows[len(rows)-1])
	if a.draft.empty() {
		rows = []string{styled(dim, clip(a.placeholder(), columns-6))}
	}
	rule := strings.Repeat("─", columns-2)
	f.rows = slices.Concat(f.rows,
		[]string{"╭" + rule + "╮"}, boxed("│", hang("❯ ", rows), columns), []string{"╰" + rule + "╯"},
		[]string{"  " + styled(dim, clip(a.footer(), columns-2))})
	return f
}

func (a *agent) placeholder() string {
	if a.faults.on(suggestion) {
		return cmp.Or(a.faults.values[suggestion], "Yes, go ahead and run the tests")
	}
	return "Type a task"
}

func (a *agent) workingRow() string {
	spinner, seconds := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"), a.turn.seconds()
	if a.turn.still {
		seconds = 0
	}
	return fmt.Sprintf("%c %s… (%ds · esc to interrupt)", spinner[a.phase()%len(spinner)], a.turn.verb, seconds)
}

func (a *agent) phase() int {
	if a.turn.still {
		return 0
	}
	return a.display.ticks
}

func (a *agent) footer() string {
	parts := []string{"demo"}
	for _, kind := range []holdKind{subagent, backgroundTask, cron} {
		if n := len(a.listed(kind)); n == 1 {
			parts = append(parts, "1 "+string(kind))
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, kind))
		}
	}
	if len(a.queue) > 0 {
		parts = append(parts, fmt.Sprintf("%d queued", len(a.queue)))
	}
	return strings.Join(parts, " · ")
}

func (a *agent) title() string {
	switch {
	case a.faults.on(noTitle), a.faults.on(unknownScreen):
		return ""
	case len(a.dialogs) > 0:
		return "? demo"
	case a.turn == nil:
		return "✳ demo"
	case a.phase()/10%2 == 0:
		return "◐ demo"
	}
	return "◑ demo"
}

func (d *dialog) view(columns int) []string {
	rows := append(wrap(d.text, columns-4), "")
	for i, option := range d.options {
		marker := "  "
		if i == d.chosen {
			marker = "❯ "
		}
		if option == freeText && !d.typed.empty() {
			option += ": " + d.typed.text()
		}
		if slices.Contains(d.picked, i) {
			option = "[x] " + option
		} else if d.multiple {
			option = "[ ] " + option
		}
		rows = append(rows, hang(marker, wrap(fmt.Sprintf("%d. %s", i+1, option), columns-6))...)
	}
	top := clip("═ "+d.title+" "+strings.Repeat("═", columns), columns-2)
	return slices.Concat([]string{"╔" + top + "╗"}, boxed("║", rows, columns),
		[]string{"╚" + strings.Repeat("═", columns-2) + "╝", "  " + styled(dim, clip(dialogHint, columns-2))})
}
