package shim_test

import (
	"io"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/paneward/paneward/internal/shim/client"
	"github.com/paneward/paneward/internal/shim/wire"
)

const wheelUp = "\x1b[<64;5;5M"

type person struct {
	*client.Attachment
	sees *gbytes.Buffer
}

func (t *terminal) attach(options client.AttachOptions) person {
	GinkgoHelper()
	attachment, err := t.Attach(t.ctx, options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(attachment.Close)
	p := person{Attachment: attachment, sees: gbytes.BufferReader(attachment)}
	Eventually(p.sees).Should(gbytes.Say("ready"))
	return p
}

func (t *terminal) size() string { return t.tmux("display", "-p", "#{pane_width}x#{pane_height}") }

func (p person) types(keys string) {
	GinkgoHelper()
	Expect(io.WriteString(p, keys)).To(Equal(len(keys)))
}

var _ = Describe("A person", func() {
	It("is counted, and holds off a guarded stop", func() {
		t := running(recorder)
		p := t.attach(client.AttachOptions{Term: "no-such-terminal"})
		Expect(t.look().Attached).To(Equal(1))
		Expect(t.Stop(t.ctx, wire.Stop{Expect: new(t.expect())})).To(beRefused(wire.CodeChanged))

		Expect(p.Close()).To(Succeed())
		Eventually(t.look).Should(HaveField("Attached", 0))
		Expect(t.kinds()).To(HaveExactElements(wire.EventStarted, wire.EventPresence, wire.EventPresence))
	})

	It("has the pane follow their window, within its limits, until they leave", func() {
		t := running(recorder)
		p := t.attach(client.AttachOptions{Cols: 80, Rows: 23})
		Expect(t.size()).To(Equal("80x23"))
		for size, window := range map[string][2]int{"250x59": {250, 59}, "60x20": {30, 8}, "600x200": {5000, 5000}} {
			input := t.pasteInput("ours")
			Expect(p.Resize(window[0], window[1])).To(Succeed())
			Eventually(t.size).Should(Equal(size))
			Expect(t.Input(t.ctx, input)).To(beRefused(wire.CodeChanged))
		}
		Expect(p.Close()).To(Succeed())
		Eventually(t.size).Should(Equal("120x40"))
		Expect(t.kinds()).To(HaveEach(BeElementOf(wire.EventStarted, wire.EventPresence, wire.EventResized)))
	})

	It("shares a pane that fits all who can type, and none who only watch", func() {
		t := running(recorder)
		t.attach(client.AttachOptions{Cols: 70, Rows: 21, ReadOnly: true})
		Expect(t.size()).To(Equal("120x40"))
		t.attach(client.AttachOptions{Cols: 200, Rows: 30})
		narrow := t.attach(client.AttachOptions{Cols: 90, Rows: 50})
		Expect(t.size()).To(Equal("90x30"))
		Expect(narrow.Close()).To(Succeed())
		Eventually(t.size).Should(Equal("200x30"))

		By("losing the shim, and with it every person")
		t.crash()
		t.serve()
		Eventually(t.size).Should(Equal("120x40"))
	})

	It("voids every earlier probe by typing, and has no tmux prefix", func() {
		t := running(recorder)
		p := t.attach(client.AttachOptions{Cols: 120, Rows: 40, Term: "xterm"})
		typed := ""
		for _, keys := range []string{"a", "\x02", "d", "é", "\x1b[200~x\ry\x1b[201~", "\x1b"} {
			input := t.pasteInput("ours")
			p.types(keys)
			typed += keys
			Eventually(t.received).Should(Equal(typed))
			Expect(t.Input(t.ctx, input)).To(beRefused(wire.CodeChanged))
		}
		Expect(t.kinds()).NotTo(ContainElement(wire.EventSubmitted))
		p.types("\r")
		Eventually(t.kinds).Should(ContainElement(wire.EventSubmitted))
	})

	It("is not typing when the terminal reports, or while scrolling", func() {
		t := running(`seq 200; ` + recorder)
		p := t.attach(client.AttachOptions{Cols: 120, Rows: 40})
		p.types("\x1b[?62;4c\x1b[I" + wheelUp)
		Eventually(t.tmux).WithArguments("display", "-p", "#{pane_in_mode}").Should(Equal("1"))
		p.types("\x1b[5~")
		p.types("q")
		Eventually(t.tmux).WithArguments("display", "-p", "#{pane_in_mode}").Should(Equal("0"))
		Expect(t.kinds()).To(HaveExactElements(wire.EventStarted, wire.EventPresence))
	})

	It("is typing when keys follow the one that ends copy mode", func() {
		t := running(recorder)
		p := t.attach(client.AttachOptions{})
		t.tmux("copy-mode")
		p.types("qx")
		Eventually(t.received).Should(Equal("x"))
		Expect(t.kinds()).To(ContainElement(wire.EventTyped))
	})

	It("sends no key when read-only", func() {
		t := running(recorder)
		p := t.attach(client.AttachOptions{ReadOnly: true})
		p.types("no\r")
		Expect(p.Close()).To(Succeed())
		Eventually(t.look).Should(HaveField("Attached", 0))
		Expect(t.kinds()).NotTo(ContainElement(wire.EventSubmitted))
		t.expectReceived("")
	})

	It("is let go when the agent ends", func() {
		t := running(idler)
		p := t.attach(client.AttachOptions{})
		Expect(t.Stop(t.ctx, wire.Stop{})).To(Succeed())
		Eventually(p.sees.Closed).Should(BeTrue())
		Expect(t.Attach(t.ctx, client.AttachOptions{})).Error().To(beRefused(wire.CodeChanged))
	})
})
