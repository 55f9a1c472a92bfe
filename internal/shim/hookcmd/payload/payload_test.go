package payload_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"github.com/paneward/paneward/internal/shim/hookcmd/payload"
)

func TestPayload(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Payload")
}

var _ = Describe("Trim", func() {
	trimmer := payload.Trimmer{Omit: []string{"output", "command"}, Keep: []string{"output.task.id"}}

	DescribeTable("drops omitted keys",
		func(raw, want string) { Expect(trimmer.Trim([]byte(raw), payload.Found{})).To(MatchJSON(want)) },
		Entry("at any depth", `{"command":"a","tasks":[{"id":1,"command":"b"}]}`, `{"tasks":[{"id":1}]}`),
		Entry("but for kept fields", `{"output":{"text":"a","task":{"id":"b","log":"c"}}}`, `{"output":{"task":{"id":"b"}}}`),
		Entry("when they are of another shape", `{"output":["a"]}`, `{}`),
		Entry("and the CLI's use of our own key", `{"paneward":{"message":"a"}}`, `{}`),
	)

	It("gives nothing for what is no object", func() {
		for _, raw := range []string{"", "null", "[]", `{"a":`} {
			Expect(trimmer.Trim([]byte(raw), payload.Found{})).To(BeNil())
		}
	})

	It("gives nothing for what no cut can make fit", func() {
		Expect(trimmer.Trim([]byte(`{"`+strings.Repeat("k", payload.MaxBytes)+`":1}`), payload.Found{})).To(BeNil())
	})

	It("keeps the longest prompt whole, however it is escaped", func() {
		prompt := strings.Repeat("<", 128<<10)
		body := gjson.ParseBytes(trimmer.Trim([]byte(`{"prompt":"`+prompt+`"}`), payload.Found{}))
		Expect(body.Get("prompt").Str).To(Equal(prompt))
	})

	It("cuts an oversized payload's long texts on a character, and says which", func() {
		long := strings.Repeat("語", 1<<19)
		trimmed := trimmer.Trim([]byte(`{"id":"s","text":"`+long+`"}`), payload.Found{Message: long})
		Expect(len(trimmed)).To(BeNumerically("<=", payload.MaxBytes))
		body := gjson.ParseBytes(trimmed)
		Expect(body.Get("id").Str).To(Equal("s"))
		Expect(payload.WasCut(body, "id")).To(BeFalse())
		for _, path := range []string{"text", payload.MessageField} {
			text := body.Get(path).Str
			Expect(len(text)).To(BeNumerically(">", 64<<10))
			Expect([]bool{payload.WasCut(body, path), utf8.ValidString(text), strings.HasPrefix(long, text)}).To(HaveEach(BeTrue()))
		}
	})
})

var _ = Describe("Transcript", func() {
	const (
		step  = `{"type":"step"}` + "\n"
		end   = `{"type":"end"}` + "\n"
		older = step + `{"type":"text","text":"Older."}` + "\n" + end + `{"type":"closed"}` + "\n"
		newer = step + `{"type":"text","text":"New"}` + "\n" + `{"type":"text","text":"er."}` + "\n"
	)
	is := func(kind string) payload.Tests {
		return payload.Tests{{Field: "type", Matches: regexp.MustCompile("^(" + kind + ")$")}}
	}
	var transcript payload.Transcript
	var file string
	var hook []byte

	BeforeEach(func() {
		root := filepath.Join(GinkgoT().TempDir(), "[home]")
		file = filepath.Join(root, "any", "s1.jsonl")
		Expect(os.MkdirAll(filepath.Dir(file), 0o700)).To(Succeed())
		GinkgoT().Setenv("AGENT_HOME", root)
		hook = json.RawMessage(`{"session":"s1"}`)
		transcript = payload.Transcript{
			Path: "${AGENT_HOME}/*/${session}.jsonl", End: is("end"), After: is("step|closed"), When: is("text"), TextField: "text",
		}
	})

	DescribeTable("with no time to wait",
		func(lines, want string) {
			Expect(os.WriteFile(file, []byte(lines), 0o600)).To(Succeed())
			ctx, cancel := context.WithCancel(context.Background())
			cancel()
			Expect(transcript.Message(ctx, hook)).To(Equal(want))
		},
		Entry("joins the newest message", older+newer+end, "Newer."),
		Entry("skips a torn line", newer+end+`{"type":"step`, "Newer."),
		Entry("does not take an older turn's message", older, ""),
		Entry("does not take an unfinished one", older+newer, ""),
		Entry("does not take one whose start is out of sight", `{"type":"text","text":"er."}`+"\n"+end, ""),
	)

	It("waits for a file that is written late", func(ctx SpecContext) {
		Expect(os.WriteFile(file, []byte(older), 0o600)).To(Succeed())
		message := make(chan string, 1)
		go func() { message <- transcript.Message(ctx, hook) }()
		Consistently(message).ShouldNot(Receive())
		Expect(os.WriteFile(file, []byte(older+newer+end), 0o600)).To(Succeed())
		Eventually(ctx, message).Should(Receive(Equal("Newer.")))
	})

	It("reads at once if there is no end to wait for", func(ctx SpecContext) {
		transcript.End = nil
		Expect(transcript.Message(ctx, hook)).To(BeEmpty())
		Expect(os.WriteFile(file, []byte(older+newer), 0o600)).To(Succeed())
		Expect(transcript.Message(ctx, hook)).To(Equal("Newer."))
	})
})
