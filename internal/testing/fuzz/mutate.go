package fuzz

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// tokens mean something to at least one of our parsers.
var tokens = []string{
	"\n", "\r", "\r\n", "\t", " ", "\x00", "\a", "\x7f", "\xff", "\xc3", "\u009b", "\u00a0", "\ufeff", "\u202e", "é", "語", "👩‍💻",
	"\x1b", "\x1b[", "\x1b[m", "\x1b[7m", "\x1b[38;5;", "\x1b]", "\x1b\\", `\`, `\033`, `"`, "{", "}", "[", "]", "(", ")", ",", ":", ";",
	"#", "$", "%", "-", "0", "99999999999999999999",
}

var (
	scalar    = regexp.MustCompile(`: ?("[^"\\]*"|[\d.]+|true|false|null)`)
	oddValues = []string{
		`null`, `""`, `0`, `-1`, `2147483647`, `1e400`, `[]`, `[{},0]`, `{}`, `true`, `"--flag"`, `"\u001b[2J\ud800"`,
		`"` + strings.Repeat("é", 3000) + `"`,
	}
)

// WithOddValue replaces one value in some JSON, which stays well formed.
func WithOddValue(random *rand.Rand, text string) string {
	values := scalar.FindAllStringSubmatchIndex(text, -1)
	if len(values) == 0 {
		return text
	}
	value := pick(random, values)
	return text[:value[2]] + pick(random, oddValues) + text[value[3]:]
}

// mutate damages a text in up to four places, some of them with pieces of the others.
func mutate(random *rand.Rand, text string, others []string) string {
	// Broken JSON gets no further than the decoder, so half of its mutants have only their values changed.
	valuesOnly := random.IntN(2) == 0 && strings.Contains(text, `":`)
	for range 1 + random.IntN(4) {
		if valuesOnly {
			text = WithOddValue(random, text)
		} else {
			text = damage(random, text, pick(random, others))
		}
	}
	return text
}

func damage(random *rand.Rand, text, other string) string {
	before, piece, after := cut(random, text)
	_, foreign, _ := cut(random, other)
	switch random.IntN(8) {
	case 0:
		return before + after
	case 1:
		return before + piece + piece + after
	case 2:
		return before + foreign + after
	case 3:
		return before + foreign + piece + after
	case 4:
		return before + piece
	case 5:
		return before + string([]byte{byte(random.Uint32())}) + text[min(len(before)+1, len(text)):]
	}
	return before + pick(random, tokens) + piece + after
}

// cut picks a few bytes of a text, or the lines that they are in.
func cut(random *rand.Rand, text string) (before, piece, after string) {
	from := random.IntN(len(text) + 1)
	to := min(len(text), from+1+random.IntN(12))
	if random.IntN(3) == 0 {
		rest, _, _ := strings.Cut(text[to:], "\n")
		from, to = strings.LastIndexByte(text[:from], '\n')+1, min(len(text), to+len(rest)+1)
	}
	return text[:from], text[from:to], text[to:]
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
