package demo

import (
	"bytes"
	"errors"
	"os"
	"time"
	"unicode/utf8"

	"golang.org/x/sys/unix"
)

const (
	keyPaste     = "paste"
	keyText      = "text"
	keyEnter     = "Enter"
	keyEscape    = "Escape"
	keyUp        = "Up"
	keyDown      = "Down"
	keyBackspace = "Backspace"
	keyCtrlC     = "C-c"
	keyCtrlU     = "C-u"
	keyFocusIn   = "FocusIn"
	keyFocusOut  = "FocusOut"
	keyUnknown   = "unknown"

	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	// escapeWait tells the Esc key from the start of a sequence.
	escapeWait = 50 * time.Millisecond
)

// input is one key, one run of typed characters or one paste.
type input struct {
	name, text string
	at         time.Time
}

// readInputs sends what arrives on standard input, and closes the channel when the terminal goes.
func readInputs(inputs chan<- input) {
	defer close(inputs)
	var pending []byte
	chunk := make([]byte, 64<<10)
	for {
		n, err := os.Stdin.Read(chunk)
		if err != nil {
			return
		}
		pending = append(pending, chunk[:n]...)
		for len(pending) > 0 {
			in, size := decode(pending)
			if size == 0 || in.name == keyEscape && len(pending) == 1 && moreArrives() {
				break
			}
			in.at, pending = time.Now(), pending[size:]
			inputs <- in
		}
	}
}

// moreArrives uses select, since poll does not work on macOS terminals.
func moreArrives() bool {
	for {
		var readable unix.FdSet
		readable.Set(unix.Stdin)
		limit := unix.NsecToTimeval(escapeWait.Nanoseconds())
		n, err := unix.Select(unix.Stdin+1, &readable, nil, nil, &limit)
		if !errors.Is(err, unix.EINTR) {
			return n > 0
		}
	}
}

// decode returns the first input and its size, which is zero if more bytes are needed.
func decode(data []byte) (input, int) {
	switch data[0] {
	case '\x1b':
		return decodeEscape(data)
	case '\r':
		return input{name: keyEnter}, 1
	case '\x03':
		return input{name: keyCtrlC}, 1
	case '\x15':
		return input{name: keyCtrlU}, 1
	case '\x7f', '\b':
		return input{name: keyBackspace}, 1
	}
	if !isText(data[0]) {
		return input{name: keyUnknown, text: string(data[:1])}, 1
	}
	end := 0
	for end < len(data) && isText(data[end]) && utf8.FullRune(data[end:]) {
		_, size := utf8.DecodeRune(data[end:])
		end += size
	}
	return input{name: keyText, text: string(data[:end])}, end
}

func isText(b byte) bool {
	return b >= ' ' && b != '\x7f' || b == '\n' || b == '\t'
}

func decodeEscape(data []byte) (input, int) {
	if rest, ok := bytes.CutPrefix(data, []byte(pasteStart)); ok {
		text, _, whole := bytes.Cut(rest, []byte(pasteEnd))
		if !whole {
			return input{}, 0
		}
		return input{name: keyPaste, text: string(text)}, len(pasteStart) + len(text) + len(pasteEnd)
	}
	if len(data) == 1 || data[1] != '[' && data[1] != 'O' {
		return input{name: keyEscape}, 1
	}
	last := bytes.IndexFunc(data[2:], func(r rune) bool { return r >= '@' })
	if last < 0 {
		return input{}, 0
	}
	size := last + 3
	names := map[string]string{"A": keyUp, "B": keyDown, "I": keyFocusIn, "O": keyFocusOut}
	if name, ok := names[string(data[2:size])]; ok {
		return input{name: name}, size
	}
	return input{name: keyUnknown, text: string(data[:size])}, size
}
