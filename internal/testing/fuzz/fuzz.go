// Package fuzz checks a property of a parser on good inputs, and on damaged copies of them.
//
// A plain "go test" takes the same few copies each time. With PANEWARD_FUZZ_TIME, each target takes
// new ones for that long. Under "go test -fuzz", Go's own fuzzer does the damage.
package fuzz

import (
	"flag"
	"iter"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

const timeVariable = "PANEWARD_FUZZ_TIME"

// Run makes a fuzz target of a property. A quick run checks it on that many mutants of each seed.
func Run(f *testing.F, mutants int, seeds []string, property func(t *testing.T, g gomega.Gomega, input string)) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	guided := flag.Lookup("test.fuzz").Value.String() != ""
	f.Fuzz(func(t *testing.T, input string) {
		g, last, held := gomega.NewWithT(t), input, false
		defer func() {
			if !held {
				t.Logf("The input was %q", last)
			}
		}()
		property(t, g, input)
		if !guided {
			for last = range mutantsOf(input, mutants, seeds) {
				property(t, g, last)
			}
		}
		held = true
	})
}

// Mutants yields what Run would check, for a spec that needs a running process.
func Mutants(mutants int, seeds []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, seed := range seeds {
			for mutant := range mutantsOf(seed, mutants, seeds) {
				if !yield(mutant) {
					return
				}
			}
		}
	}
}

func mutantsOf(input string, count int, seeds []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dice, deadline := uint64(len(input)), time.Time{}
		if setting := os.Getenv(timeVariable); setting != "" {
			budget, err := time.ParseDuration(setting)
			if err != nil {
				panic(timeVariable + ": " + err.Error())
			}
			dice, deadline = rand.Uint64(), time.Now().Add(budget/time.Duration(len(seeds)))
		}
		random := rand.New(rand.NewPCG(dice, 0))
		for n := 0; n < count || time.Now().Before(deadline); n++ {
			if !yield(mutate(random, input, seeds)) {
				return
			}
		}
	}
}
