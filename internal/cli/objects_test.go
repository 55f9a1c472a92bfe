package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

const terminalManifest = `apiVersion: paneward.dev/v1alpha1
kind: AgentTerminal
metadata: {name: helper, labels: {team: web}}
spec: {provider: demo}
`

func assignmentManifest(name, terminal string) string {
	return "apiVersion: paneward.dev/v1alpha1\nkind: Assignment\nmetadata: {name: " + name + "}\n" +
		"spec: {prompt: hello, terminalRef: {name: " + terminal + "}}\n"
}

var _ = Describe("Objects", func() {
	var u *user
	BeforeEach(func() { u = newGuest() })

	It("are applied, listed and deleted", func() {
		both := "---\n" + terminalManifest + "---\n---\n" + assignmentManifest("job", "helper")
		file := u.write("both.yaml", "\ufeff"+strings.ReplaceAll(both, "\n", "\r\n"))
		Expect(u.succeed("apply", "-f", file)).To(Equal("agentterminal.paneward.dev/helper created\nassignment.paneward.dev/job created\n"))
		Expect(u.succeed("follow", "job")).To(ContainSubstring("hello"))
		Expect(stdoutOf(u.pipe(strings.Replace(both, "web", "api", 1), "apply", "-f", "-"))).
			To(Equal("agentterminal.paneward.dev/helper configured\nassignment.paneward.dev/job unchanged\n"))

		Expect(u.succeed("get")).To(MatchRegexp(`^NAME +PROVIDER.*\nagentterminal\S+/helper +demo .*\n\nNAME +PHASE.*\nassignment\S+/job +Succeeded .*\n$`))
		Expect(u.succeed("get", "terminals", "-A", "-o", "wide")).To(MatchRegexp(`^NAMESPACE .* NODE .*\ndefault +helper .* local `))
		Expect(u.succeed("get", "-l", "team=api", "-o", "name")).To(Equal("agentterminal.paneward.dev/helper\n"))
		Expect(u.succeed("get", "asg", "job", "-o", "yaml")).To(And(ContainSubstring("\nkind: Assignment\n"), Not(ContainSubstring("managedFields"))))
		Expect(u.succeed("get", "asg", "-o", "json")).To(ContainSubstring(`"kind": "List"`))
		Eventually(u.succeed).WithArguments("__complete", "top", "-n", "").Should(ContainSubstring("default\n"))
		Eventually(u.succeed).WithArguments("__complete", "attach", "").Should(HavePrefix("helper\n"))
		Eventually(u.succeed).WithArguments("__complete", "attach", "asg/").Should(HavePrefix("asg/job\n"))

		Expect(u.succeed("delete", "-f", file)).To(ContainSubstring("assignment.paneward.dev/job deleted"))
		Expect(stderrOf(u.start("get"), 0)).To(Equal("No resources found in default namespace.\n"))
		Expect(u.fail("delete", "asg", "job")).To(ContainSubstring("not found"))
		Expect(u.succeed("delete", "asg", "job", "--ignore-not-found")).To(BeEmpty())
	})

	It("are refused by field, and the good ones still applied", func() {
		misspelled := strings.Replace(assignmentManifest("a", "none"), "terminalRef", "terminalRfe", 1)
		empty := strings.Replace(assignmentManifest("b", "none"), "hello", `" "`, 1)
		Expect(stderrOf(u.pipe(misspelled+"---\n"+empty+"---\n"+assignmentManifest("c", "none"), "apply", "-f", "-"), 1)).
			To(MatchRegexp(`^error: .*/a: spec.terminalRfe: .*\nerror: .*/b: spec.prompt: .*must not be empty\n$`))
		Expect(u.succeed("get", "asg", "-o", "name")).To(Equal("assignment.paneward.dev/c\n"))
	})

	It("are watched, and cancelled", func() {
		stdoutOf(u.pipe(assignmentManifest("waiting", "none"), "apply", "-f", "-"))
		all, one := u.start("get", "--watch"), u.start("get", "asg", "waiting", "--watch", "-o", `jsonpath={.status.phase}{"\n"}`)
		Eventually(all).Should(gbytes.Say("waiting +Pending"))
		Eventually(one).Should(gbytes.Say("Pending"))
		Expect(u.fail("resolve", "waiting", "--resend")).To(ContainSubstring("nothing to resolve"))

		Expect(u.succeed("cancel", "waiting")).To(Equal("assignment.paneward.dev/waiting cancelled\n"))
		Eventually(all).Should(gbytes.Say("waiting +Cancelled"))
		Eventually(one).Should(gbytes.Say("Cancelled"))
		Expect(u.fail("follow", "waiting")).To(ContainSubstring("was cancelled"))
		Expect(u.succeed("cancel", "waiting")).To(ContainSubstring("already Cancelled"))
	})

	It("never put a control character on the terminal", func() {
		stdoutOf(u.pipe(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"\u001b[2J\u009b","b":"a\u202eb"}}`, "apply", "-f", "-"))
		for _, format := range []string{"json", "yaml", "jsonpath={.data.k}"} {
			Expect(u.succeed("get", "configmap", "a", "-o", format)).To(And(ContainSubstring("[2J"), Not(MatchRegexp(`[\x1b\x{9b}\x{202e}]`))))
		}
		Expect(u.succeed("get", "configmap", "a", "-o", "yaml")).To(ContainSubstring(`b: "a\u202eb"`))
	})
})
