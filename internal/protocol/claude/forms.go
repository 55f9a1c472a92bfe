package claude

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/protocol/dialogue"
)

const (
	// maxForm bounds the input of the question tool, which is kept until it goes back with the answers.
	maxForm = 64 << 10
	// maxFormQuestions is several times what the tool's schema allows.
	maxFormQuestions = 16
)

func formOf(input gjson.Result) ask {
	if len(input.Raw) > maxForm || !input.IsObject() || !input.Get("questions").IsArray() || input.Get("questions.#").Int() > maxFormQuestions {
		return ask{}
	}
	asked := ask{form: strings.Clone(input.Raw)}
	for _, item := range input.Get("questions").Array() {
		question := evidence.Question{Kind: v1alpha1.QuestionQuestion}
		lines := []string{item.Get("question").Str}
		if item.Get("multiSelect").Bool() {
			lines = append(lines, "To choose several, answer with text: their labels, with commas between.")
		}
		options := item.Get("options").Array()
		for _, option := range options[:min(len(options), dialogue.MaxOptions-1)] {
			label := dialogue.Label(option.Get("label").Str)
			question.Options = append(question.Options, evidence.Option{Label: label})
			if description := option.Get("description").Str; description != "" {
				lines = append(lines, label+": "+description)
			}
		}
		question.Options = append(question.Options, evidence.Option{Label: optionOther, TakesText: true})
		question.Text = dialogue.Shorten(strings.Join(lines, "\n"), dialogue.MaxText)
		asked.questions = append(asked.questions, question)
	}
	return asked
}

// keptAnswer is an answer to a form that has more questions to come. It waits in the journal.
type keptAnswer struct {
	ID     string `json:"request_id"`
	Answer string `json:"answer"`
}

func keepAlive(kept *keptAnswer) json.RawMessage {
	return dialogue.Encode(struct {
		Type string      `json:"type"`
		Kept *keptAnswer `json:"paneward,omitempty"`
	}{typeKeepAlive, kept})
}

// fill answers the form's next question.
func (a ask) fill(answer string) json.RawMessage {
	if len(a.answers)+1 < len(a.questions) {
		return keepAlive(&keptAnswer{a.id, answer})
	}
	given, answers := slices.Concat(a.answers, []string{answer}), map[string]string{}
	for i, item := range gjson.Get(a.form, "questions").Array() {
		answers[item.Get("question").Str] = given[i]
	}
	input := map[string]json.RawMessage{}
	for name, value := range gjson.Parse(a.form).ForEach {
		input[name.Str] = json.RawMessage(value.Raw)
	}
	input["answers"] = dialogue.Encode(answers)
	return respond(a.id, &decision{Behavior: "allow", Input: dialogue.Encode(input)}, "")
}

func (c *client) sentAnswer(kept gjson.Result) {
	index := c.findAsk(kept.Get("request_id").Str)
	if index < 0 || len(c.asks[index].answers)+1 >= len(c.asks[index].questions) {
		return
	}
	asked, answer := &c.asks[index], dialogue.Clip(kept.Get("answer").Str, maxForm)
	asked.answers = slices.Concat(asked.answers, []string{answer})
	c.say(evidence.Entry{Kind: evidence.EntryAnswer, Text: answer}, dialogue.Asking(asked.question(), asked.agent != ""))
}
