package shim

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// keepExecutable gives the binary a path in the folder and returns it. An agent's
// hooks run that path for as long as it lives, wherever the original has gone.
func keepExecutable(executable, dir string) string {
	kept := filepath.Join(dir, "bin", filepath.Base(executable))
	if err := install(executable, kept); err != nil {
		slog.Warn("Hooks will run the shim from where it is installed", "error", err)
		return executable
	}
	return kept
}

func install(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	staged := to + ".new"
	_ = os.Remove(staged)
	defer os.Remove(staged)
	if os.Link(from, staged) != nil {
		if err := copyExecutable(from, staged); err != nil {
			return err
		}
	}
	// This fails on a noexec mount.
	if err := unix.Access(staged, unix.X_OK); err != nil {
		return err
	}
	return os.Rename(staged, to)
}

func copyExecutable(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}
