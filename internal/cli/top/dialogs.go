package top

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/cli/answers"
	"github.com/paneward/paneward/internal/cli/connect"
	"github.com/paneward/paneward/internal/cli/display"
)

const (
	writeTimeout = 30 * time.Second
	// maxAnswer is the API's limit on an answer's text.
	maxAnswer = 500
)

// dialog is bound to the row that it was opened on, wherever that moves meanwhile.
type dialog interface {
	// input takes a key, or a paste with no key, and reports whether the dialog is over.
	input(key string, msg tea.Msg) (over bool, command tea.Cmd)
	// lapsed says why the dialog no longer applies to these rows, and is empty while it does.
	lapsed(rows []*row) string
	title() string
	lines(width, height int) []string
	keys() []binding
}

func (m *model) dropStaleDialog() {
	if m.dialog == nil {
		return
	}
	if why := m.dialog.lapsed(m.listing.rows); why != "" {
		// Keys that were meant for the dialog must not become commands.
		m.dialog = &lapsedDialog{heading: m.dialog.title(), why: why}
	}
}

// write returns the command that changes an object, and notes how that went.
func (m *model) write(success, failure string, change func(context.Context, *connect.Client) error) tea.Cmd {
	return func() tea.Msg {
		ctx, cancel := context.WithTimeout(m.ctx, writeTimeout)
		defer cancel()
		api, err := m.options.Conn.Open()
		if err == nil {
			err = change(ctx, api)
		}
		if err != nil {
			return note{display.Red, failure + ": " + err.Error()}
		}
		return note{display.Green, success}
	}
}

type answerDialog struct {
	model    *model
	row      *row
	question *v1alpha1.Question
	// chosen indexes the options, and after them the text. It starts at none, so that a stray Enter answers nothing.
	chosen int
	text   textinput.Model
}

func (m *model) beginAnswer(r *row) {
	switch question := r.question(); {
	case question == nil:
		m.say(note{display.Yellow, r.name + " has no open question"})
	case len(question.Options) == 0:
		m.say(note{display.Yellow, "The question's options cannot be read: attach to answer it"})
	default:
		d := &answerDialog{model: m, row: r, question: question, chosen: -1, text: newInput("")}
		d.text.CharLimit = maxAnswer
		m.dialog = d
	}
}

func (d *answerDialog) choices() int {
	if d.question.AcceptsText {
		return len(d.question.Options) + 1
	}
	return len(d.question.Options)
}

func (d *answerDialog) typing() bool { return d.chosen == len(d.question.Options) }

func (d *answerDialog) input(key string, msg tea.Msg) (bool, tea.Cmd) {
	number, _ := strconv.Atoi(key)
	switch {
	case key == "esc":
		return true, nil
	case key == "enter":
		return d.submit()
	case key == "up":
		d.chosen = max(d.chosen-1, 0)
	case key == "down":
		d.chosen = min(d.chosen+1, d.choices()-1)
	case d.typing():
		d.text, _ = d.text.Update(msg)
	case number >= 1 && number <= d.choices():
		d.chosen = number - 1
	}
	return false, nil
}

func (d *answerDialog) submit() (bool, tea.Cmd) {
	if d.chosen < 0 {
		d.model.say(note{display.Yellow, "Choose an answer first"})
		return false, nil
	}
	answer, err := answers.Text(d.question, d.text.Value())
	if !d.typing() {
		answer, err = answers.Option(d.question, d.question.Options[d.chosen])
	}
	if err != nil {
		d.model.say(note{display.Red, "Not sent: " + err.Error()})
		return false, nil
	}
	return true, d.model.write("Answered "+d.row.name+": "+answer.Option+answer.Text, "Not sent", func(ctx context.Context, api *connect.Client) error {
		return answers.Write(ctx, api, d.row.object.DeepCopyObject().(client.Object), answer)
	})
}

func (d *answerDialog) lapsed(rows []*row) string {
	if i := slices.IndexFunc(rows, d.row.is); i >= 0 && rows[i].question() != nil && rows[i].question().ID == d.question.ID {
		return ""
	}
	return "The question was answered elsewhere, or withdrawn."
}

func (d *answerDialog) title() string { return "Answer " + d.row.name }

func (d *answerDialog) lines(width, height int) []string {
	var choices []string
	for i := range d.choices() {
		label := "In your own words: "
		if i < len(d.question.Options) {
			label = display.Line(d.question.Options[i])
		}
		line := fmt.Sprintf("   %d. %s", i+1, label)
		if i == d.chosen {
			line = display.Bold.Paint(" ❯" + line[2:])
		}
		if i == d.chosen && d.typing() {
			d.text.SetWidth(max(width-ansi.StringWidth(line)-2, 1))
			line += d.text.View()
		}
		choices = append(choices, line)
	}
	text := wrap(display.Text(d.question.Text), width, " ")
	// The choices give way to the start of the question, and scroll.
	room := max(height-min(len(text), 3)-1, 1)
	first := max(0, d.chosen-room+1)
	choices = choices[first:min(first+room, len(choices))]
	return slices.Concat(abridge(text, height-len(choices)-1), []string{""}, choices)
}

func (*answerDialog) keys() []binding {
	return []binding{{"↑↓ 1-9", "choose"}, {"enter", "send"}, {"esc", "back"}}
}

type cancelDialog struct {
	model *model
	row   *row
}

func (m *model) beginCancel(r *row) {
	if r.cancellable() {
		m.dialog = &cancelDialog{model: m, row: r}
	} else {
		m.say(note{display.Yellow, "Only an assignment that has not finished can be cancelled"})
	}
}

func (d *cancelDialog) input(key string, _ tea.Msg) (bool, tea.Cmd) {
	if key != "y" {
		return true, nil
	}
	return true, d.model.write("Cancelled "+d.row.name, "Not cancelled", func(ctx context.Context, api *connect.Client) error {
		// The UID spares a later Assignment of the same name.
		patch := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"cancel":true}}`, d.row.object.GetUID())
		return api.Patch(ctx, d.row.assignment().DeepCopy(), client.RawPatch(types.MergePatchType, patch))
	})
}

func (d *cancelDialog) lapsed(rows []*row) string {
	if i := slices.IndexFunc(rows, d.row.is); i >= 0 && rows[i].cancellable() {
		return ""
	}
	return "It has ended by itself."
}

func (d *cancelDialog) title() string { return "Cancel " + d.row.name + "?" }

func (d *cancelDialog) lines(width, height int) []string {
	effect := wrap("Its prompt is withdrawn, or its turn interrupted. The agent keeps running.", width, " ")
	prompt := wrap(display.Text(d.row.assignment().Spec.Prompt), width, " > ")
	return slices.Concat(effect, []string{""}, abridge(prompt, height-len(effect)-1))
}

func (*cancelDialog) keys() []binding {
	return []binding{{"y", "cancel it"}, {"any other key", "back"}}
}

// lapsedDialog stands where a dialog was, until the user has seen that it is gone.
type lapsedDialog struct{ heading, why string }

func (*lapsedDialog) input(key string, _ tea.Msg) (bool, tea.Cmd) {
	return key == "esc" || key == "enter", nil
}
func (*lapsedDialog) lapsed([]*row) string          { return "" }
func (d *lapsedDialog) title() string               { return d.heading }
func (d *lapsedDialog) lines(width, _ int) []string { return wrap(d.why, width, " ") }
func (*lapsedDialog) keys() []binding               { return []binding{{"esc", "back"}} }
