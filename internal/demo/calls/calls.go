// Package calls is the script of the word MOCK:calls, which both the demo agent and the scripted model follow:
// tool calls in a row, each of which can use what the one before returned.
package calls

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
)

// Step is one call. Set one of Tool, Shell, Ask and Gate.
type Step struct {
	// Tool is an MCP tool's name, without its server's.
	Tool string `json:"tool,omitempty"`
	// Args are its arguments. In a string, {{PATTERN}} stands for what that regular expression, or its
	// first group, matches in the last result. Before the first result it looks in the prompt.
	Args map[string]json.RawMessage `json:"args,omitempty"`
	// While repeats the call as long as its result holds this text.
	While string `json:"while,omitempty"`

	// Shell is a command for the agent's shell tool.
	Shell string `json:"shell,omitempty"`
	// Ask calls the CLI's question tool. Only the scripted model follows it.
	Ask bool `json:"ask,omitempty"`
	// Gate waits for the gate of that name.
	Gate string `json:"gate,omitempty"`
}

// Tool returns the Step that calls a tool, given its arguments as the names and values of a JSON object.
func Tool(name string, pairs ...any) Step {
	step := Step{Tool: name, Args: map[string]json.RawMessage{}}
	for i := 0; i+1 < len(pairs); i += 2 {
		step.Args[fmt.Sprint(pairs[i])] = encode(pairs[i+1])
	}
	return step
}

// Word returns the script word. The prompts that it passes on are encoded, so their own words count only where they arrive.
func Word(steps ...Step) string {
	return "MOCK:calls:" + base64.RawURLEncoding.EncodeToString(encode(steps))
}

// Parse reads the argument of a script word.
func Parse(argument string) ([]Step, error) {
	var steps []Step
	decoded, err := base64.RawURLEncoding.DecodeString(argument)
	if err == nil {
		err = json.Unmarshal(decoded, &steps)
	}
	if err != nil {
		return nil, fmt.Errorf("the steps are not a JSON list in base64url: %w", err)
	}
	return steps, nil
}

// Arguments returns Args, with each pattern replaced by what it finds in last.
func (s *Step) Arguments(last string) map[string]json.RawMessage {
	placeholder := regexp.MustCompile(`\{\{.+?\}\}`)
	arguments := map[string]json.RawMessage{}
	for name, value := range s.Args {
		var text string
		if json.Unmarshal(value, &text) == nil {
			value = encode(placeholder.ReplaceAllStringFunc(text, func(found string) string { return find(found[2:len(found)-2], last) }))
		}
		arguments[name] = value
	}
	return arguments
}

func find(pattern, text string) string {
	if compiled, err := regexp.Compile(pattern); err == nil {
		if match := compiled.FindStringSubmatch(text); match != nil {
			return match[min(1, len(match)-1)]
		}
	}
	return ""
}

func encode[T any](value T) json.RawMessage {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
