package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/cli/display"
	"github.com/paneward/paneward/internal/cli/textfile"
)

// readPrompt takes the prompt from the argument, else the file, else piped standard input.
func readPrompt(args []string, file string, stdin io.Reader) (string, error) {
	_, interactive := display.Terminal(stdin)
	switch {
	case len(args) > 1:
		return "", usagef("the prompt must be one argument: put it in quotes")
	case len(args) == 1 && file != "":
		return "", usagef("give the prompt as an argument or with -f, not both")
	case len(args) == 1 && args[0] != textfile.Stdin:
		return args[0], checkPrompt(args[0])
	case len(args) == 0 && file == "" && interactive:
		return "", usagef("no prompt: give one as an argument, with -f FILE or on standard input")
	case file == "":
		file = textfile.Stdin
	}
	prompt, err := textfile.Load(file, stdin, v1alpha1.MaxPromptBytes)
	if err != nil {
		return "", fmt.Errorf("cannot read the prompt from %w", err)
	}
	if err := checkPrompt(prompt); err != nil {
		return "", fmt.Errorf("%s: %w", textfile.Name(file), err)
	}
	return prompt, nil
}

// checkPrompt refuses what the API would, before a server is started for it.
func checkPrompt(prompt string) error {
	switch {
	case strings.TrimSpace(prompt) == "":
		return errors.New("the prompt is empty")
	case len(prompt) > v1alpha1.MaxPromptBytes:
		return fmt.Errorf("the prompt is larger than the limit of %d KiB", v1alpha1.MaxPromptBytes>>10)
	case !utf8.ValidString(prompt):
		return errors.New("the prompt is not valid UTF-8")
	}
	for i, r := range prompt {
		if unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r) {
			return fmt.Errorf("line %d of the prompt holds the control character %U: only tabs and line ends are allowed",
				strings.Count(prompt[:i], "\n")+1, r)
		}
	}
	return nil
}
