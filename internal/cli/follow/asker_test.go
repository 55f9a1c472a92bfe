package follow

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/api/v1alpha1"
)

var _ = Describe("A typed answer", func() {
	question := func(acceptsText bool) *v1alpha1.Question {
		return &v1alpha1.Question{ID: "q", Options: []string{"Yes", "Yes, always", "No"}, AcceptsText: acceptsText}
	}

	DescribeTable("is taken",
		func(line string, want v1alpha1.Answer) {
			want.Question = "q"
			Expect(interpret(question(true), line)).To(Equal(want))
		},
		Entry("by number", " 2\n", v1alpha1.Answer{Option: "Yes, always"}),
		Entry("by label", "yes\n", v1alpha1.Answer{Option: "Yes"}),
		Entry("by the start of a label", "n\n", v1alpha1.Answer{Option: "No"}),
		Entry("as text", "Only in staging\n", v1alpha1.Answer{Text: "Only in staging"}),
	)

	DescribeTable("is refused",
		func(line, cause string) {
			Expect(interpret(question(false), line)).Error().To(MatchError(ContainSubstring(cause)))
		},
		Entry("when empty", "\n", "a number from 1 to 3"),
		Entry("when out of range", "4\n", "a number from 1 to 3"),
		Entry("when it fits two labels", "y\n", "more than one"),
		Entry("when it fits none", "maybe\n", "not one of the options"),
	)
})
