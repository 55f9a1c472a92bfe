package cli

import (
	"errors"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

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
