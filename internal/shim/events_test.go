package shim_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/wire"
)

var _ = Describe("A hook", func() {
	It("has the lineage of its caller, and arrives after the installed binary has gone", func() {
		t := newTerminal(func(t *terminal) {
			binary, err := os.ReadFile(shimBinary)
			Expect(err).NotTo(HaveOccurred())
			t.binary = filepath.Join(t.work, "paneward-shim")
			Expect(os.WriteFile(t.binary, binary, 0o700)).To(Succeed())
		})
		Expect(os.Remove(t.binary)).To(Succeed())
		hello, err := t.Hello(t.ctx)
		Expect(err).NotTo(HaveOccurred())

		// awk stands in for a CLI: it is no shell, and runs its hooks through one.
		command := t.command("awk", `BEGIN { system(ENVIRON["HOOK"] " Lead; awk 'BEGIN { system(ENVIRON[\"HOOK\"] \" Nested; :\") }'; exec sleep 600") }`)
		command.Env = append(command.Env, "SHIM="+hello.Executable[0], "DIR="+hello.Dir,
			`HOOK=echo '{"a":"<b>"}' | "$SHIM" hook --dir "$DIR" --incarnation "$INCARNATION"`)
		t.launch(command)
		Eventually(t.kinds).Should(HaveLen(3))
		snapshot := t.look()
		lead, nested := snapshot.Events[1].Hook, snapshot.Events[2].Hook
		Expect(lead).To(And(HaveField("Name", "Lead"), HaveField("Lineage", []int{snapshot.Run.PID}), HaveField("Payload", MatchJSON(`{"a":"<b>"}`))))
		Expect(nested.Lineage).To(HaveExactElements(Not(Equal(snapshot.Run.PID)), snapshot.Run.PID))
	})

	It("loses its claimed lineage and a payload that is too large, and large ones come in pages", func() {
		t := running(idler)
		payload := func(size int) json.RawMessage { return json.RawMessage(`"` + strings.Repeat("<", size-2) + `"`) }
		for _, size := range []int{wire.MaxHookPayload + 1, wire.MaxHookPayload, wire.MaxHookPayload, wire.MaxHookPayload} {
			Expect(t.SendHook(t.ctx, wire.Hook{Incarnation: t.incarnation, Name: "Big", Payload: payload(size), Lineage: []int{1}})).To(Succeed())
		}
		page := t.look()
		Expect(page.More).To(BeTrue())
		Expect(page.Events[1].Hook).To(And(HaveField("Payload", BeEmpty()), HaveField("Lineage", BeEmpty())))
		rest, err := t.Probe(t.ctx, wire.Probe{After: page.Events[len(page.Events)-1].Seq})
		Expect(err).NotTo(HaveOccurred())
		Expect(rest.More).To(BeFalse())
		Expect(len(page.Events) + len(rest.Events)).To(Equal(5))
	})
})

var _ = Describe("Watch", func() {
	It("reports at once, then events and output, and a stuck watcher holds up nobody", func() {
		// A terminal would pass on a newline apart from its line, perhaps after the watch has begun.
		t := running(`mkfifo say; printf ready; cat say; exec yes`)
		ctx, cancel := context.WithCancel(t.ctx)
		defer cancel()
		notices, ended := make(chan wire.Notice, 1<<16), make(chan error, 1)
		go func() { ended <- t.Watch(ctx, func(n wire.Notice) { notices <- n }) }()
		go func() { _ = t.Watch(ctx, func(wire.Notice) { <-ctx.Done() }) }()
		Eventually(notices).Should(Receive(Equal(wire.Notice{Seq: 1})))
		Expect(t.SendHook(t.ctx, wire.Hook{Incarnation: t.incarnation, Name: "Stop"})).To(Succeed())
		Eventually(notices).Should(Receive(Equal(wire.Notice{Seq: 2})))

		Expect(os.WriteFile(filepath.Join(t.work, "say"), nil, 0o600)).To(Succeed())
		for seq := uint64(2); seq < 12; seq++ {
			Eventually(notices).WithPolling(time.Millisecond).Should(Receive(Equal(wire.Notice{Seq: seq, Output: true})))
			// However much is printed, it is told once for each look.
			Expect(t.SendHook(t.ctx, wire.Hook{Incarnation: t.incarnation, Name: "Stop"})).To(Succeed())
			var next wire.Notice
			Eventually(notices).WithPolling(time.Millisecond).Should(Receive(&next))
			Expect(next).To(Equal(wire.Notice{Seq: seq + 1}))
			t.look()
		}
		for range 1000 {
			Expect(t.SendHook(t.ctx, wire.Hook{Incarnation: t.incarnation, Name: "Stop"})).To(Succeed())
		}
		cancel()
		Eventually(ended).Should(Receive(MatchError(context.Canceled)))
	})

	It("loses no change of mode among frames that nobody waits for", func() {
		t := running(`printf '\033[?2004hready'; for mode in l h l; do
			until [ -e next ]; do printf .; sleep 0.01; done; rm next
			printf '\033[?2004%s\033[H\033[2Jmode %s' $mode $mode; : >changed; done; exec sleep 600`)
		changed := filepath.Join(t.work, "changed")
		for _, mode := range []string{"l", "h", "l"} {
			Expect(os.WriteFile(filepath.Join(t.work, "next"), nil, 0o600)).To(Succeed())
			Eventually(os.Remove).WithArguments(changed).Should(Succeed())
			var screen *wire.Screen
			Eventually(func() string { screen = t.look().Screen; return screen.Rows[0] }).Should(HavePrefix("mode " + mode))
			Expect(screen.BracketedPaste).To(Equal(mode == "h"))
		}
	})

	It("goes with a quiet time that real output resets", func() {
		t := running(`mkfifo say; echo ready; cat say; exec sleep 600`)
		Eventually(t.look).Should(HaveField("Screen.Quiet", BeNumerically(">", 200*time.Millisecond)))
		began := time.Now()
		Expect(os.WriteFile(filepath.Join(t.work, "say"), []byte("again"), 0o600)).To(Succeed())
		Eventually(t.text).Should(ContainSubstring("again"))
		Eventually(func() bool { return t.look().Screen.Quiet <= time.Since(began) }).Should(BeTrue())
	})
})

var _ = Describe("Query", func() {
	var t *terminal
	BeforeEach(func() { t = newTerminal() })
	query := func(script string) wire.Query {
		return wire.Query{Command: t.command("sh", "-c", script), Timeout: time.Minute, Stdin: "in\n"}
	}

	It("returns the output, though a child holds it open", func() {
		Expect(t.Query(t.ctx, query(`sleep 600 & cat; echo noise >&2`))).To(Equal("in\n"))
	})

	It("holds standard input open until a line matches, and then ends the helper", func() {
		q := query(`echo $$; cat; echo closed`)
		q.Until = "in"
		Expect(t.Query(t.ctx, q)).To(MatchRegexp(`^\d+\nin\n$`))
	})

	It("is bounded in time and size", func() {
		q := query(`exec sleep 600`)
		q.Timeout = 50 * time.Millisecond
		Expect(t.Query(t.ctx, q)).Error().To(MatchError(ContainSubstring("did not finish")))
		Expect(t.Query(t.ctx, query(`exec yes`))).Error().To(MatchError(ContainSubstring("more than")))
	})
})
