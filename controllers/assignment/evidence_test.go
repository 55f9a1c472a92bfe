package assignment

import (
	"context"
	"errors"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/ladder"
	"github.com/paneward/paneward/internal/observer"
	"github.com/paneward/paneward/internal/provider"
	"github.com/paneward/paneward/internal/shim/wire"
)

func TestAssignment(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Assignment reconciler")
}

// silentShim shows the demo agent's screen, and announces nothing: only a probe finds a change.
type silentShim struct {
	observer.Shim
	title   string
	failure error
}

func (s *silentShim) Probe(context.Context, wire.Probe) (wire.Snapshot, error) {
	rows := []string{"╭────────────╮", "│ ❯          │", "╰────────────╯", "  demo"}
	return wire.Snapshot{
		Store: "store", Now: time.Now(), Run: &wire.Run{Incarnation: "one"},
		Screen: &wire.Screen{Rows: rows, Title: s.title, BracketedPaste: true},
	}, s.failure
}

func (s *silentShim) Watch(ctx context.Context, _ func(wire.Notice)) error {
	<-ctx.Done()
	return ctx.Err()
}

var (
	shim *silentShim
	p    *pass
)

var _ = BeforeEach(func(ctx SpecContext) {
	shim = &silentShim{title: "✳ demo"}
	rules, _ := provider.Builtin("demo")
	session := observer.New(activity.Timing{Quiet: time.Hour, Interval: time.Hour, FailureLimit: 5}).Open(types.NamespacedName{}, observer.Target{
		Connect: func(context.Context) (observer.Shim, error) { return shim, nil }, Wake: func(time.Duration) {},
	})
	DeferCleanup(session.Close)
	assignment := &v1alpha1.Assignment{}
	assignment.UID = "uid"
	p = &pass{
		assignment: assignment, terminal: &v1alpha1.AgentTerminal{}, session: session, rules: rules,
		base: ladder.Situation{Assignment: assignment},
	}
	Eventually(func() bool {
		return session.Look(ctx, observer.Request{Rules: rules, Holder: "uid", Fresh: true}).Verdict.Ready
	}).WithTimeout(time.Minute).Should(BeTrue())
})

var _ = Describe("The last probe before a teardown", func() {
	It("allows it while the agent is at rest", func(ctx SpecContext) {
		Expect(p.decide(ctx, ladder.Teardown)).To(HaveField("Action", ladder.StopAgent))
	})

	It("forbids it if it finds work that the recorded view lacks", func(ctx SpecContext) {
		shim.title = "◐ demo"
		Expect(p.decide(ctx, ladder.Teardown)).To(HaveField("Reason", v1alpha1.ReasonRetained))
	})

	It("forbids it if it fails", func(ctx SpecContext) {
		shim.failure = errors.New("no answer")
		_, err := p.decide(ctx, ladder.Teardown)
		Expect(err).To(MatchError(errNotYetSeen))
	})
})

// A claim is several writes. A terminal stays awake for its holder, so a holder that waited would hold it for ever.
var _ = DescribeTable("A terminal that is suspended before the first attempt is stored", func(ctx SpecContext, holder string, obstacle OmegaMatcher) {
	p.terminal.Spec.Suspend, p.terminal.Status.AssignmentUID = true, holder
	Expect(p.look(ctx, false)).To(HaveField("Terminal.Obstacle", obstacle))
},
	Entry("takes no Assignment that has yet to claim it", "", HaveField("Reason", v1alpha1.ReasonSuspended)),
	Entry("serves the one that holds it", "uid", BeNil()),
)
