package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/paneward/paneward/internal/cli/display"
	"github.com/paneward/paneward/internal/cli/localserver"
)

const downTimeout = 3 * time.Minute

func (a *app) downCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "down",
		Short:             "Stop the local server and all its agents",
		Long:              "Stop the state folder's server, then every agent, even in mid-turn. Objects and results stay in the folder.",
		Example:           "  paneward down",
		Args:              wantArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := refuseRemoteFlags(command); err != nil {
				return err
			}
			return a.down(command.Context())
		},
	}
}

func (a *app) down(ctx context.Context) error {
	dir, err := a.conn.Dir()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, downTimeout)
	defer cancel()
	hadServer, err := localserver.Stop(ctx, dir)
	switch {
	case err != nil:
		return err
	case hadServer:
		a.console.Say(display.Normal, "Stopped the server and all agents in %s", dir.Path())
	default:
		a.console.Say(display.Normal, "No server was running in %s, and no agent is left", dir.Path())
	}
	a.reportWorkspacesIn(dir)
	return nil
}
