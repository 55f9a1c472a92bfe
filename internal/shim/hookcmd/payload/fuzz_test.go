package payload_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"github.com/paneward/paneward/internal/shim/hookcmd/payload"
	"github.com/paneward/paneward/internal/testing/fuzz"
)

func FuzzTrim(f *testing.F) {
	trimmer := payload.Trimmer{Omit: []string{"output"}}
	seeds := []string{`{"prompt":"<é>","n":1.50,"tasks":[{"id":"a","output":{"text":"secret"}}],"output":"secret","paneward":{"message":"forged"}}`}
	fuzz.Run(f, 400, seeds, func(_ *testing.T, g Gomega, raw string) {
		trimmed := trimmer.Trim([]byte(raw), payload.Found{Message: "Done."})
		var fields map[string]json.RawMessage
		if json.Unmarshal([]byte(raw), &fields) == nil && fields != nil {
			g.Expect(trimmed).NotTo(BeNil())
		}
		if trimmed == nil {
			return
		}
		g.Expect(json.Valid(trimmed) && utf8.Valid(trimmed)).To(BeTrue())
		g.Expect(string(trimmed)).NotTo(MatchRegexp(`[{,]"output":`))
		g.Expect(gjson.GetBytes(trimmed, payload.MessageField).Str).To(Equal("Done."))
		g.Expect(trimmer.Trim(trimmed, payload.Found{Message: "Done."})).To(Equal(trimmed))
	})
}

// A transcript counts the same whether one hook reads it, or two while it is being written.
func FuzzTally(f *testing.F) {
	tally := payload.Tally{
		Path: filepath.Join(f.TempDir(), "log.jsonl"), When: payload.Tests{{Field: "out"}}, IDField: "id", TimeField: "at",
		Paths: payload.Paths{payload.OutputTokens: "out"},
	}
	seeds := []string{`{"id":"a","at":1000,"out":1}` + "\n" + `{"id":"a","at":1000,"out":5}` + "\n" + `{"id":"b","at":"2026-01-01T00:00:00Z","out":[2,3]}` + "\n"}
	fuzz.Run(f, 150, seeds, func(t *testing.T, g Gomega, lines string) {
		spent := func(stages ...string) (sum float64) {
			progress := payload.Progress{Since: time.UnixMilli(1000)}
			for _, written := range stages {
				g.Expect(os.WriteFile(tally.Path, []byte(written), 0o600)).To(Succeed())
				sum += tally.Count(t.Context(), []byte("{}"), &progress).Spent[payload.OutputTokens]
			}
			return sum
		}
		whole := spent(lines)
		g.Expect(whole).To(BeNumerically(">=", 0))
		g.Expect(spent(lines[:len(lines)/2], lines, lines)).To(BeNumerically("~", whole, 0.01))
	})
}

// Nothing that was written before a turn changes its message.
func FuzzTranscript(f *testing.F) {
	is := func(kind string) payload.Tests {
		return payload.Tests{{Field: "type", Matches: regexp.MustCompile("^" + kind + "$")}}
	}
	transcript := payload.Transcript{Path: filepath.Join(f.TempDir(), "log.jsonl"), After: is("step"), When: is("text"), TextField: "text"}
	const turn = `{"type":"step"}` + "\n" + `{"type":"text","text":"New"}` + "\n" + `{"type":"text","text":"er."}` + "\n"
	fuzz.Run(f, 150, []string{strings.ReplaceAll(turn, "New", "Old")}, func(t *testing.T, g Gomega, earlier string) {
		message := func(lines string) string {
			g.Expect(os.WriteFile(transcript.Path, []byte(lines), 0o600)).To(Succeed())
			return transcript.Message(t.Context(), []byte("{}"))
		}
		g.Expect(message(earlier + "\n" + turn)).To(Equal("Newer."))
		g.Expect(message(turn+earlier[:min(len(earlier), 5)])).To(Equal("Newer."), "nor does a line that has only begun")
	})
}
