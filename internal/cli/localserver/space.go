package localserver

import (
	"context"
	"os"
	"syscall"
	"time"

	"github.com/go-logr/logr"

	"github.com/paneward/paneward/internal/controlplane"
	"github.com/paneward/paneward/internal/disk"
	"github.com/paneward/paneward/internal/statedir"
)

// restartPause paces a disk that refuses writes while it shows free space.
const restartPause = time.Second

// awaitRoom waits out a full disk, and has the process start over in place should etcd fail on one later.
func awaitRoom(ctx context.Context, dir statedir.Dir) error {
	log := logr.FromContextOrDiscard(ctx)
	self, err := os.Executable()
	if err != nil {
		return err
	}
	controlplane.OutOfSpace = func() {
		log.Info("The disk filled in the middle of a write, so the server starts over; agents carry on")
		time.Sleep(restartPause)
		log.Error(syscall.Exec(self, os.Args, os.Environ()), "Cannot start over")
	}
	if err := disk.CheckRoom(dir.Path()); err != nil {
		log.Info("Waiting to start", "cause", err.Error())
	}
	return disk.AwaitRoom(ctx, dir.Path())
}
