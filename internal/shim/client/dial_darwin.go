package client

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"os"
	"runtime"

	"golang.org/x/sys/unix"

	"github.com/paneward/paneward/internal/shim/wire"
)

// Dial connects from a thread whose own working directory is the folder, so the path is short.
func Dial(ctx context.Context, dir string) (net.Conn, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.PthreadChdir(dir); err != nil {
		return nil, err
	}
	defer func() { _ = unix.PthreadFchdir(-1) }()
	info, err := os.Lstat(wire.SocketName)
	if err != nil {
		return nil, err
	}
	if info.Mode().Type() != fs.ModeSocket {
		return nil, fmt.Errorf("%s is not a socket", wire.SocketName)
	}
	return new(net.Dialer).DialContext(ctx, "unix", wire.SocketName)
}
