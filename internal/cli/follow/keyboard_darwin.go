package follow

import "golang.org/x/sys/unix"

const getAttributes, setAttributes = unix.TIOCGETA, unix.TIOCSETA

func flushInput(fd int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, unix.TCIFLUSH) }
