// Package payload reads and trims the JSON that a CLI hands to its hooks. The hook
// command and the provider's rules share it, so both mean the same by a field.
package payload

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Text returns a field as text, with the items of a list on lines of their own.
// A missing field is empty.
func Text(body gjson.Result, path string) string {
	if path == "" {
		return ""
	}
	value := body.Get(path)
	if !value.IsArray() {
		return value.String()
	}
	var lines []string
	for _, item := range value.Array() {
		lines = append(lines, item.String())
	}
	return strings.Join(lines, "\n")
}

// Test is a test of one field.
type Test struct {
	Field string `json:"field"`
	// Matches is nil if any text but the empty one passes.
	Matches *regexp.Regexp `json:"matches,omitempty"`
}

func (t Test) passes(body gjson.Result) bool {
	text := Text(body, t.Field)
	if t.Matches == nil {
		return text != ""
	}
	return t.Matches.MatchString(text)
}

// Tests is a list of tests.
type Tests []Test

// All reports whether every test passes.
func (tests Tests) All(body gjson.Result) bool {
	return !slices.ContainsFunc(tests, func(t Test) bool { return !t.passes(body) })
}

// Any reports whether some test passes.
func (tests Tests) Any(body gjson.Result) bool {
	return slices.ContainsFunc(tests, func(t Test) bool { return t.passes(body) })
}

// Fields lists the fields that the tests read.
func (tests Tests) Fields() []string {
	fields := make([]string, len(tests))
	for i, t := range tests {
		fields[i] = t.Field
	}
	return fields
}
