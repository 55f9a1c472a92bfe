package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
)

// asWindowsSaves returns the text in UTF-16, with a byte order mark and CRLF.
func asWindowsSaves(text string) string {
	GinkgoHelper()
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	Expect(err).NotTo(HaveOccurred())
	return saved
}

var _ = Describe("Files as people save them", func() {
	const (
		prose   = "修正 тест מבחן 👩‍💻\nand a second line\n"
		oddName = "my 'new' 語 *$(file) (1)"
	)
	var u *user
	BeforeEach(func() { u = newGuest() })

	It("give run the same prompt", func() {
		u.succeed(u.demo("--name", "job", "-f", u.write(oddName, asWindowsSaves(prose)))...)
		Expect(u.field("asg/job", ".spec.prompt")()).To(Equal(prose))
		Expect(u.prompts()).To(HaveExactElements(ContainSubstring(strings.TrimSpace(prose))))
	})

	It("give apply and delete the same objects", func() {
		text := strings.Replace(assignmentManifest("a", "none"), "hello", `"\ufeff\uffff`+strings.ReplaceAll(prose, "\n", `\n`)+`"`, 1)
		file := u.write(oddName, asWindowsSaves(text+"...\n"+assignmentManifest("b", "none")))
		Expect(u.succeed("apply", "-f", file)).To(MatchRegexp(`^\S+/a created\n\S+/b created\n$`))
		Expect(u.field("asg/a", ".spec.prompt")()).To(Equal("\ufeff\uffff" + prose))
		Expect(stdoutOf(u.pipe(asWindowsSaves(u.succeed("get", "asg", "-o", "yaml")), "delete", "-f", "-"))).To(MatchRegexp(`^\S+/a deleted\n\S+/b deleted\n$`))
	})

	It("give explain the same verdict", func() {
		rules := u.succeed("provider", "show", "demo")
		Expect(stdoutOf(u.pipe(asWindowsSaves(idleFrame), "explain", "--screen", "-", "--provider-file", u.write(oddName, asWindowsSaves(rules))))).
			To(Equal(stdoutOf(u.pipe(idleFrame, "explain", "--screen", "-", "--provider", "demo"))))
		Expect(stderrOf(u.pipe(strings.Replace(rules, "composers:", "Composers:", 1), "explain", "--screen", u.write("frame", idleFrame), "--provider-file", "-"), 1)).
			To(ContainSubstring(`unknown field "spec.screen.Composers"`))
		Expect(stderrOf(u.pipe(rules, "explain", "--screen", "-", "--provider-file", "/dev/stdin"), 2)).To(ContainSubstring("only one of"))
	})

	DescribeTable("are refused with the cause", func(stdin, line, cause string) {
		Expect(stderrOf(u.pipe(stdin, strings.Fields(line)...), 1)).To(ContainSubstring(cause))
	},
		Entry("a word that YAML takes for true", strings.Replace(assignmentManifest("a", "none"), "hello", "Yes", 1), "apply -f -",
			"spec.prompt: is read as true, and must be text: put it in quotes"),
		Entry("a frame in UTF-16 with no mark", asWindowsSaves("> a")[2:], "explain --provider demo --screen -", "no byte order mark"),
		Entry("an empty frame", "", "explain --provider demo --screen -", "it is empty"),
		Entry("an endless frame", "", "explain --provider demo --screen /dev/zero", "limit of 4 MiB"),
		Entry("an endless manifest", "", "apply -f /dev/zero", "limit of 64 MiB"),
	)
})
