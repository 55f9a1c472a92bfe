package simulation_test

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/testing/simulation"
)

var (
	schedules = flag.Uint64("schedules", 2000, "how many schedules to run")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the first schedule")
)

func TestSimulation(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Simulation")
}

func trace(seed uint64) string {
	var text strings.Builder
	simulation.Run(seed, &text)
	return text.String()
}

func runAll(first, count uint64) []simulation.Report {
	reports := make([]simulation.Report, count)
	workers := uint64(runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < count; i += workers {
				reports[i] = simulation.Run(first+i, nil)
			}
		})
	}
	group.Wait()
	return reports
}

var _ = Describe("The ladder under faults", func() {
	It("keeps every promise in every schedule", func() {
		total := simulation.Report{Endings: map[string]int{}}
		var broken []uint64
		for i, report := range runAll(*firstSeed, *schedules) {
			for reason, count := range report.Endings {
				total.Endings[reason] += count
			}
			total.Resubmits, total.Teardowns = total.Resubmits+report.Resubmits, total.Teardowns+report.Teardowns
			if seed := *firstSeed + uint64(i); len(report.Violations) > 0 {
				broken = append(broken, seed)
				GinkgoWriter.Printf("seed %d: %s\n", seed, report.Violations[0])
			}
		}
		AddReportEntry("Totals", fmt.Sprintf("%d schedules, %d resubmits, %d teardowns, endings %v", *schedules, total.Resubmits, total.Teardowns, total.Endings))
		if len(broken) > 0 {
			Fail(fmt.Sprintf("%d schedules break a promise. Replay the first with -first-seed=%d -schedules=1:\n%s", len(broken), broken[0], trace(broken[0])))
		}
	})

	It("reaches every rung and every ending", func() {
		endings, resubmits, teardowns := map[string]int{}, 0, 0
		for _, report := range runAll(1, 1000) {
			for reason, count := range report.Endings {
				endings[reason] += count
			}
			resubmits, teardowns = resubmits+report.Resubmits, teardowns+report.Teardowns
		}
		for _, reason := range []string{
			v1alpha1.ReasonSucceeded, v1alpha1.ReasonUndeliverable, v1alpha1.ReasonDeliveryUncertain, v1alpha1.ReasonAgentExited,
			v1alpha1.ReasonInterrupted, v1alpha1.ReasonTurnFailed, v1alpha1.ReasonUsageLimit, v1alpha1.ReasonCancelled, v1alpha1.ReasonTimedOut,
		} {
			Expect(endings).To(HaveKey(reason))
		}
		Expect(resubmits).To(BeNumerically(">", 0))
		Expect(teardowns).To(BeNumerically(">", 0))
	})

	It("replays a seed exactly", func() {
		first := trace(7)
		Expect(first).NotTo(BeEmpty())
		Expect(trace(7)).To(Equal(first))
	})
})
