package shim_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/client"
	"github.com/paneward/paneward/internal/shim/wire"
	"github.com/paneward/paneward/internal/testing/smalldisk"
)

var _ = Describe("On a full disk, a shim", func() {
	// pastBlock is more than the journal's last block can have left.
	const pastBlock = 128 << 10
	var (
		disk smalldisk.Disk
		t    *terminal
	)
	beFull := MatchError(ContainSubstring("no space left on device"))
	probe := func() error {
		_, err := t.Probe(t.ctx, wire.Probe{})
		return err
	}
	hook := func(name string, size int) {
		GinkgoHelper()
		Expect(t.SendHook(t.ctx, wire.Hook{Incarnation: t.incarnation, Name: name, Payload: json.RawMessage(padded(size))})).To(Succeed())
	}
	BeforeEach(func() {
		disk = smalldisk.New(48)
		t = newTerminal(func(t *terminal) {
			t.dir, t.Client, t.binary = disk.Dir, client.New(disk.Dir), filepath.Join(t.work, "enter")
			script := fmt.Sprintf("#!/bin/sh\nexec %s %q \"$@\"\n", strings.Join(disk.Enter, " "), shimBinary)
			Expect(os.WriteFile(t.binary, []byte(script), 0o700)).To(Succeed())
		})
	})

	It("keeps hooks in order, says why it cannot be probed, and types nothing until it has room", func() {
		t.start(recorder)
		Eventually(t.text).Should(ContainSubstring("ready"))
		stale := t.pasteInput("early")
		disk.Fill()
		hook("First", pastBlock)
		hook("Second", 16)
		Expect(probe()).To(beFull)
		Expect(t.Input(t.ctx, stale)).To(beFull)
		Expect(t.Stop(t.ctx, wire.Stop{Expect: &stale.Expect})).To(beFull)

		disk.Free()
		Expect(t.Input(t.ctx, stale)).To(beRefused(wire.CodeChanged))
		Expect(t.events()[1:]).To(HaveExactElements(HaveField("Hook.Name", "First"), HaveField("Hook.Name", "Second")))
		Expect(t.paste("late")).To(Succeed())
		t.expectReceived(bracketed("late"))
	})

	It("keeps only so many hooks, and an exit whatever came before it", func() {
		t.start(`trap 'exit 5' USR1; echo ready; sleep 600 & wait`)
		Eventually(t.text).Should(ContainSubstring("ready"))
		disk.Fill()
		for range 6 {
			hook("Large", wire.MaxHookPayload)
		}
		state := t.state()
		state.Pane.Agent.Signal(syscall.SIGUSR1)
		Eventually(state.Pane.Server.Alive).Should(BeFalse())

		disk.Free()
		Expect(t.exit().Code).To(HaveValue(Equal(5)))
		t.crash()
		t.serve()
		Expect(t.exit().Code).To(HaveValue(Equal(5)))
		Expect(t.events()).To(HaveExactElements(slices.Concat(
			[]OmegaMatcher{HaveField("Kind", wire.EventStarted)},
			slices.Repeat([]OmegaMatcher{HaveField("Kind", wire.EventHook)}, 4),
			[]OmegaMatcher{HaveField("Kind", wire.EventExited)})))
	})

	It("writes no frame that it cannot record, and loses none of the agent's", func() {
		Expect(os.WriteFile(filepath.Join(t.work, "said"), []byte(padded(pastBlock)+"\n"), 0o600)).To(Succeed())
		t.startPiped(awaitGo + `cat said; ` + listener)
		disk.Fill()
		Expect(t.Input(t.ctx, t.framed(wire.StepPrompt, "task", padded(pastBlock)))).To(beFull)
		t.proceed()
		Eventually(probe).Should(beFull)

		disk.Free()
		Eventually(probe).Should(Succeed())
		Expect(t.frames()).To(HaveExactElements(padded(pastBlock)))
		Expect(t.Input(t.ctx, t.framed(wire.StepPrompt, "task", `{"once":true}`))).To(Succeed())
		t.expectWritten(`{"once":true}` + "\n")
	})

	It("starts no agent that it cannot record, and still obeys a user's stop", func() {
		launch := wire.Launch{Command: t.command("sh", "-c", "echo >>starts; "+idler), Incarnation: "one"}
		disk.Fill()
		Expect(t.Launch(t.ctx, launch)).To(beFull)
		disk.Free()
		Expect(t.Launch(t.ctx, launch)).To(Succeed())
		Eventually(t.text).Should(ContainSubstring("ready"))
		Expect(t.file("starts")).To(Equal("\n"))

		disk.Fill()
		Expect(t.Stop(t.ctx, wire.Stop{Cause: "Order"})).To(Succeed())
		Expect(t.state().Pane.Agent.Alive()).To(BeFalse())
		disk.Free()
		Expect(t.exit().Cause).To(Equal("Order"))
	})
})
