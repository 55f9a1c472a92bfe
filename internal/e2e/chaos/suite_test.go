// Package chaos_test runs many Assignments through real servers, shims, tmux and agents while it injects
// seeded faults, and judges each by what the agent or the model saw. "make chaos" runs it, and docs/proof.md describes it.
package chaos_test

import (
	"fmt"
	"os"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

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
	Expect(report.outcomes["Succeeded"]).To(BeNumerically(">", report.total/2), "a run in which little succeeds proves little")
	if report.total >= largeRun {
		Expect(len(report.findings[judge.Uncertain])).To(BeNumerically("<=", report.total/100), "more than 1% are uncertain")
		for fault, rate := range settings.rates {
			Expect(rate == 0 || report.struck[fault].demo+report.struck[fault].real > 0).To(BeTrue(), "%s never struck", fault)
		}
	}
})

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}
