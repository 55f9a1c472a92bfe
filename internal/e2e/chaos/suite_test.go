// Package chaos_test runs many Assignments through real servers, shims, tmux and agents while it injects
// seeded faults, and judges each by what the agent or the model saw. "make chaos" runs it, and docs/proof.md describes it.
package chaos_test

import (
	"fmt"
	"os"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/e2e/chaos/judge"
	"github.com/paneward/paneward/internal/e2e/harness"
	"github.com/paneward/paneward/internal/testing/agents"
)

// largeRun is the size from which shares are asserted. In a smaller run, chance alone could break them.
const largeRun = 1000

func TestChaos(t *testing.T) {
	if err := agents.Offline(); err != nil {
		t.Skipf(`run "make chaos": %v`, err)
	}
	RegisterFailHandler(Fail)
	RunSpecs(t, "Chaos")
}

var _ = harness.Suite(harness.Options{})

var _ = It("keeps its promises under faults", func(ctx SpecContext) {
	settings := must(readSettings(os.Getenv))
	fmt.Println(settings)

	run := newRun(settings)
	run.play(ctx)
	report := run.judge()
	fmt.Println(report)
	run.save(report)

	for _, kind := range judge.Violations {
		Expect(report.findings[kind]).To(BeEmpty(), "%s; see %s", kind, settings.out)
	}
	Expect(report.total).To(Equal(settings.total()), "a terminal stopped taking work; see %s", settings.out)
	Expect(report.outcomes.sum(v1alpha1.ReasonSucceeded, transports...)).To(BeNumerically(">", report.total/2), "a run in which little succeeds proves little")
	for _, transport := range transports {
		count, of := report.uncertain(transport)
		Expect(of == 0 || report.outcomes.sum(v1alpha1.ReasonSucceeded, transport) > 0).To(BeTrue(), "nothing succeeded on %s", transport)
		Expect(of < largeRun || count <= of/100).To(BeTrue(), "more than 1%% are uncertain on %s", transport)
	}
	if count, of := report.uncertain(transports...); of >= largeRun {
		Expect(count).To(BeNumerically("<=", of/100), "more than 1% are uncertain")
		for fault, rate := range settings.rates {
			Expect(rate == 0 || report.struck.sum(fault, transports...) > 0).To(BeTrue(), "%s never struck", fault)
		}
	}
})

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}
