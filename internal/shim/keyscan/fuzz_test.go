package keyscan

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/testing/fuzz"
)

// classed returns the input as it came out, and the class of each of its bytes.
func classed(input string, chunk int) (output string, classes []Class) {
	for _, token := range tokens([]byte(input), chunk) {
		output, classes = output+string(token.Bytes), append(classes, slices.Repeat([]Class{token.Class}, len(token.Bytes))...)
	}
	return output, classes
}

func FuzzScan(f *testing.F) {
	seeds := []string{"a\x1b[200~\r\x1b[201~\x1b]11;x\x1b\\\x1b[M\xff", "é\r\x1bOM\x1b[13;2u\x1b[<0;1;1m\x1bP>|XTerm\x1b\\\x1b[?62;4c\x1b[1;5C\n"}
	fuzz.Run(f, 400, seeds, func(_ *testing.T, g Gomega, input string) {
		input = input[:min(len(input), maxSequence)]
		output, classes := classed(input, len(input)+1)
		g.Expect(output).To(Equal(input))
		for _, chunk := range []int{1, 3} {
			output, split := classed(input, chunk)
			g.Expect(output).To(Equal(input))
			g.Expect(split).To(Equal(classes), "in parts of %d", chunk)
		}
		// Only a paste and the oldest mouse report can hold a carriage return that is no Enter.
		if i := strings.IndexByte(input, '\r'); i >= 0 && !strings.Contains(input[:i], pasteStart) && !strings.Contains(input[:i], "\x1b[M") {
			// An unfinished character is held back, with what follows it, until it proves to be none.
			_, classes = classed(input+"...", 1)
			g.Expect(classes[i]).To(Equal(Submit))
		}
	})
}
