package pane

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/creack/pty"

	"github.com/paneward/paneward/internal/shim/proc"
	"github.com/paneward/paneward/internal/shim/wire"
)

const maxCells = 1000

var termName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.+_-]{0,63}$`)

// Viewer is a tmux client on a terminal of its own. Reads are what it draws, and writes are keys.
type Viewer struct {
	*os.File
	client *proc.Child
}

// View starts a client for a person.
func (p *Pane) View(ctx context.Context, attach wire.Attach) (*Viewer, error) {
	// A link proves that the socket is our server's.
	if _, err := p.control(ctx); err != nil {
		return nil, err
	}
	terminal, tty, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer tty.Close()
	v := &Viewer{File: terminal}
	cmd := p.tmuxClient("attach-session", "-t", target)
	cmd.Env = append(cmd.Env, "TERM="+knownTerm(attach.Term))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr.Setctty = true
	if err = v.Resize(attach.Cols, attach.Rows); err == nil {
		v.client, err = p.Reaper.Start(cmd)
	}
	if err != nil {
		return nil, errors.Join(err, terminal.Close())
	}
	return v, nil
}

// Resize sets the size of the person's terminal. An unknown size is taken to be the pane's.
func (v *Viewer) Resize(cols, rows int) error {
	if cols <= 0 || rows <= 0 {
		cols, rows = Cols, Rows
	}
	return pty.Setsize(v.File, &pty.Winsize{Cols: uint16(min(cols, maxCells)), Rows: uint16(min(rows, maxCells))})
}

// Close ends the client.
func (v *Viewer) Close() error {
	v.client.Signal(syscall.SIGKILL)
	return v.File.Close()
}

// knownTerm falls back to a common terminal, since tmux refuses one that this machine cannot describe.
func knownTerm(term string) string {
	if termName.MatchString(term) && term != "dumb" {
		dirs := append(filepath.SplitList(os.Getenv("TERMINFO_DIRS")),
			os.Getenv("TERMINFO"), "/etc/terminfo", "/lib/terminfo", "/usr/share/terminfo")
		for _, dir := range dirs {
			if exists(filepath.Join(dir, term[:1], term)) || exists(filepath.Join(dir, fmt.Sprintf("%x", term[0]), term)) {
				return term
			}
		}
	}
	return "xterm-256color"
}
