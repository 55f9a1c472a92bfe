package shim_test

import (
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/wire"
)

var _ = Describe("A stop that spares what has just begun", func() {
	stop := func(t *terminal, after time.Time) error {
		return t.Stop(t.ctx, wire.Stop{Expect: new(t.expect()), Cause: "Teardown", SpareAfter: after})
	}

	DescribeTable("is refused until that has ended, and does not wait for what is older", func(start string) {
		t := running(`sleep 600 & echo ready; read line; ` + start + `; exec cat`)
		// A start time is only known to a hundredth of a second.
		after := time.Now().Add(20 * time.Millisecond)
		Eventually(time.Now).Should(BeTemporally(">", after))
		t.tmux("send-keys", "Enter")
		hook := t.process("hook")
		Expect(stop(t, after)).To(beRefused(wire.CodeBusy))
		Expect(hook.Alive()).To(BeTrue())

		hook.Signal(syscall.SIGKILL)
		Eventually(stop).WithArguments(t, after).Should(Succeed())
	},
		Entry("a child", `sleep 600 & echo $! >hook`),
		Entry("an orphan", `(sleep 600 & echo $! >hook)`),
	)

	It("gives up on a daemon after ten minutes", func() {
		t := running(idler)
		Expect(stop(t, time.Now().Add(-9*time.Minute))).To(beRefused(wire.CodeBusy))
		Expect(stop(t, time.Now().Add(-11*time.Minute))).To(Succeed())
	})
})
