package screen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/evidence"
)

// bottomRows is how many rows from the end a dialog's bottom pattern sees.
const bottomRows = 6

var blankLines = regexp.MustCompile(`\n{3,}`)

type dialogRule struct {
	name                  string
	layout                v1alpha1.DialogLayout
	bottom, top, tail     pattern
	border, marker, strip pattern
}

type questionRule struct {
	kind                       v1alpha1.QuestionKind
	pattern, trusts, takesText pattern
	textKeys                   []string
}

// dialog is an open dialog. All of it that stands still is on the rows from top up to end.
type dialog struct {
	name     string
	top, end int
	question *evidence.Question
}

func (r *Rules) findDialog(rows []row, styled bool) (dialog, bool) {
	last := joinRows(rows[lastRows(rows, bottomRows):])
	for i := range r.dialogs {
		if rule := &r.dialogs[i]; rule.bottom.matches(last) {
			return r.readDialog(rule, rows[:lastRows(rows, 1)+1], styled), true
		}
	}
	return dialog{}, false
}

func (r *Rules) readDialog(rule *dialogRule, rows []row, styled bool) dialog {
	list := optionList{rule: rule, rows: make([]row, len(rows)), styled: styled}
	for i, whole := range rows {
		list.rows[i] = whole.blankOut(rule.border)
		list.width = max(list.width, whole.width())
	}
	options := list.read()
	first, end := len(rows)-1, len(rows)
	textEnd := end
	if len(options) > 0 {
		first, end = options[0].row, options[len(options)-1].row+1
		textEnd = first
	}
	top := rule.topAbove(rows, first)

	question := &evidence.Question{
		Kind: v1alpha1.QuestionOther, Text: rule.text(list.rows[top:textEnd]),
		Selected: slices.IndexFunc(options, func(o option) bool { return o.selected }),
		NextKey:  "Down", PreviousKey: "Up",
	}
	if rule.layout == v1alpha1.LayoutRow {
		question.NextKey, question.PreviousKey = "Right", "Left"
	}
	for _, o := range options {
		question.Options = append(question.Options, evidence.Option{Label: strings.TrimSpace(rule.strip.remove(o.label))})
	}
	r.classify(question, joinRows(list.rows[end:]))
	for end < len(rows) && !rule.tail.matches(rows[end].text) {
		end++
	}
	return dialog{name: rule.name, top: top, end: end, question: question}
}

// topAbove finds the first row of the dialog whose options begin at row first.
func (d *dialogRule) topAbove(rows []row, first int) int {
	for i := first - 1; i >= 0; i-- {
		if d.top.matches(rows[i].text) {
			return i
		}
	}
	for i := lastRows(rows[:first], 1); i >= 2; i-- {
		if rows[i-1].blank() && rows[i-2].blank() {
			return i
		}
	}
	return 0
}

func (d *dialogRule) text(rows []row) string {
	var lines []string
	for _, r := range rows {
		if !isRule(r.text) {
			lines = append(lines, r.text)
		}
	}
	text := d.strip.remove(strings.Join(lines, "\n"))
	return blankLines.ReplaceAllLiteralString(dedent(text), "\n\n")
}

// isRule reports whether a row is only lines and corners, which fill two Unicode blocks.
func isRule(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && (r < '─' || r > '▟') })
}

func (r *Rules) classify(question *evidence.Question, after string) {
	labels := make([]string, len(question.Options))
	for i, o := range question.Options {
		labels[i] = o.Label
	}
	subject := foldSpace(question.Text) + "\n" + strings.Join(labels, " | ") + "\n" + foldSpace(after)
	at := slices.IndexFunc(r.questions, func(q questionRule) bool { return q.pattern.matches(subject) })
	if at < 0 {
		return
	}
	rule := r.questions[at]
	question.Kind = rule.kind
	if i := slices.IndexFunc(labels, rule.trusts.matches); i >= 0 {
		question.Options[i].Trusts = true
	}
	// The CLI puts its own option after those that the agent wrote.
	for i, label := range slices.Backward(labels) {
		if rule.takesText.matches(label) {
			question.Options[i].TakesText, question.Options[i].TextKeys = true, slices.Clone(rule.textKeys)
			break
		}
	}
}
