package proc

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/testing/fuzz"
)

// A program chooses its own name, and must not be able to pose as another's child or as a zombie.
func FuzzStat(f *testing.F) {
	const rest = ") S 7 8 8 34816 9 4194304 1 0 0 0 0 0 0 0 20 0 1 0 555 1 1\n"
	fuzz.Run(f, 300, []string{"a) Z 1 1 (\n", "42 (sh" + rest}, func(_ *testing.T, g Gomega, text string) {
		g.Expect(parseStat(42, "42 ("+text+rest)).To(Equal(info{ID: ID{PID: 42, Born: bootID() + "/555"}, parent: 7, group: 8, foreground: 9, name: text}))
		if p, err := parseStat(42, text); err == nil {
			g.Expect(text).To(ContainSubstring("(" + p.name + ")"))
		}
	})
}
