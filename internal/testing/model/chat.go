package model

import (
	"encoding/json"
	"time"
)

func parseChat(body []byte, _ string) (*conversation, error) {
	var request struct {
		Model    string        `json:"model"`
		Effort   string        `json:"reasoning_effort"`
		Stream   bool          `json:"stream"`
		CacheKey string        `json:"prompt_cache_key"`
		Messages []message     `json:"messages"`
		Tools    []declaration `json:"tools"`
		Format   struct {
			JSONSchema struct {
				Schema *schema `json:"schema"`
			} `json:"json_schema"`
		} `json:"response_format"`
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	c := &conversation{model: request.Model, stream: request.Stream, session: request.CacheKey, format: request.Format.JSONSchema.Schema}
	c.effort = request.Effort
	c.offer(request.Tools, "")
	for _, m := range request.Messages {
		c.addMessage(m.Role, m.Content)
	}
	return c, nil
}

type chatBody struct {
	ID      string       `json:"id"`
	Object  string       `json:"object"`
	Created int64        `json:"created"`
	Model   string       `json:"model"`
	Choices []chatChoice `json:"choices"`
	Usage   chatUsage    `json:"usage,omitzero"`
}

type chatUsage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
}

type chatChoice struct {
	Index   int          `json:"index"`
	Delta   *chatMessage `json:"delta,omitempty"`
	Message *chatMessage `json:"message,omitempty"`
	Finish  *string      `json:"finish_reason"`
}

type chatMessage struct {
	Role    string     `json:"role,omitempty"`
	Content string     `json:"content,omitempty"`
	Calls   []chatCall `json:"tool_calls,omitempty"`
}

type chatCall struct {
	Index    int          `json:"index"`
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func answerChat(out *response, a *answer) {
	body := chatBody{ID: out.newID("chatcmpl"), Object: "chat.completion.chunk", Created: time.Now().Unix(), Model: out.model}
	send := func(delta chatMessage, finish *string) {
		body.Choices = []chatChoice{{Delta: &delta, Finish: finish}}
		out.send("", encode(body))
	}
	send(chatMessage{Role: "assistant"}, nil)
	text, stayed := a.speak(out.ctx, func(piece string) { send(chatMessage{Content: piece}, nil) })
	if !stayed {
		return
	}
	m, finish := chatMessage{Role: "assistant", Content: text}, "stop"
	if a.call != nil {
		m.Calls = []chatCall{{ID: out.newID("call"), Type: "function", Function: chatFunction{a.call.name, string(a.call.args)}}}
		finish = "tool_calls"
		send(chatMessage{Calls: m.Calls}, nil)
	}
	body.Usage = chatUsage{Prompt: 100, Completion: 10, Total: 110}
	send(chatMessage{}, &finish)
	out.write("data: [DONE]\n\n")
	body.Object, body.Choices = "chat.completion", []chatChoice{{Message: &m, Finish: &finish}}
	out.whole(encode(body))
}
