package claude

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/protocol/dialogue"
)

const (
	canUseTool   = "can_use_tool"
	questionTool = "AskUserQuestion"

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

func (c *client) Answer(choice evidence.Choice) []json.RawMessage {
	option, text := choice.First(), choice.Text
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
