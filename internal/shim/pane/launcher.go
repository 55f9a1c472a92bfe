package pane

import (
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/paneward/paneward/internal/shim/proc"
	"github.com/paneward/paneward/internal/shim/wire"
)

// The shim's subcommands that a pane runs.
const (
	LauncherCommand  = "exec-agent"
	SubreaperCommand = "exec-subreaper"
)

// ExecAgent becomes the agent. It fetches the command from the shim, so that tmux
// never sees it: tmux limits its size, expands parts of it, and shows it to any client.
// It returns only on failure.
func ExecAgent() error {
	shim, err := net.Dial("unix", launchSocket)
	if err != nil {
		return err
	}
	defer shim.Close()
	// Argv begins with the file to execute.
	command, err := wire.Read[wire.Command](shim)
	if err != nil {
		return fmt.Errorf("fetching the agent's command: %w", err)
	} else if len(command.Argv) < 2 {
		return errors.New("the agent's command is empty")
	}
	if err := os.Chdir(command.Dir); err != nil {
		return err
	}
	return fmt.Errorf("executing %s: %w", command.Argv[0], syscall.Exec(command.Argv[0], command.Argv[1:], command.Env))
}

// ExecSubreaper becomes argv, as the parent of its descendants' orphans. Run so,
// the tmux server keeps the agent's whole tree beneath it when the shim is replaced.
// It returns only on failure.
func ExecSubreaper(argv []string) error {
	if len(argv) == 0 {
		return errors.New("no command")
	}
	if err := proc.AdoptOrphans(); err != nil {
		return err
	}
	return fmt.Errorf("executing %s: %w", argv[0], syscall.Exec(argv[0], argv, os.Environ()))
}

// agentEnvironment leaves no way to this or any outer tmux, and names the terminal that the agent really has.
func agentEnvironment(env []string, marker string) []string {
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "TMUX" || name == "TMUX_PANE" || name == treeVariable
	})
	if !slices.ContainsFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "TERM=") }) {
		env = append(env, "TERM=screen-256color")
	}
	return append(env, treeVariable+"="+marker)
}
