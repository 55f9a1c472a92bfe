package pane

import (
	"context"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/paneward/paneward/internal/shim/proc"
	"github.com/paneward/paneward/internal/shim/wire"
	"github.com/paneward/paneward/internal/tmux"
)

const (
	// statusPatience is how long a stalled server may withhold how the agent ended.
	statusPatience = 30 * time.Second
	exitGrace      = 2 * time.Second
)

// Wait returns once the agent's process is gone. It leaves At and Cause to the caller.
func (p *Pane) Wait() wire.Exit {
	serving, lost := context.WithCancel(context.Background())
	defer lost()
	go func() {
		p.handle.Server.Wait(serving)
		lost()
	}()
	if !p.handle.Agent.Wait(serving) {
		p.endStranded()
	}
	ctx, cancel := context.WithTimeout(serving, statusPatience)
	defer cancel()
	return p.collect(ctx)
}

// endStranded ends an agent that has lost its terminal, where nobody could ever reach it again.
func (p *Pane) endStranded() {
	if !waitFor(p.handle.Agent, exitGrace) {
		if err := (proc.Tree{Known: []proc.ID{p.handle.Agent}}).End(); err != nil {
			slog.Warn("The agent has outlived its terminal", "error", err)
		}
		p.handle.Agent.Wait(context.Background())
	}
}

// collect asks the agent's parent, the server, how it ended.
func (p *Pane) collect(ctx context.Context) wire.Exit {
	var exit wire.Exit
	for delay := time.Millisecond; ; delay = min(2*delay, time.Second) {
		// Some versions scroll the top row away to make room for a banner.
		blocks, err := p.do(ctx,
			display("#{pane_dead},#{pane_dead_status},#{pane_dead_signal}"),
			tmux.Cmd("capture-pane", "-p", "-S", "-1", "-t", target))
		if err == nil {
			var final bool
			exit, final = parseExit(firstLine(blocks[0]))
			if exit.LastRows = trimRows(blocks[1]); final {
				return exit
			}
		}
		// Builds with utempter can lose this signal, and then never reap.
		p.handle.Server.Signal(syscall.SIGCHLD)
		if !pause(ctx, delay) {
			return exit
		}
	}
}

func parseExit(status string) (exit wire.Exit, final bool) {
	fields := strings.Split(status, ",")
	if len(fields) != 3 {
		return exit, false
	}
	if code, err := strconv.Atoi(fields[1]); err == nil {
		exit.Code = &code
	} else if exit.Signal, err = strconv.Atoi(fields[2]); err != nil {
		// macOS names the signal.
		exit.Signal = int(unix.SignalNum("SIG" + strings.ToUpper(fields[2])))
	}
	return exit, fields[0] == "1" && (exit.Code != nil || exit.Signal != 0)
}

func trimRows(rows []string) []string {
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// End ends the agent and all that it started.
func (p *Pane) End() error { return p.tree().End() }

func (p *Pane) tree() proc.Tree {
	tree := p.handle.Tree()
	p.mu.Lock()
	tree.Known = append(tree.Known, p.leftovers...)
	p.mu.Unlock()
	// When the server goes, the shim inherits its orphans.
	if self, err := proc.Identify(os.Getpid()); err == nil {
		tree.Under, tree.Spare = append(tree.Under, self), p.options.Reaper.Started
	}
	return tree
}

// Close ends the tmux server. What the agent left running stays, until End.
func (p *Pane) Close() {
	if server := p.handle.Server; server.Alive() {
		leftovers := p.tree().Members()
		p.mu.Lock()
		p.leftovers = leftovers
		p.mu.Unlock()
		server.Signal(syscall.SIGTERM)
		if !waitFor(server, exitGrace) {
			server.Signal(syscall.SIGKILL)
			waitFor(server, exitGrace)
		}
	}
	// Only the first Close may remove the socket: by a later one it may be the next pane's.
	p.unlink.Do(func() { _ = os.Remove(serverSocket) })
	p.Release()
}

func waitFor(id proc.ID, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return id.Wait(ctx)
}
