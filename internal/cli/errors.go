package cli

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"

	"github.com/paneward/paneward/internal/cli/display"
)

// The exit codes. After a signal it is exitSignal plus the signal's number, as in a shell.
const (
	exitFailure = 1
	exitUsage   = 2
	exitSignal  = 128
)

// usageError is a command line that makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// hintedError is an error and the commands that help with it.
type hintedError struct {
	error
	hints []display.Hint
}

// wantArgs accepts from least to most arguments.
func wantArgs(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usagef("missing argument: the form is %q", command.Use)
		case len(args) > most:
			return usagef("unexpected argument %q", args[most])
		}
		return nil
	}
}

// wantSubcommand refuses any argument, since cobra found no subcommand of that name.
func wantSubcommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	command.SuggestionsMinimumDistance = 2
	if near := command.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("unknown command %q: did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return usagef("unknown command %q", args[0])
}

func showHelp(command *cobra.Command, _ []string) error { return command.Help() }

// report prints each cause of err on a line of its own, and returns the exit code.
func (a *app) report(command *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if stop, ok := errors.AsType[signalError](err); ok {
		return exitSignal + int(stop.signal)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		a.console.Say(display.Red, "error: %s (see \"%s --help\")", display.Line(err.Error()), command.CommandPath())
		return exitUsage
	}
	causes := []error{err}
	if several, ok := err.(utilerrors.Aggregate); ok { //nolint:errorlint // A wrapped one would lose the words around it.
		causes = utilerrors.Flatten(several).Errors()
	}
	for _, cause := range causes {
		a.console.Say(display.Red, "error: %s", display.Line(describe(cause)))
	}
	if hinted, ok := errors.AsType[hintedError](err); ok {
		a.console.Suggest(hinted.hints...)
	}
	return exitFailure
}

// describe puts the errors of Kubernetes' libraries in the user's terms.
func describe(err error) string {
	if request, ok := errors.AsType[*url.Error](err); ok {
		if address, invalid := url.Parse(request.URL); invalid == nil {
			return fmt.Sprintf("cannot reach the server at %s: %v; check that it runs, or choose another with --dir or --context",
				address.Host, request.Err)
		}
	}
	if unknown, ok := errors.AsType[*meta.NoKindMatchError](err); ok {
		return fmt.Sprintf("%v: check the spelling, and that its CRD is installed on this server", unknown)
	}
	return err.Error()
}

var (
	patchPreamble = regexp.MustCompile(`^failed to create typed patch object \(.*?\): \.?`)
	// unquoted is how the server refuses a word, such as Yes or 8080, that YAML did not read as text.
	unquoted = regexp.MustCompile(`expected string, got &value\.valueUnstructured\{Value:(true|false|[-+.e0-9]+)\}`)
)

// withoutNoise shortens a refusal to the fields that were wrong.
func withoutNoise(err error) error {
	if preamble := patchPreamble.FindString(err.Error()); preamble != "" {
		return errors.New(unquoted.ReplaceAllString(strings.TrimPrefix(err.Error(), preamble), "is read as $1, and must be text: put it in quotes"))
	}
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsInvalid(err) || refusal.Status().Details == nil {
		return err
	}
	var faults []string
	for _, cause := range refusal.Status().Details.Causes {
		if cause.Field != "<nil>" && cause.Field != "" {
			faults = append(faults, describeFault(cause))
		}
	}
	if len(faults) == 0 {
		return err
	}
	return errors.New(strings.Join(faults, "; "))
}

// describeFault leaves out the middle of a long message, where the server quotes the whole value.
func describeFault(cause metav1.StatusCause) string {
	const head, tail = 60, 240
	message := []rune(cause.Message)
	if len(message) > head+tail {
		return cause.Field + ": " + string(message[:head]) + "…" + string(message[len(message)-tail:])
	}
	return cause.Field + ": " + cause.Message
}
