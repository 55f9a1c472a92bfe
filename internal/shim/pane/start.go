package pane

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/paneward/paneward/internal/shim/proc"
	"github.com/paneward/paneward/internal/shim/wire"
	"github.com/paneward/paneward/internal/tmux"
)

const (
	configFile   = "tmux.conf"
	launchSocket = "launch.sock"
)

//go:embed tmux.conf
var config []byte

// Agent is a program that has been found, in a folder that exists.
type Agent struct {
	Path string
	wire.Command
}

// Start creates a pane and runs the agent in it. It calls commit before the agent
// runs, so that no agent is ever unrecorded. Once commit has succeeded, the pane's
// Wait reports any later failure.
func Start(ctx context.Context, tmuxPath string, agent Agent, options Options, commit func(*Pane, Handle) error) error {
	p := newPane(Handle{Marker: rand.Text(), Tmux: tmuxPath}, options)
	l, launcher, err := p.prepare(ctx)
	if err == nil {
		defer launcher.Close()
		err = commit(p, p.handle)
	}
	if err != nil {
		if l != nil {
			l.close()
		}
		p.Close()
		return errors.Join(err, p.End())
	}
	go p.stayLinked(l)
	p.release(ctx, launcher, agent)
	return nil
}

// prepare starts the server and a pane in which the launcher waits.
func (p *Pane) prepare(ctx context.Context) (*link, net.Conn, error) {
	for _, name := range Sockets() {
		_ = os.Remove(name)
	}
	if err := errors.Join(os.WriteFile(configFile, config, 0o600), saveModes(0)); err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("unix", launchSocket)
	if err != nil {
		return nil, nil, err
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	if err := p.startServer(ctx); err != nil {
		return nil, nil, fmt.Errorf("starting tmux (3.2 or newer is needed): %w", err)
	}
	l, err := p.startControl(slices.Concat(
		[]string{"new-session", "-s", session, "-x", strconv.Itoa(Cols), "-y", strconv.Itoa(Rows), "--"},
		p.options.Executable, []string{LauncherCommand})...)
	if err != nil {
		return nil, nil, err
	}
	if err := p.configure(ctx, l); err != nil {
		return l, nil, fmt.Errorf("creating the pane: %w", err)
	}
	go func() {
		<-l.Done()
		_ = listener.Close()
	}()
	launcher, err := listener.Accept()
	if err != nil {
		return l, nil, fmt.Errorf("waiting for the launcher: %w", err)
	}
	return l, launcher, nil
}

func (p *Pane) startServer(ctx context.Context) error {
	argv := slices.Concat(p.options.Executable,
		[]string{SubreaperCommand, p.handle.Tmux, "-D", "-u", "-S", serverSocket, "-f", configFile})
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = tmuxEnvironment()
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	server, err := p.options.Reaper.Start(cmd)
	if err != nil {
		return err
	}
	p.handle.Server = server.ID
	// A server in the foreground gives no sign that it is ready, except that it drops its lock file.
	for delay := time.Millisecond; !exists(serverSocket) || exists(serverSocket+".lock"); delay = min(delay+time.Millisecond, 50*time.Millisecond) {
		select {
		case <-server.Done():
			return fmt.Errorf("it exited with status %d", server.Status().ExitStatus())
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(delay):
		}
	}
	return nil
}

func (p *Pane) configure(ctx context.Context, l *link) error {
	blocks, err := l.Do(ctx,
		tmux.Cmd("set-option", "-g", markerOption, p.handle.Marker),
		// This pins the size against clients. Setting window-size instead crashes tmux before 3.7.
		tmux.Cmd("resize-window", "-t", target, "-x", strconv.Itoa(Cols), "-y", strconv.Itoa(Rows)),
		tmux.Cmd("select-pane", "-t", target, "-T", ""),
		display("#{pane_pid}"))
	if err != nil {
		return err
	}
	pid, err := strconv.Atoi(firstLine(blocks[len(blocks)-1]))
	if err == nil {
		p.handle.Agent, err = proc.Identify(pid)
	}
	return err
}

// release hands the launcher its command, and waits for the exec that closes its socket.
// After a failure the launcher exits, which is reported like any other end.
func (p *Pane) release(ctx context.Context, launcher net.Conn, agent Agent) {
	defer context.AfterFunc(ctx, func() { _ = launcher.Close() })()
	// Until now the server would have gone with the launcher, had this shim died.
	if _, err := p.do(ctx, tmux.Cmd("set-option", "-g", "remain-on-exit", "on")); err != nil {
		return
	}
	if wire.Write(launcher, wire.Command{
		Argv: append([]string{agent.Path}, agent.Argv...),
		Env:  agentEnvironment(agent.Env, p.handle.Marker),
		Dir:  agent.Dir,
	}) == nil {
		_, _ = io.Copy(io.Discard, launcher)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
