package follow

import "golang.org/x/sys/unix"

const getAttributes, setAttributes = unix.TCGETS, unix.TCSETS

func flushInput(fd int) error { return unix.IoctlSetInt(fd, unix.TCFLSH, unix.TCIFLUSH) }
