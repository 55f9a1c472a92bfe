package demo_test

import (
	"os/exec"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/demo"
	"github.com/paneward/paneward/internal/demo/record"
)

var _ = Describe("A turn", func() {
	It("takes a folded paste byte for byte, and reports it in hooks and on screen", func() {
		p := ready()
		text := "ID:big\té 日本\n" + strings.Repeat("0123456789\n", 10_000)
		p.paste(text)
		p.shows("│ ❯ [Pasted text #1 · 110012 chars]")
		p.press("Enter")
		p.shows("\n✓ Done in")
		Expect(p.prompts()).To(Equal([]string{text}))
		Expect(p.log().Deliveries("big")).To(Equal(1))
		Expect(p.events()).To(Equal("SessionStart UserPromptSubmit Stop"))
		hooks := p.hooks()
		Expect(hooks[1].Prompt).To(Equal(text))
		Expect(hooks[2]).To(And(HaveField("Turn", hooks[1].Turn), HaveField("LastMessage", demo.Reply(text))))
		Expect(p.title()).To(Equal("✳ demo"))
	})

	DescribeTable("lasts until its gate opens", func(verb, sign string) {
		p := ready()
		p.submit("MOCK:" + verb + ":go")
		p.shows(sign)
		Expect(p.title()).To(BeElementOf("◐ demo", "◑ demo"))
		Expect(p.outcomes()).To(BeEmpty())
		p.openGate()
		Eventually(p.outcomes).Should(HaveExactElements(record.Clean))
	},
		Entry(nil, "gate", "● I have made a start."), Entry(nil, "hold", "Thinking…"), Entry(nil, "slow", "● Step 2"),
		Entry(nil, "sleep", "⠋ Running… (0s"), Entry(nil, "compact", "Compacting…"), Entry(nil, "agent", "demo · 1 subagent"),
	)

	DescribeTable("can end badly", func(word, row, failure string, outcome record.Outcome) {
		p := ready()
		p.submit(word)
		p.shows("\n" + row)
		Expect(p.outcomes()).To(HaveExactElements(outcome))
		Expect(p.hooks()[2]).To(And(HaveField("Event", "StopFailure"), HaveField("Error", failure)))
	},
		Entry(nil, "MOCK:error:429", "✗ Error: API Error 429", "rate_limit", record.Failed),
		Entry(nil, "MOCK:typo", "✗ Error: MOCK:typo: there is no", "server_error", record.Failed),
		Entry(nil, "MOCK:limit", "◷ Usage limit reached", "usage_limit", record.Limited),
		Entry(nil, "MOCK:limitmenu", "║ ❯ 1. Buy extra usage", "usage_limit", record.Limited),
		Entry(nil, "MOCK:login", "⊘ Not logged in", "authentication_failed", record.LoggedOut),
	)

	It("indents quoted text, at any size", func() {
		p := ready()
		p.submit("MOCK:mislead")
		p.shows("\n✓ Done")
		p.tmux("resize-window", "-x", "30", "-y", "60")
		p.shows("\n╰" + strings.Repeat("─", 28) + "╯\n  demo")
		Expect(p.screen()).To(And(ContainSubstring("\n  ✗ Error"), Not(MatchRegexp(`(?m)^[✗■◷⊘⠋╔║]`))))
	})

	It("is interrupted with no hook, and gives the prompt back only before the first token", func() {
		p := ready()
		p.submit("MOCK:hold:never")
		p.shows("Thinking…")
		p.press("Escape")
		p.shows("│ ❯ MOCK:hold:never")
		p.press("C-c")
		p.submit("MOCK:gate:never")
		p.shows("made a start")
		p.press("Escape")
		Eventually(p.title).Should(Equal("✳ demo"))
		p.shows("│ ❯ Type a task")
		Expect(p.outcomes()).To(HaveExactElements(record.Interrupted, record.Interrupted))
		Expect(p.events()).To(Equal("SessionStart UserPromptSubmit UserPromptSubmit"))
	})

	It("queues a prompt that comes in mid-turn", func() {
		p := ready()
		p.submit("MOCK:gate:go")
		p.submit("second")
		p.shows("demo · 1 queued")
		p.openGate()
		p.shows(demo.Reply("second"))
	})

	It("lets a paste and Enter approve a tool, and a refusal interrupt", func() {
		p := ready()
		p.submit("MOCK:tool:2")
		p.shows("╔═ Permission")
		p.submit("a lost prompt")
		Eventually(p.of(record.Dialog)).Should(HaveLen(2))
		p.press("Down", "Enter")
		p.shows("■ Interrupted")
		Expect(p.log().Of(record.Answer)).To(HaveExactElements(HaveField("Option", "Yes"), HaveField("Option", "No")))
		Expect(p.log().Of(record.Paste).LandedIn(record.InDialog)).To(HaveLen(1))
		Expect(p.prompts()).To(HaveLen(1))
	})

	It("takes free text for an answer, and asks no permission when bypassing", func() {
		p := ready("--permissions", "bypass")
		p.submit("MOCK:tool")
		p.submit("MOCK:ask")
		p.shows("╔═ Question")
		p.press("Down", "Down")
		p.submit("DuckDB")
		Eventually(p.outcomes).Should(HaveExactElements(record.Clean, record.Clean))
		Expect(p.log().Of(record.Answer)).To(HaveExactElements(HaveField("Text", "DuckDB")))
	})

	It("leaves holds, of which only a background task survives /clear and then starts a turn", func() {
		p := ready()
		for _, word := range []string{"MOCK:bg:go", "MOCK:cron", "MOCK:bgagent:go"} {
			p.submit(word)
		}
		Eventually(p.hooks).Should(ContainElement(And(HaveField("LastMessage", demo.Reply("MOCK:bgagent:go")),
			HaveField("BackgroundTasks", HaveLen(1)), HaveField("Crons", HaveLen(1)))))
		p.shows("demo · 1 subagent · 1 background task · 1 cron")
		p.submit("/clear")
		Eventually(p.screen).Should(HaveSuffix("demo · 1 background task"))
		p.openGate()
		Eventually(p.events).Should(HaveSuffix("SessionEnd SessionStart UserPromptSubmit Stop"))
		hooks := p.hooks()
		Expect(hooks[len(hooks)-2]).To(And(HaveField("Prompt", HavePrefix("<task-notification>")), HaveField("Session", Not(Equal(hooks[0].Session)))))
	})

	It("runs a nested agent whose hooks carry another session", func() {
		p := ready("--resume", "lead")
		p.submit("MOCK:nested:never")
		Eventually(p.events).Should(HaveSuffix("PreToolUse SessionStart UserPromptSubmit Stop SessionEnd PostToolUse"))
		Expect(p.hooks()[0].Session).To(Equal("lead"))
		Expect(p.hooks()[5].Session).NotTo(Equal("lead"))
		Expect(p.outcomes()).To(BeEmpty())
	})

	It("leaves orphans, and a daemon that outlives a crash", func() {
		p := ready()
		p.submit("MOCK:daemon")
		Eventually(p.of(record.Child)).Should(HaveLen(1))
		daemon := p.log().Of(record.Child)[0].ChildPID
		DeferCleanup(syscall.Kill, daemon, syscall.SIGKILL)
		Expect(syscall.Kill(daemon, syscall.SIGTERM)).To(Succeed())
		p.submit("MOCK:orphans:3")
		p.submit("MOCK:crash")
		Eventually(p.dead).Should(BeTrue())
		Expect(p.outcomes()).To(HaveExactElements(record.Clean, record.Clean, record.Crashed))
		Expect(syscall.Kill(daemon, 0)).To(Succeed())
	})

	It("logs that a signal found it working", func() {
		p := ready()
		p.submit("MOCK:gate:never")
		p.shows("made a start")
		p.signal("TERM")
		Eventually(p.dead).Should(BeTrue())
		Expect(p.log().Of(record.Signal)).To(HaveExactElements(And(HaveField("Name", "SIGTERM"), HaveField("Working", true))))
	})
})

