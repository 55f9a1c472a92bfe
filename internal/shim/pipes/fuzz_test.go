package pipes

import (
	"bufio"
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/testing/fuzz"
)

func FuzzLines(f *testing.F) {
	seeds := []string{"{\"a\":1}\n\n[]\n{\"b\":\"\xff\"}\r\n{\"long\":\"0123456789abcdef0123456789é\"}\n{}{}\n{"}
	fuzz.Run(f, 300, seeds, func(_ *testing.T, g Gomega, output string) { checkLines(g, []byte(output), 1+len(output)%48) })
}

func encoded(messages ...message) string {
	var stream bytes.Buffer
	_ = writeMessages(bufio.NewWriter(&stream), messages)
	return stream.String()
}

// Whatever is read from a stream is exactly what was at its start.
func FuzzMessages(f *testing.F) {
	seeds := []string{encoded(message{kindLine, 1, []byte("{}")}, message{kindPing, 2, nil}, message{kindExit, 3, []byte(`{"code":3}`)})}
	fuzz.Run(f, 100, seeds, func(_ *testing.T, g Gomega, stream string) {
		var messages []message
		reader := bufio.NewReader(strings.NewReader(stream))
		for m, err := readMessage(reader); err == nil; m, err = readMessage(reader) {
			messages = append(messages, m)
		}
		g.Expect(strings.HasPrefix(stream, encoded(messages...))).To(BeTrue())
	})
}

func FuzzTail(f *testing.F) {
	fuzz.Run(f, 300, []string{"\x1b]0;title\a\x1b[31mé\x1b[0m\r\n\n\tb\x00\xff\n"}, func(_ *testing.T, g Gomega, complaint string) {
		var t tail
		g.Expect(t.Write([]byte(complaint))).To(Equal(len(complaint)))
		g.Expect(len(t.rows())).To(BeNumerically("<=", maxTailRows))
		for _, row := range t.rows() {
			g.Expect(utf8.ValidString(row)).To(BeTrue())
			g.Expect(row).To(MatchRegexp(`^[\t\P{Cc}]*$`))
		}
	})
}
