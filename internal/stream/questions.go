package stream

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/dialogue"
	"github.com/paneward/paneward/internal/evidence"
)

const (
	canUseTool   = "can_use_tool"
	questionTool = "AskUserQuestion"
	// maxForm bounds the input of the question tool, which is kept until it goes back with the answers.
	maxForm = 64 << 10
	// maxFormQuestions is several times what the tool's schema allows.
	maxFormQuestions = 16
	// maxGrants bounds the rules that one answer may add.
	maxGrants = 16

	optionYes   = "Yes"
	optionNo    = "No"
	optionOther = "Other"
)

// ask is a request that waits for a person: one permission, or a form of questions.
type ask struct {
	id string
	// agent is the subagent that asks, or empty for the lead.
	agent     string
	questions []evidence.Question
	// grants are what the second of a permission's three options allows from now on.
	grants []grant
	// form is the question tool's input, and answers are those given so far.
	form    string
	answers []string
}

// grant is a change to the CLI's permissions.
type grant struct {
	Type        string      `json:"type"`
	Rules       []grantRule `json:"rules,omitempty"`
	Behavior    string      `json:"behavior,omitempty"`
	Mode        string      `json:"mode,omitempty"`
	Destination string      `json:"destination"`
}

type grantRule struct {
	Tool    string `json:"toolName"`
	Content string `json:"ruleContent,omitempty"`
}

// decision answers can_use_tool.
type decision struct {
	Behavior string          `json:"behavior"`
	Message  string          `json:"message,omitempty"`
	Input    json.RawMessage `json:"updatedInput,omitempty"`
	Grants   []grant         `json:"updatedPermissions,omitempty"`
}

// refusal is a reply that needs no person.
type refusal struct {
	id    string
	frame json.RawMessage
}

func (a ask) question() evidence.Question {
	question := a.questions[len(a.answers)]
	question.Options = slices.Clone(question.Options)
	return question
}

func (a ask) key() string { return evidence.Digest(a.id, strconv.Itoa(len(a.answers))) }

func (c *client) findAsk(id string) int {
	return slices.IndexFunc(c.asks, func(a ask) bool { return a.id == id })
}

func (c *client) requested(frame gjson.Result) {
	id, request := dialogue.ID(frame.Get("request_id")), frame.Get("request")
	subtype := request.Get("subtype").Str
	switch {
	case id == "":
		c.news.Skipped = true
		return
	case c.findAsk(id) >= 0:
		return
	case subtype != canUseTool:
		c.refuse(id, subtype, "Unsupported control request: "+dialogue.Word(subtype))
		return
	}
	asked := permissionOf(request)
	if request.Get("tool_name").Str == questionTool {
		asked = formOf(request.Get("input"))
	}
	asked.id, asked.agent = id, dialogue.ID(request.Get("agent_id"))
	switch {
	case len(asked.questions) == 0:
		c.refuse(id, subtype, "The questions are missing, or too long to show to a person.")
	case len(c.asks) == dialogue.MaxQuestions:
		c.refuse(id, subtype, "Too many requests are waiting for a person.")
	default:
		c.asks = append(c.asks, asked)
		c.say(dialogue.Asking(asked.question(), asked.agent != ""))
	}
}

func permissionOf(request gjson.Result) ask {
	tool, input := request.Get("tool_name").Str, request.Get("input")
	lines := []string{"Allow " + callOf(tool, input)}
	// No argument of a tool that is not the CLI's own can be taken to stand for the rest.
	if strings.HasPrefix(tool, "mcp__") {
		lines[0] = "Allow " + tool + ": " + input.Raw
	}
	for _, field := range []string{"description", "decision_reason"} {
		if line := request.Get(field).Str; line != "" && !strings.Contains(lines[0], line) {
			lines = append(lines, line)
		}
	}
	question := evidence.Question{
		Kind: v1alpha1.QuestionPermission, Text: dialogue.Shorten(strings.Join(lines, "\n"), dialogue.MaxText),
		Options: []evidence.Option{{Label: optionYes}},
	}
	grants, words := grantsOf(request)
	if len(grants) > 0 {
		question.Options = append(question.Options, evidence.Option{Label: dialogue.Label("Yes, and for this session " + words)})
	}
	question.Options = append(question.Options, evidence.Option{Label: optionNo, TakesText: true})
	return ask{questions: []evidence.Question{question}, grants: grants}
}

