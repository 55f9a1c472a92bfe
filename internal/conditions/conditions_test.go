package conditions_test

import (
	"math/rand/v2"
	"time"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/paneward/paneward/internal/conditions"
)

var _ = Describe("Conditions", func() {
	It("keep Reconciling and Stalled only while they are true", func() {
		var list []metav1.Condition
		writer := conditions.Writer{List: &list, Generation: 3, Now: time.Now()}
		writer.SetReady(metav1.ConditionFalse, false, "Starting", "")
		Expect(list).To(ConsistOf(HaveField("Type", "Ready"), HaveField("Type", "Reconciling")))
		writer.SetReady(metav1.ConditionFalse, true, "Broken", "")
		Expect(list).To(ConsistOf(HaveField("Type", "Ready"), HaveField("Type", "Stalled")))
		writer.SetReady(metav1.ConditionTrue, true, "Observed", "")
		Expect(list).To(ConsistOf(And(HaveField("Type", "Ready"), HaveField("ObservedGeneration", int64(3)))))
	})

	It("have messages that are one valid, harmless line within the limit, whatever an agent printed", func() {
		random := rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0))
		pieces := []string{"a", "é", "語", "👩", "\n", "\t", "\x1b[2J", "\u009b", "\xff", " "}
		for range 1000 {
			var text []byte
			for range random.IntN(40) {
				text = append(text, pieces[random.IntN(len(pieces))]...)
			}
			limit := 4 + random.IntN(40)
			line := conditions.Line(string(text), limit)
			Expect(len(line)).To(BeNumerically("<=", limit))
			Expect(utf8.ValidString(line)).To(BeTrue(), "%q", line)
			Expect(line).NotTo(MatchRegexp(`\p{Cc}`))
		}
	})
})
