package model

import "encoding/json"

type message struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
}

type outputFormat struct {
	Effort string `json:"effort"`
	Format struct {
		Schema *schema `json:"schema"`
	} `json:"format"`
}

func parseAnthropic(body []byte, _ string) (*conversation, error) {
	var request struct {
		Model    string        `json:"model"`
		Stream   bool          `json:"stream"`
		System   content       `json:"system"`
		Messages []message     `json:"messages"`
		Tools    []declaration `json:"tools"`
		Output   outputFormat  `json:"output_config"`
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	c := &conversation{model: request.Model, stream: request.Stream, system: request.System.text(), format: request.Output.Format.Schema}
	c.effort = request.Output.Effort
	c.offer(request.Tools, "")
	for _, m := range request.Messages {
		c.addMessage(m.Role, m.Content)
	}
	return c, nil
}

type usage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
	Total  int `json:"total_tokens,omitempty"`
}

type anthropicMessage struct {
	ID         string           `json:"id"`
	Type       string           `json:"type"`
	Role       string           `json:"role"`
	Model      string           `json:"model"`
	Content    []anthropicBlock `json:"content"`
	StopReason *string          `json:"stop_reason"`
	Usage      usage            `json:"usage"`
}

// anthropicBlock is a content block, or a change to one or to the message.
type anthropicBlock struct {
	Type        string          `json:"type,omitempty"`
	Text        *string         `json:"text,omitempty"`
	ID          string          `json:"id,omitempty"`
	Name        string          `json:"name,omitempty"`
	Input       json.RawMessage `json:"input,omitempty"`
	PartialJSON string          `json:"partial_json,omitempty"`
	StopReason  string          `json:"stop_reason,omitempty"`
}

type anthropicEvent struct {
	Type    string           `json:"type"`
	Message anthropicMessage `json:"message,omitzero"`
	Index   *int             `json:"index,omitempty"`
	Block   anthropicBlock   `json:"content_block,omitzero"`
	Delta   anthropicBlock   `json:"delta,omitzero"`
	Usage   usage            `json:"usage,omitzero"`
}

func answerAnthropic(out *response, a *answer) {
	send := func(e anthropicEvent) { out.send(e.Type, encode(e)) }
	m := anthropicMessage{
		ID: out.newID("msg"), Type: "message", Role: "assistant", Model: out.model,
		Content: []anthropicBlock{}, Usage: usage{Input: 100, Output: 10},
	}
	send(anthropicEvent{Type: "message_start", Message: m})
	send(anthropicEvent{Type: "content_block_start", Index: new(0), Block: anthropicBlock{Type: "text", Text: new("")}})
	text, stayed := a.speak(out.ctx, func(piece string) {
		send(anthropicEvent{Type: "content_block_delta", Index: new(0), Delta: anthropicBlock{Type: "text_delta", Text: &piece}})
	})
	if !stayed {
		return
	}
	send(anthropicEvent{Type: "content_block_stop", Index: new(0)})
	m.Content, m.StopReason = append(m.Content, anthropicBlock{Type: "text", Text: &text}), new("end_turn")
	if a.call != nil {
		use := anthropicBlock{Type: "tool_use", ID: out.newID("toolu"), Name: a.call.name, Input: json.RawMessage(`{}`)}
		send(anthropicEvent{Type: "content_block_start", Index: new(1), Block: use})
		send(anthropicEvent{Type: "content_block_delta", Index: new(1), Delta: anthropicBlock{Type: "input_json_delta", PartialJSON: string(a.call.args)}})
		send(anthropicEvent{Type: "content_block_stop", Index: new(1)})
		use.Input = a.call.args
		m.Content, m.StopReason = append(m.Content, use), new("tool_use")
	}
	send(anthropicEvent{Type: "message_delta", Delta: anthropicBlock{StopReason: *m.StopReason}, Usage: m.Usage})
	send(anthropicEvent{Type: "message_stop"})
	out.whole(encode(m))
}
