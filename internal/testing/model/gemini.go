package model

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"
)

func parseGemini(body []byte, urlPath string) (*conversation, error) {
	type turn struct {
		Role  string  `json:"role"`
		Parts content `json:"parts"`
	}
	var request struct {
		System   turn          `json:"systemInstruction"`
		Contents []turn        `json:"contents"`
		Tools    []declaration `json:"tools"`
		Config   struct {
			JSONSchema *schema `json:"responseJsonSchema"`
			Schema     *schema `json:"responseSchema"`
		} `json:"generationConfig"`
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	name, method, _ := strings.Cut(path.Base(urlPath), ":")
	c := &conversation{
		model: name, stream: method == "streamGenerateContent", system: request.System.Parts.text(),
		format: cmp.Or(request.Config.JSONSchema, request.Config.Schema),
	}
	c.offer(request.Tools, "")
	for _, t := range request.Contents {
		c.addMessage(t.Role, t.Parts)
	}
	return c, nil
}

type geminiPart struct {
	Text *string    `json:"text,omitempty"`
	Call geminiCall `json:"functionCall,omitzero"`
}

type geminiCall struct {
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

type geminiCandidate struct {
	Index   int `json:"index"`
	Content struct {
		Role  string       `json:"role"`
		Parts []geminiPart `json:"parts"`
	} `json:"content"`
	Finish string `json:"finishReason,omitempty"`
}

func geminiBody(finish string, parts ...geminiPart) json.RawMessage {
	candidate := geminiCandidate{Finish: finish}
	candidate.Content.Role, candidate.Content.Parts = "model", parts
	return encode(struct {
		Candidates []geminiCandidate `json:"candidates"`
		Usage      json.RawMessage   `json:"usageMetadata"`
	}{[]geminiCandidate{candidate}, json.RawMessage(`{"promptTokenCount":100,"candidatesTokenCount":10,"totalTokenCount":110}`)})
}

func answerGemini(out *response, a *answer) {
	out.write("") // The headers go out before any wait.
	text, stayed := a.speak(out.ctx, func(piece string) { out.send("", geminiBody("", geminiPart{Text: &piece})) })
	if !stayed {
		return
	}
	parts, last := []geminiPart{{Text: &text}}, geminiPart{Text: new("")}
	if a.call != nil {
		last = geminiPart{Call: geminiCall{a.call.name, a.call.args}}
		parts = append(parts, last)
	}
	out.send("", geminiBody("STOP", last))
	out.whole(geminiBody("STOP", parts...))
}