var _ = Describe("The composer", func() {
	It("takes commands and closing words as real CLIs do, and quits on Ctrl-C only when empty", func() {
		p := ready()
		for _, text := range []string{" /review this", "!ls", "see @file", "", `end\`, "", "pay $x "} {
			if text != "" {
				p.paste(text)
			}
			p.press("Enter")
		}
		Eventually(p.outcomes).Should(HaveLen(3))
		Expect(p.prompts()).To(Equal([]string{"see @file.md ", "end\n", "pay $x "}))
		Expect(p.log().Of(record.Command)).To(HaveLen(2))
		Eventually(p.title).Should(Equal("✳ demo"))
		p.press("draft", "C-c", "more")
		p.shows("│ ❯ more")
		p.press("C-c", "C-c")
		Eventually(p.dead).Should(BeTrue())
		Expect(p.events()).To(HaveSuffix("SessionEnd"))
	})
})

var _ = DescribeTable("A bad start names its cause", func(arg, cause string) {
	out, err := exec.Command(self(), "demo-agent", "--resume=gone", arg).CombinedOutput()
	Expect(err).To(HaveOccurred())
	Expect(string(out)).To(ContainSubstring(cause))
},
	Entry(nil, "--fault=drop-pasta", "no such fault"),
	Entry(nil, "--fault=drop-paste-rate=2", "from 0 to 1"),
	Entry(nil, "--fault=channel-cut=prompt+before-end", "some of handshake+prompt"),
	Entry(nil, "--fault=late-paste=gate", "needs --gates"),
	Entry(nil, "--fault=stale-resume", "No conversation found with session ID: gone"),
	Entry(nil, "--permissions=all", "not ask"),
	Entry(nil, "--instructions-file=missing", "reading instructions"),
	Entry(nil, "--model=any", "not a terminal"),
)
