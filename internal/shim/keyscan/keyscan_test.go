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

func tokens(input []byte, chunk int) (all []Token) {
	var s Scanner
	for part := range slices.Chunk(input, chunk) {
		all = append(all, s.Scan(part)...)
	}
	return append(all, s.Flush()...)
}

func scan(input []byte, chunk int) (worst Class, output []byte) {
	for _, token := range tokens(input, chunk) {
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
