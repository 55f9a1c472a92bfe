package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A manifest with aliases", func() {
	repeating := func(bytes, times int) string {
		return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ntext: &a " + strings.Repeat("a", bytes) + "\ncopies: [" + strings.Repeat("*a,", times) + "]\n"
	}

	DescribeTable("is refused if they expand hugely", func(text string) {
		u := newGuest()
		for _, line := range []string{"apply -f -", "delete -f -", "explain --screen " + u.write("frame", idleFrame) + " --provider-file -"} {
			Expect(stderrOf(u.pipe(text, strings.Fields(line)...), 1)).To(ContainSubstring("aliases expand to more than the limit of 16 MiB"), line)
		}
	},
		Entry("from one large anchor", repeating(1<<20, 20)),
		Entry("through other aliases", repeating(1<<10, 1)+"b: &b ["+strings.Repeat("*a,", 200)+"]\nc: ["+strings.Repeat("*b,", 200)+"]"),
		Entry("over many documents", strings.Repeat(repeating(1<<16, 64)+"---\n", 5)),
	)

	It("is applied if they do not", func() {
		u := newGuest()
		stdoutOf(u.pipe("{apiVersion: paneward.dev/v1alpha1, kind: Assignment, metadata: {name: &n job}, spec: {prompt: *n, terminalRef: {name: none}}}", "apply", "-f", "-"))
		Expect(u.field("asg/job", ".spec.prompt")()).To(Equal("job"))
	})
})
