package keyscan

import (
	"slices"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestKeyscan(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Keyscan")
}

func scan(input []byte, chunk int) (worst Class, output []byte) {
	var s Scanner
	var tokens []Token
	for part := range slices.Chunk(input, chunk) {
		tokens = append(tokens, s.Scan(part)...)
	}
	for _, token := range append(tokens, s.Flush()...) {
		worst, output = max(worst, token.Class), append(output, token.Bytes...)
	}
	return worst, output
}

var _ = DescribeTable("Input is classed alike, however it is split", func(want Class, inputs ...string) {
	for _, input := range inputs {
		for chunk := 1; chunk <= len(input); chunk++ {
			class, output := scan([]byte(input), chunk)
			Expect(class).To(Equal(want), "%q in parts of %d", input, chunk)
			Expect(string(output)).To(Equal(input))
		}
	}
},
	Entry("reports", Response, "\x1b[?62;4c", "\x1b[>1;95;0c", "\x1b[12;40R", "\x1b[?2026;2$y", "\x1b[?1u", "\x1b[4;600;800t",
		"\x1b]11;rgb:0/0/0\a", "\x1bP>|XTerm(390)\x1b\\"),
	Entry("mouse and focus", Pointer, "\x1b[I", "\x1b[O", "\x1b[<64;5;5M", "\x1b[<0;1;1m", "\x1b[M !!"),
	Entry("motion", Motion, "\x1b[A", "\x1bOB", "\x1b[1;5C", "\x1b[5~"),
	Entry("keys", Key, "a", "é", "\x03", "\x1b", "\x1bP", "\x1b]x", "\x1b[3~", "\x1b[97;5u", "\x1b[200~a\r\tb\x1b[201~"),
	Entry("submits", Submit, "\r", "\n", "\t", "ab\r", "\x1b\r", "\x1b[13u", "\x1b[13;2u", "\x1b[27;2;13~", "\x1bOM",
		"\x1b[200~a\x1b[201~\r", "\x1b[\r", "\x1b]1\r"),
)

func FuzzNoByteIsLost(f *testing.F) {
	f.Add([]byte("a\x1b[200~\r\x1b[201~\x1b]11;x\x1b\\\x1b[M\xff"), uint8(2))
	f.Fuzz(func(t *testing.T, input []byte, chunk uint8) {
		_, output := scan(input, int(chunk)+1)
		NewWithT(t).Expect(string(output)).To(Equal(string(input)))
	})
}
