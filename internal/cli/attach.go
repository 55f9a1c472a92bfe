package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/cli/attach"
	"github.com/paneward/paneward/internal/cli/display"
)

func (a *app) attachCommand() *cobra.Command {
	var readOnly bool
	command := &cobra.Command{
		Use:   "attach TERMINAL",
		Short: "Open an agent's terminal; Ctrl-] detaches",
		Long: "Open an agent's own interface in this terminal. Ctrl-] detaches and leaves the agent running.\n" +
			"Every other key goes to the agent, Ctrl-C included. Paneward pastes nothing over a draft of yours.",
		Example: `  paneward attach reviewer
  paneward attach asg/review --read-only`,
		Args:              wantArgs(1, 1),
		ValidArgsFunction: firstOnly(a.completeNames(terminalKind)),
		RunE: func(command *cobra.Command, args []string) error {
			return a.attach(command.Context(), args[0], readOnly)
		},
	}
	command.Flags().BoolVarP(&readOnly, "read-only", "r", false, "Watch without sending keys")
	return command
}

func (a *app) attach(ctx context.Context, arg string, readOnly bool) error {
	in, inIsTerminal := display.Terminal(a.In)
	out, outIsTerminal := display.Terminal(a.Out)
	if !inIsTerminal || !outIsTerminal {
		return errors.New("attach needs a terminal: print the screen with \"" + a.conn.Command("screen", arg) + "\"")
	}
	terminal, shim, err := a.findShim(ctx, arg)
	if err != nil {
		return err
	}
	if terminal.Status.Activity == v1alpha1.ActivityExited {
		return notRunning(terminal)
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	err = attach.Run(ctx, shim, attach.Options{In: in, Out: out, Name: terminal.Name, ReadOnly: readOnly})
	switch {
	case interruption(ctx) != nil:
		return interruption(ctx)
	case errors.Is(err, attach.ErrEnded):
		a.console.Say(display.Normal, "Terminal %s has closed.", terminal.Name)
	case err != nil:
		return unreachable(terminal, err)
	default:
		a.console.Say(display.Normal, "Detached from %s. The agent keeps running.", terminal.Name)
	}
	return nil
}
