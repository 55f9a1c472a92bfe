package provider

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"al.essio.dev/pkg/shellescape"
	"github.com/tidwall/jsonc"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/paneward/paneward/api/v1alpha1"
)

// wordBreak parts the arguments that one template renders. No argument can hold it.
const wordBreak = "\x00"

// facts are what a template can read.
type facts struct {
	Transport                            v1alpha1.Transport
	Model, Effort, Instructions, Session string
	Permissions                          v1alpha1.Permissions
	TrustWorkspace                       bool
	MCPServers                           []mcpServer
	// WorkingDir is the agent's HOME if the terminal names none.
	WorkingDir, FilesDir string
	// Command is the terminal's own command, and empty if it runs the provider's.
	Command []string
	// Shim is the argv that runs the shim's own subcommands.
	Shim []string
	// Hooks is empty if the provider has none, and on a structured transport.
	Hooks []hookCall
	// HookCommand is for a CLI that takes one shell line for all events, and adds the name itself.
	HookCommand string
	// Env is the terminal's environment, before any part has changed it.
	Env map[string]string
	// Prepared is the output of each prepare step so far.
	Prepared map[string]string
}

// mcpServer is one server of tools. It has either a Command or a URL.
type mcpServer struct{ v1alpha1.MCPServer }

// Own reports Paneward's own server, whose tools run without asking and may take long.
func (s mcpServer) Own() bool { return s.Name == v1alpha1.PanewardMCPServer }

// Program is the first word of Command.
func (s mcpServer) Program() string { return s.Command[0] }

// Args is the rest of Command.
func (s mcpServer) Args() []string { return s.Command[1:] }

// hookCall is how a CLI should report one event.
type hookCall struct {
	Name string
	Argv []string
	// Command is Argv as a line for a shell.
	Command string
}

var functions = template.FuncMap{
	"json":      quoteJSON[string],
	"jsonList":  quoteJSON[[]string],
	"toml":      quoteTOML,
	"shell":     shellescape.Quote,
	"words":     func(words []string) string { return strings.Join(words, wordBreak) },
	"mergeJSON": mergeJSON,
	"snakeCase": snakeCase,
	"sha256":    digest,
}

func (c *compiler) template(path *field.Path, text string) *template.Template {
	parsed, err := template.New(path.String()).Funcs(functions).Option("missingkey=error").Parse(text)
	if err != nil {
		c.invalid(path, err.Error())
	}
	return parsed
}

func (c *compiler) templates(path *field.Path, texts []string) []*template.Template {
	parsed := make([]*template.Template, len(texts))
	for i, text := range texts {
		parsed[i] = c.template(path.Index(i), text)
	}
	return parsed
}

// render's error names the field, since that is the template's name.
func (f *facts) render(t *template.Template) (string, error) {
	var out strings.Builder
	err := t.Execute(&out, f)
	return out.String(), err
}

func (f *facts) renderWords(templates []*template.Template) ([]string, error) {
	var words []string
	for _, t := range templates {
		text, err := f.render(t)
		if err != nil {
			return nil, err
		}
		if text != "" {
			words = append(words, strings.Split(text, wordBreak)...)
		}
	}
	return words, nil
}

func quoteJSON[T any](value T) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(out.String(), "\n"), err
}

// quoteTOML relies on a JSON string being a TOML one, but for DEL.
func quoteTOML(text string) (string, error) {
	quoted, err := quoteJSON(text)
	return strings.ReplaceAll(quoted, "\x7f", `\u007f`), err
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_${2}"))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// mergeJSON lays JSON objects, which may have comments or be blank, over one
// another. Objects are merged, lists are joined, and otherwise the later value wins.
func mergeJSON(documents ...string) (string, error) {
	merged := json.RawMessage("{}")
	for i, document := range documents {
		plain := jsonc.ToJSON([]byte(strings.TrimPrefix(document, byteOrderMark)))
		if strings.TrimSpace(string(plain)) == "" {
			continue
		}
		// The decoder's own error is left out, since it can quote a user's settings.
		var object map[string]json.RawMessage
		if json.Unmarshal(plain, &object) != nil || object == nil {
			return "", fmt.Errorf("argument %d: %w", i+1, errNotAnObject)
		}
		var err error
		if merged, err = mergeValues(merged, plain); err != nil {
			return "", err
		}
	}
	return string(merged), nil
}

var errNotAnObject = errors.New("the settings are not a JSON object")

func mergeValues(under, over json.RawMessage) (json.RawMessage, error) {
	var underList, overList []json.RawMessage
	if json.Unmarshal(under, &underList) == nil && json.Unmarshal(over, &overList) == nil && underList != nil {
		return json.Marshal(append(underList, overList...))
	}
	var underObject, overObject map[string]json.RawMessage
	if json.Unmarshal(under, &underObject) != nil || json.Unmarshal(over, &overObject) != nil || underObject == nil {
		return over, nil //nolint:nilerr // Values of any other kind are replaced.
	}
	for key, value := range overObject {
		var err error
		if underObject[key], err = mergeValues(underObject[key], value); err != nil {
			return nil, err
		}
	}
	return json.Marshal(underObject)
}
