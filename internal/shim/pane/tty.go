package pane

import "golang.org/x/sys/unix"

// hasUnread reports input that waits in a terminal device for its program to read it.
func hasUnread(device string) bool {
	fd, err := unix.Open(device, unix.O_RDONLY|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	if fd >= unix.FD_SETSIZE {
		return false
	}
	// On macOS, poll does not work on devices.
	var readable unix.FdSet
	readable.Set(fd)
	count, err := unix.Select(fd+1, &readable, nil, nil, &unix.Timeval{})
	return err == nil && count > 0
}
