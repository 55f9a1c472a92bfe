package proc

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
)

// Reaper collects every child of this process, orphans included. All children
// must be started through it, and it hands each its own status.
type Reaper struct {
	mu       sync.Mutex
	children map[int]*Child
}

// Child is a process that a Reaper started.
type Child struct {
	ID
	done   chan struct{}
	status syscall.WaitStatus
}

// Done is closed once the child has been reaped.
func (c *Child) Done() <-chan struct{} { return c.done }

// Status waits for the child and returns how it ended.
func (c *Child) Status() syscall.WaitStatus {
	<-c.done
	return c.status
}

// NewReaper reaps for the rest of this process's life.
func NewReaper() (*Reaper, error) {
	if err := AdoptOrphans(); err != nil {
		return nil, err
	}
	r := &Reaper{children: map[int]*Child{}}
	exits := make(chan os.Signal, 1)
	signal.Notify(exits, syscall.SIGCHLD)
	go func() {
		for ; ; <-exits {
			for r.reapOne() {
				continue
			}
		}
	}()
	return r, nil
}

// Start starts cmd, whose standard streams must be files or nil. The caller does not call cmd.Wait.
func (r *Reaper) Start(cmd *exec.Cmd) (*Child, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	defer func() { _ = cmd.Process.Release() }()
	id, err := Identify(cmd.Process.Pid)
	if err != nil {
		return nil, errors.Join(err, cmd.Process.Kill())
	}
	child := &Child{ID: id, done: make(chan struct{})}
	r.children[id.PID] = child
	return child, nil
}

// Started reports whether pid is a child from Start, as opposed to an orphan.
func (r *Reaper) Started(pid int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.children[pid] != nil
}

func (r *Reaper) reapOne() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	var status syscall.WaitStatus
	pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
	if child := r.children[pid]; child != nil {
		delete(r.children, pid)
		child.status = status
		close(child.done)
	}
	return pid > 0 || errors.Is(err, syscall.EINTR)
}
