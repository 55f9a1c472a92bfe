package follow

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// maxLine is more than a terminal lets one line hold.
const maxLine = 8 << 10

var errNoLine = errors.New("no line has been typed")

// keyboard reads whole lines from the controlling terminal, and never waits for one.
// That is not standard input, which may have carried the prompt.
type keyboard struct{ fd int }

func openKeyboard() *keyboard {
	fd, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	return &keyboard{fd: fd}
}

// inForeground is false in a background job, which touching the terminal would stop.
func (k *keyboard) inForeground() bool {
	group, err := unix.IoctlGetInt(k.fd, unix.TIOCGPGRP)
	return err == nil && group == unix.Getpgrp()
}

func (k *keyboard) line() (string, error) {
	if !k.inForeground() {
		return "", errNoLine
	}
	line := make([]byte, maxLine)
	switch n, err := unix.Read(k.fd, line); {
	case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EINTR):
		return "", errNoLine
	case err != nil:
		return "", err
	case n == 0:
		return "", io.EOF
	default:
		return string(line[:n]), nil
	}
}

// discard drops what has been typed and not read.
func (k *keyboard) discard() {
	if k.inForeground() {
		// It fails only on a terminal that has gone, where nothing can be read either.
		_ = flushInput(k.fd)
	}
}

func (k *keyboard) close() { _ = unix.Close(k.fd) }
