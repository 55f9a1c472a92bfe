package model

import (
	"encoding/json"
	"strings"
	"time"
)

type responsesInput []struct {
	Type    string        `json:"type"`
	Role    string        `json:"role"`
	Content content       `json:"content"`
	Output  content       `json:"output"`
	Tools   []declaration `json:"tools"`
}

func parseResponses(body []byte, _ string) (*conversation, error) {
	var request struct {
		Model        string          `json:"model"`
		Stream       bool            `json:"stream"`
		Instructions string          `json:"instructions"`
		CacheKey     string          `json:"prompt_cache_key"`
		Input        json.RawMessage `json:"input"`
		Tools        []declaration   `json:"tools"`
		Text         outputFormat    `json:"text"`
		Reasoning    outputFormat    `json:"reasoning"`
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	c := &conversation{
		model: request.Model, effort: request.Reasoning.Effort, stream: request.Stream, system: request.Instructions,
		session: request.CacheKey, format: request.Text.Format.Schema,
	}
	c.offer(request.Tools, "")
	var text string
	if json.Unmarshal(request.Input, &text) == nil {
		c.add(user, text)
		return c, nil
	}
	var input responsesInput
	if err := json.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	for _, in := range input {
		c.offer(in.Tools, "") // Codex gives its newer models their tools as input.
		switch {
		case strings.HasSuffix(in.Type, "_output"):
			c.add(toolResult, in.Output.text())
		case strings.HasSuffix(in.Type, "_call"):
			c.add(assistant, "")
		case in.Type == "agent_message": // A Codex subagent's task.
			c.add(user, in.Content.text())
		case in.Role != "":
			c.addMessage(in.Role, in.Content)
		}
	}
	return c, nil
}

type responsesBody struct {
	ID      string          `json:"id"`
	Object  string          `json:"object"`
	Created int64           `json:"created_at"`
	Model   string          `json:"model"`
	Status  string          `json:"status"`
	Output  []responsesItem `json:"output"`
	Usage   usage           `json:"usage,omitzero"`
}

type responsesItem struct {
	ID        string          `json:"id"`
	Type      string          `json:"type"`
	Status    string          `json:"status"`
	Role      string          `json:"role,omitempty"`
	Content   []responsesPart `json:"content,omitzero"`
	CallID    string          `json:"call_id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Namespace string          `json:"namespace,omitempty"`
	Arguments *string         `json:"arguments,omitempty"`
	Input     string          `json:"input,omitempty"`
}

type responsesPart struct {
	Type        string   `json:"type"`
	Text        string   `json:"text"`
	Annotations []string `json:"annotations"`
}

type responsesEvent struct {
	Type         string        `json:"type"`
	Response     responsesBody `json:"response,omitzero"`
	OutputIndex  int           `json:"output_index"`
	ContentIndex int           `json:"content_index"`
	ItemID       string        `json:"item_id,omitempty"`
	Item         responsesItem `json:"item,omitzero"`
	Part         responsesPart `json:"part,omitzero"`
	Delta        string        `json:"delta,omitempty"`
	Text         string        `json:"text,omitempty"`
}

func (e responsesEvent) sendTo(out *response) {
	out.send(e.Type, encode(e))
}

func answerResponses(out *response, a *answer) {
	body := responsesBody{
		ID: out.newID("resp"), Object: "response", Created: time.Now().Unix(), Model: out.model,
		Status: "in_progress", Output: []responsesItem{},
	}
	m := responsesItem{ID: out.newID("msg"), Type: "message", Role: "assistant", Status: "in_progress", Content: []responsesPart{}}
	p := responsesPart{Type: "output_text", Annotations: []string{}}
	responsesEvent{Type: "response.created", Response: body}.sendTo(out)
	responsesEvent{Type: "response.output_item.added", Item: m}.sendTo(out)
	responsesEvent{Type: "response.content_part.added", ItemID: m.ID, Part: p}.sendTo(out)
	text, stayed := a.speak(out.ctx, func(piece string) {
		responsesEvent{Type: "response.output_text.delta", ItemID: m.ID, Delta: piece}.sendTo(out)
	})
	if !stayed {
		return
	}
	p.Text = text
	m.Status, m.Content = "completed", []responsesPart{p}
	responsesEvent{Type: "response.output_text.done", ItemID: m.ID, Text: text}.sendTo(out)
	responsesEvent{Type: "response.output_item.done", Item: m}.sendTo(out)
	body.Status, body.Output, body.Usage = "completed", []responsesItem{m}, usage{Input: 100, Output: 10, Total: 110}
	if a.call != nil {
		body.Output = append(body.Output, sendResponsesCall(out, a.call))
	}
	responsesEvent{Type: "response.completed", Response: body}.sendTo(out)
	out.whole(encode(body))
}

func sendResponsesCall(out *response, c *call) responsesItem {
	use := responsesItem{
		ID: out.newID("fc"), Type: "custom_tool_call", Status: "completed", CallID: out.newID("call"),
		Name: c.name, Namespace: c.namespace, Input: c.script,
	}
	if c.script == "" {
		use.Type, use.Arguments = "function_call", new("")
		responsesEvent{Type: "response.output_item.added", OutputIndex: 1, Item: use}.sendTo(out)
		use.Arguments = new(string(c.args))
		responsesEvent{Type: "response.function_call_arguments.delta", OutputIndex: 1, ItemID: use.ID, Delta: *use.Arguments}.sendTo(out)
	}
	responsesEvent{Type: "response.output_item.done", OutputIndex: 1, Item: use}.sendTo(out)
	return use
}
