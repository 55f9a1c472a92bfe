package demo_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/demo/record"
)

var _ = Describe("A fault", func() {
	const long = "a prompt of some length"

	DescribeTable("changes what two submits become", func(fault string, want ...string) {
		p := ready("--fault", fault)
		p.submit(long)
		p.submit("two")
		Eventually(p.prompts).Should(Equal(want))
	},
		Entry(nil, "drop-paste", "two"),
		Entry(nil, "drop-big-paste=all", "two"),
		Entry(nil, "drop-enter=1", long+"two"),
		Entry(nil, "swallow-submit", "two"),
		Entry(nil, "alter-prompt", "[altered] a prompt of", "two"),
		Entry(nil, "torn-redraw,idle-repaint", long, "two"),
	)

	It("keeps order behind a late paste", func() {
		p := ready("--fault", "late-paste=go")
		p.submit(long)
		Expect(p.log().Of(record.Paste, record.Key)).To(BeEmpty())
		p.openGate()
		Eventually(p.prompts).Should(HaveExactElements(long))
	})

	It("is switched on and off through the fault file", func() {
		p := ready()
		p.write("faults", "enter-gap=1h")
		p.submit("one")
		Eventually(p.of(record.Key)).Should(HaveLen(1))
		p.write("faults", "")
		p.submit("two")
		Eventually(p.prompts).Should(HaveExactElements("one\ntwo"))
		p.write("faults", "self-turn")
		Eventually(p.of(record.TurnStart)).Should(ContainElement(HaveField("SelfStarted", true)))
		p.write("faults", "unknown-screen")
		Eventually(p.screen).Should(And(ContainSubstring("What is new"), Not(ContainSubstring("❯"))))
	})

	It("wants a focus-in before Enter", func() {
		p := ready("--fault", "needs-focus")
		p.submit(long)
		p.press("-H", "1b", "5b", "49", "0d")
		Eventually(p.prompts).Should(HaveExactElements(long))
		Expect(p.log().Named("Enter").LandedIn(record.Dropped)).To(HaveLen(1))
	})

	It("splits a paste without brackets", func() {
		p := ready("--fault", "no-bracketed-paste")
		p.submit("one\ntwo")
		Eventually(p.prompts).Should(HaveExactElements("one", "two"))
	})

	It("keeps an early draft and loses its Enter", func() {
		p := launch("--fault", "slow-start=go")
		// Until the terminal is raw, it turns Enter into a line feed.
		Eventually(func() record.Log {
			p.press("x", "Enter")
			return p.log().Named("Enter").LandedIn(record.Nowhere)
		}).ShouldNot(BeEmpty())
		Expect(p.screen()).NotTo(ContainSubstring("❯"))
		p.openGate()
		p.shows("❯ x")
	})

	DescribeTable("holds hooks back", func(fault, before, after string) {
		p := ready("--fault", fault)
		p.submit(long)
		p.shows("✓ Done")
		Expect(p.events()).To(Equal(before))
		p.openGate()
		Eventually(p.events).Should(Equal(after))
	},
		Entry(nil, "no-hooks", "", ""),
		Entry(nil, "drop-hook=SessionStart+Stop", "UserPromptSubmit", "UserPromptSubmit"),
		Entry(nil, "late-hooks=go", "", "SessionStart UserPromptSubmit Stop"),
	)

	It("dims a suggestion, which Enter does not submit, and sets no title", func() {
		p := ready("--fault", "suggestion=Approve,no-title")
		Expect(p.tmux("capture-pane", "-p", "-e")).To(ContainSubstring("\x1b[2mApprove"))
		Expect(p.title()).NotTo(HaveSuffix(" demo"))
		p.press("Enter")
		p.submit(long)
		Eventually(p.prompts).Should(HaveExactElements(long))
	})

	DescribeTable("opens a dialog, where a blind Enter may quit", func(fault, first string, quits bool) {
		p := launch("--fault", fault)
		p.shows("║ ❯ 1. " + first)
		Expect(p.title()).To(Equal("? demo"))
		p.press("Enter")
		if quits {
			Eventually(p.dead).Should(BeTrue())
		} else {
			Eventually(p.events).Should(Equal("SessionStart"))
		}
	},
		Entry(nil, "trust", "Yes, I trust", false),
		Entry(nil, "trust=no-first", "No, exit", true),
		Entry(nil, "login", "Demo account", false),
		Entry(nil, "update=0", "Update now", true),
	)

	DescribeTable("exits before any turn", func(fault string) {
		p := ready("--fault", fault)
		p.paste(long)
		if fault == "exit-on-enter" {
			p.press("Enter")
		}
		Eventually(p.dead).Should(BeTrue())
		Expect(p.log().Of(record.Exit, record.Submit)).To(HaveExactElements(HaveField("Name", fault)))
	}, Entry(nil, "exit-on-paste"), Entry(nil, "exit-on-enter"))

	It("strikes at random, alike for one seed", func() {
		fates := func(seed string) []record.Place {
			p := ready("--fault", "drop-enter-rate=0.5,seed="+seed)
			p.press("-N", "40", "Enter")
			Eventually(p.of(record.Key)).Should(HaveLen(40))
			var places []record.Place
			for _, key := range p.log().Of(record.Key) {
				places = append(places, key.Landed)
			}
			return places
		}
		Expect(fates("1")).To(And(ContainElements(record.Dropped, record.InComposer), Equal(fates("1")), Not(Equal(fates("2")))))
	})
})