// grantsOf picks the narrowest of the CLI's suggestions, and confines it to this run so that no settings file is written.
func grantsOf(request gjson.Result) (grants []grant, words string) {
	if request.Get("suppress_always_allow_rule").Bool() {
		return nil, ""
	}
	suggestions := request.Get("permission_suggestions")
	allow := grant{Type: "addRules", Behavior: "allow", Destination: "session"}
	var names []string
	for _, suggestion := range suggestions.Array() {
		if suggestion.Get("type").Str != allow.Type || suggestion.Get("behavior").Str != allow.Behavior {
			continue
		}
		for _, suggested := range suggestion.Get("rules").Array() {
			if len(suggested.Raw) > dialogue.MaxText || len(names) == maxGrants {
				return nil, ""
			}
			rule := grantRule{strings.Clone(suggested.Get("toolName").Str), strings.Clone(suggested.Get("ruleContent").Str)}
			allow.Rules, names = append(allow.Rules, rule), append(names, strings.TrimSpace(rule.Tool+" "+rule.Content))
		}
	}
	switch {
	case len(names) > 0:
		return []grant{allow}, "allow " + strings.Join(names, ", ")
	case suggestions.Get(`#(mode=="acceptEdits")`).Exists():
		return []grant{{Type: "setMode", Mode: "acceptEdits", Destination: "session"}}, "accept edits"
	default:
		return nil, ""
	}
}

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

func (c *client) Answer(option int, text string) []json.RawMessage {
	if len(c.asks) == 0 {
		return []json.RawMessage{keepAlive(nil)}
	}
	asked := c.asks[0]
	options := asked.question().Options
	// The last option is the refusal, or the free text.
	if option < 0 || option >= len(options) {
		option = len(options) - 1
	}
	if asked.form != "" {
		return []json.RawMessage{asked.fill(cmp.Or(text, options[option].Label))}
	}
	verdict := decision{Behavior: "allow"}
	switch {
	case options[option].TakesText:
		verdict = decision{Behavior: "deny", Message: cmp.Or(text, "The user refused this tool call.")}
	case option > 0:
		verdict.Grants = asked.grants
	}
	return []json.RawMessage{respond(asked.id, &verdict, "")}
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

// respond makes a reply that has either a decision or an error.
func respond(id string, verdict *decision, failure string) json.RawMessage {
	type response struct {
		Subtype  string    `json:"subtype"`
		ID       string    `json:"request_id"`
		Response *decision `json:"response,omitempty"`
		Error    string    `json:"error,omitempty"`
	}
	body := response{"success", id, verdict, failure}
	if verdict == nil {
		body.Subtype = "error"
	}
	return dialogue.Encode(struct {
		Type     string   `json:"type"`
		Response response `json:"response"`
	}{typeResponse, body})
}

func (c *client) refuse(id, subtype, why string) {
	if id == "" || len(c.refusals) == dialogue.MaxReplies {
		return
	}
	frame := respond(id, nil, why)
	if subtype == canUseTool {
		frame = respond(id, &decision{Behavior: "deny", Message: why}, "")
	}
	c.refusals = append(c.refusals, refusal{id, frame})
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

func (c *client) sentResponse(response gjson.Result) {
	id := response.Get("request_id").Str
	if index := c.findAsk(id); index >= 0 {
		c.say(evidence.Entry{Kind: evidence.EntryAnswer, Text: c.asks[index].answerIn(response.Get("response"))})
	}
	c.settle(id)
}

// answerIn words a decision as the person gave it.
func (a ask) answerIn(verdict gjson.Result) string {
	switch {
	case verdict.Get("behavior").Str != "allow":
		return optionNo + ": " + verdict.Get("message").Str
	case a.form != "":
		questions := gjson.Get(a.form, "questions").Array()
		return verdict.Get("updatedInput.answers").Map()[questions[len(questions)-1].Get("question").Str].Str
	case verdict.Get("updatedPermissions").Exists():
		return a.questions[0].Options[1].Label
	default:
		return optionYes
	}
}

// settle forgets a request that was answered or withdrawn.
func (c *client) settle(id string) {
	c.asks = slices.DeleteFunc(c.asks, func(a ask) bool { return a.id == id })
	c.refusals = slices.DeleteFunc(c.refusals, func(r refusal) bool { return r.id == id })
}

// withdrawAsksOfTurn keeps only the requests of subagents that outlive the turn.
func (c *client) withdrawAsksOfTurn() {
	c.asks = slices.DeleteFunc(c.asks, func(a ask) bool { return !c.outlivesTurn(a.agent) })
}
