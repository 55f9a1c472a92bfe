package payload_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/hookcmd/payload"
)

var _ = Describe("Tally", func() {
	var tally payload.Tally
	var progress payload.Progress

	BeforeEach(func() {
		progress = payload.Progress{Since: time.UnixMilli(1000)}
		tally = payload.Tally{
			Path: filepath.Join(GinkgoT().TempDir(), "log.jsonl"), When: payload.Tests{{Field: "out"}}, IDField: "id", TimeField: "at",
			Paths: payload.Paths{payload.OutputTokens: "out", payload.ContextTokens: "[in,out]", payload.Model: "model", payload.CostUSD: "cost"},
		}
	})
	call := func(id string, out int) string {
		return fmt.Sprintf(`{"id":%q,"at":1000,"in":100,"out":%d,"model":"model-%s"}`+"\n", id, out, id)
	}
	add := func(text string) {
		file, err := os.OpenFile(tally.Path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		Expect(err).NotTo(HaveOccurred())
		Expect(file.WriteString(text)).To(Equal(len(text)))
		Expect(file.Close()).To(Succeed())
	}
	// count keeps between calls only what the hook command does.
	count := func(ctx context.Context) payload.Figures {
		figures := tally.Count(ctx, []byte("{}"), &progress)
		stored, err := json.Marshal(progress)
		Expect(err).NotTo(HaveOccurred())
		progress = payload.Progress{}
		Expect(json.Unmarshal(stored, &progress)).To(Succeed())
		return figures
	}

	It("adds up spending, takes the newest of the rest, and leaves out what is not there", func(ctx SpecContext) {
		Expect(count(ctx)).To(BeZero())
		add(call("a", 1) + call("b", 2))
		Expect(count(ctx)).To(Equal(payload.Figures{
			Words: map[payload.Figure]string{payload.Model: "model-b"},
			Sizes: map[payload.Figure]float64{payload.ContextTokens: 102},
			Spent: map[payload.Figure]float64{payload.OutputTokens: 3},
		}))
		Expect(count(ctx)).To(BeZero())
	})

	DescribeTable("skips", func(ctx SpecContext, line string) {
		add(line + "\n" + call("b", 2))
		Expect(count(ctx).Spent).To(HaveKeyWithValue(payload.OutputTokens, 2.0))
	},
		Entry("a line from before the run", `{"at":999,"out":5}`),
		Entry("the same in RFC 3339", `{"at":"1970-01-01T00:00:00.999Z","out":5}`),
		Entry("a line with no time", `{"out":5}`),
		Entry("a broken line", `{"at":1000,"out":5`),
		Entry("a negative figure", `{"at":1000,"out":-5}`),
		Entry("a line too long to hold", strings.Repeat(" ", 4<<20)+`{"at":1000,"out":5}`),
	)

	It("counts each call once, wherever the hooks fall", func(ctx SpecContext) {
		random := rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0))
		var text strings.Builder
		var want, got float64
		for id := range 200 {
			out := 0
			for range 1 + random.IntN(3) {
				out += random.IntN(50)
				text.WriteString(call(fmt.Sprint(id), out))
			}
			want += float64(out)
		}
		for rest := text.String(); rest != ""; {
			cut := min(len(rest), random.IntN(300))
			add(rest[:cut])
			rest, got = rest[cut:], got+count(ctx).Spent[payload.OutputTokens]
		}
		Expect(got).To(Equal(want))
	})

	It("counts nothing again in a file that was written anew", func(ctx SpecContext) {
		add(call("a", 1) + call("b", 2))
		count(ctx)
		Expect(os.WriteFile(tally.Path, []byte(call("a", 1)), 0o600)).To(Succeed())
		Expect(count(ctx)).To(BeZero())
		add(call("c", 4))
		Expect(count(ctx).Spent).To(HaveKeyWithValue(payload.OutputTokens, 4.0))
	})

	It("waits for the last line of a file that is written late", func(ctx SpecContext) {
		tally.Until = payload.Tests{{Field: "last"}}
		add(call("a", 1))
		counted := make(chan payload.Figures, 1)
		go func() { counted <- tally.Count(ctx, []byte("{}"), &progress) }()
		Consistently(counted).ShouldNot(Receive())
		add(`{"at":1000,"out":2,"last":true}` + "\n")
		Eventually(ctx, counted).Should(Receive(HaveField("Spent", HaveKeyWithValue(payload.OutputTokens, 3.0))))
	})
})
