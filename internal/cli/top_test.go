package cli_test

import (
	"fmt"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/demo/record"
)

var _ = Describe("top", Ordered, func() {
	var u *user
	var w *window
	var modesBefore string
	BeforeAll(func() {
		u = newUser()
		u.up()
		w = u.openWindow()
		w.resize(80, 24)
		modesBefore = w.modes()
		w.enter(`paneward top; echo "exit $?"`)
	})
	find := func(name string) {
		w.press("/")
		w.press("C-u")
		w.enter(name)
		w.await(`❯ . \w+/` + name + `(?s:.*)esc clear`)
	}

	It("says how to begin when there is nothing to show", func() {
		w.await(`(?s)No terminals or assignments yet.*paneward run --provider demo hello.* q quit\n$`)
	})

	It("puts a question first, and previews its screen without attaching", func() {
		u.succeed(u.demo("--name", "early", "hello")...)
		u.succeed(u.demo("-d", "--name", "busy", "翻訳してください、日本語のとても長い文章を、英語に。 MOCK:sleep:never")...)
		u.succeed(u.demo("-d", "--name", "curious", "MOCK:ask")...)
		w.await(`^ paneward default +1 waiting for you · 1 working · 1 done\n +NAME +AGENT +STATUS +AGE +DETAIL\n` +
			`❯ \? asg/curious +demo +WaitingForUser .*Which database.*\n  ● asg/busy .*翻訳して.*…\n  ✓ asg/early .*\n── asg/curious ─+\n` +
			`(?s:.*)2\. SQLite(?s:.*)enter attach  a answer  c cancel.* 1/3\n$`)
		for row := range strings.Lines(w.rows()) {
			Expect(ansi.StringWidth(row)).To(BeNumerically("<=", 80))
		}
		Expect(u.succeed("logs", "curious", "--events")).NotTo(ContainSubstring("Presence"))
	})

	It("follows the window's size", func() {
		w.resize(200, 50)
		w.await(`^.*\n +NAME +AGENT +STATUS +TERMINAL .*\n.*\n.*英語に。 MOCK:sleep:never\n(.*\n){45}.*q quit +1/3\n$`)
		w.resize(20, 3)
		w.await(`^.*\n +NAME.*\n.*move.*\n$`)
		w.resize(80, 24)
		w.await(`^(.*\n){23}.*q quit +1/3\n$`)
	})

	It("attaches, and comes back to the same row", func() {
		w.press("Down")
		w.await(`❯ ● asg/busy(?s:.*)── asg/busy (?s:.*)Type a task`)
		w.press("Enter")
		w.await(`Ctrl-\] detaches · attached to busy.*\n$`)
		w.write("draft")
		w.await(`❯ draft`)
		w.press("C-]")
		w.await(`❯ ● asg/busy(?s:.*)❯ draft(?s:.*)q quit`)
	})

	It("cancels only after a y", func() {
		w.press("c")
		w.await(`Cancel asg/busy\?`)
		w.press("Enter")
		w.await(`── asg/busy`)
		Expect(u.field("asg/busy", ".spec.cancel")()).To(BeEmpty())
		w.write("cy")
		w.await(`❯ - asg/busy +demo +Cancelled`)
	})

	It("answers with what was chosen, and has no default", func() {
		find("curious")
		w.press("a")
		w.await(`(?s)Answer asg/curious.*Which database.*4\. In your own words`)
		w.press("Enter")
		w.await(`Choose an answer first`)
		w.enter("4quick DuckDB")
		w.await(`asg/curious +demo +Succeeded`)
		Expect(u.received().Of(record.Answer)).To(HaveExactElements(HaveField("Text", "quick DuckDB")))
	})

	It("gives an answer to no later question", func() {
		u.succeed(u.demo("-d", "--name", "twice", "MOCK:tool:2")...)
		find("twice")
		w.await(`a answer`)
		w.write("a2")
		w.await(`❯ 2\. No`)
		u.succeed("answer", "twice", "yes")
		w.await(`answered elsewhere`)
		w.press("Enter")
		w.await(`a answer`)
		w.enter("a1")
		w.await(`asg/twice +demo +Succeeded`)
		Expect(u.received().Of(record.Answer)[1:]).To(HaveExactElements(HaveField("Option", "Yes"), HaveField("Option", "Yes")))
	})

	It("takes the window back when the terminal that it is attached to goes", func() {
		find("busy")
		w.press("Enter")
		w.await(`attached to busy`)
		u.succeed("delete", "asg", "busy")
		w.await(`Nothing matches the filter`)
		w.press("Escape")
		w.await(`asg/early`)
	})

	It("outlasts the server, and scrolls through hundreds of rows", func() {
		Expect(syscall.Kill(u.serverPID(), syscall.SIGKILL)).To(Succeed())
		w.await(`^ Reconnecting: (?s:.*)asg/early`)
		u.up()
		var many strings.Builder
		for i := range 200 {
			many.WriteString("---\n" + strings.Replace(assignmentManifest(fmt.Sprintf("many-%03d", i), "none"), "prompt:", "cancel: true, prompt:", 1))
		}
		stdoutOf(u.pipe(many.String(), "apply", "-f", "-"))
		w.await(`^ paneward default +203 done`)
		w.press("End")
		w.await(`\n❯ ✓ asg/early .*\n── asg/early (?s:.*)The demo agent has handled: hello(?s:.*) 203/203\n$`)
	})

	It("leaves the window as it found it, and heeds NO_COLOR", func() {
		const color = `\x1b\[(\d+;)*[349][0-8](;\d+)*m`
		u.up()
		w.await(`^ paneward default +203 done`)
		Expect(w.tmux("capture-pane", "-p", "-e")).To(MatchRegexp(color))
		w.press("q")
		w.await(`exit 0`)
		Expect(w.modes()).To(Equal(modesBefore))
		w.enter("NO_COLOR=please paneward top -A")
		w.await(`all namespaces(?s:.*)NAMESPACE(?s:.*)❯ - default`)
		Expect(w.tmux("capture-pane", "-p", "-e")).NotTo(MatchRegexp(color))
	})
})
