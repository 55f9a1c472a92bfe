package lifecycle_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/ladder"
	"github.com/paneward/paneward/internal/lifecycle"
	"github.com/paneward/paneward/internal/shim/wire"
	"github.com/paneward/paneward/internal/testing/scene"
)

var _ = Describe("An agent's process", func() {
	var (
		s        *scene.Scene
		terminal *v1alpha1.AgentTerminal
	)
	plan := func() lifecycle.Plan {
		return lifecycle.Decide(&lifecycle.Situation{Terminal: terminal, Run: &s.Run, Agent: &s.State, Verdict: &s.Verdict, Wanted: true})
	}
	restart := func() *lifecycle.Start {
		GinkgoHelper()
		s.Wait(plan().BackOff)
		start := plan().Start
		Expect(start).To(HaveField("Replaces", s.Run.Incarnation))
		s.Restart()
		s.Run.Labels = start.Labels(false)
		return start
	}
	BeforeEach(func() {
		s, terminal = scene.New(), &v1alpha1.AgentTerminal{}
		s.Run.Labels = lifecycle.Decide(&lifecycle.Situation{Terminal: terminal, Agent: &activity.State{}}).Start.Labels(false)
		s.Hook(scene.Started("1", "task"), scene.Stopped("1", "reply"))
		s.Show(scene.Ended("task", evidence.Clean, "reply"))
	})

	DescribeTable("after an exit", func(policy v1alpha1.RestartPolicy, exit wire.Exit, restarted bool) {
		terminal.Spec.RestartPolicy = policy
		s.Exit(exit)
		s.Wait(time.Minute)
		Expect(plan().Start != nil).To(Equal(restarted))
	},
		Entry("stays down under Never", v1alpha1.RestartNever, wire.Exit{Signal: 9}, false),
		Entry("stays down under OnFailure if it quit", v1alpha1.RestartOnFailure, wire.Exit{Code: new(0)}, false),
		Entry("comes back under OnFailure if it was lost", v1alpha1.RestartOnFailure, wire.Exit{}, true),
		Entry("comes back under Always", v1alpha1.RestartAlways, wire.Exit{Code: new(0)}, true),
		Entry("comes back after a shutdown under any policy", v1alpha1.RestartNever, wire.Exit{Cause: wire.CauseShutdown}, true),
		Entry("stays down after a teardown under any policy", v1alpha1.RestartAlways, wire.Exit{Cause: ladder.CauseTeardown}, false),
	)

	It("comes back into its conversation, ever more slowly, until it has run for a while", func() {
		terminal.Spec.RestartPolicy = v1alpha1.RestartAlways
		for _, backOff := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second} {
			s.Exit(wire.Exit{Signal: 9})
			Expect(plan().BackOff).To(Equal(backOff))
			Expect(restart().Resume.SessionID).To(Equal("one"))
		}
		s.Wait(time.Hour)
		s.Exit(wire.Exit{Signal: 9})
		Expect(plan().BackOff).To(Equal(time.Second))
		Expect(lifecycle.Restarts(&s.Run)).To(BeEquivalentTo(3))
	})

	It("starts afresh, once, if its conversation is gone", func() {
		s.Exit(wire.Exit{Cause: wire.CauseShutdown})
		Expect(restart().Resume.SessionID).To(Equal("one"))
		s.Exit(wire.Exit{Code: new(1)})
		Expect(restart().Resume.SessionID).To(BeEmpty())
		s.Exit(wire.Exit{Code: new(1)})
		Expect(plan()).To(BeZero())

		By("going back to it once the spec is mended, since a fresh start failed too")
		terminal.Spec.Args = []string{"--mended"}
		Expect(restart().Resume.SessionID).To(Equal("one"))
	})

	It("is left alone by a change that is not to its launch", func() {
		terminal.Spec.RestartPolicy, terminal.Spec.Answers = v1alpha1.RestartAlways, []v1alpha1.Answer{{Question: "id"}}
		Expect(plan()).To(BeZero())
	})

	DescribeTable("with new settings", func(arrange func(), stopped bool) {
		terminal.Spec.Model = "another"
		arrange()
		s.Probe()
		if stopped {
			Expect(plan()).To(And(HaveField("Stop", Not(BeNil())), HaveField("Deferred", BeEmpty())))
		} else {
			Expect(plan()).To(And(HaveField("Stop", BeNil()), HaveField("Deferred", Not(BeEmpty()))))
		}
	},
		Entry("is stopped at rest", func() {}, true),
		Entry("is not stopped in a turn", func() { s.Paint(scene.Busy("more")) }, false),
		Entry("is not stopped while an Assignment holds it", func() { terminal.Status.AssignmentUID = "uid" }, false),
		Entry("is not stopped at a permission dialog", func() { s.Paint(scene.Dialog(v1alpha1.QuestionPermission, 0)) }, false),
		Entry("is stopped at the login that it opens with", func() { s.Restart(); s.Paint(scene.Dialog(v1alpha1.QuestionLogin, 0)) }, true),
	)
})
