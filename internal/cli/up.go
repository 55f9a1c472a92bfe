package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/cli/localserver"
	"github.com/paneward/paneward/internal/controlplane"
	"github.com/paneward/paneward/internal/inhibit"
	"github.com/paneward/paneward/internal/statedir"
)

// The bounds of the probe flags. Below them probes would spin, and above them a status would never heal.
const (
	minProbeTime = 10 * time.Millisecond
	maxProbeTime = time.Hour
)

// desktopVariable gives the default of --desktop-notifications, also to a server that "run" starts.
const desktopVariable = "PANEWARD_DESKTOP_NOTIFICATIONS"

func (a *app) upCommand() *cobra.Command {
	options := localserver.Options{Timing: activity.DefaultTiming}
	var verbosity int
	var keepAwake bool
	command := &cobra.Command{
		Use:   "up",
		Short: "Run the local server in the foreground",
		Long: "Run an API server, the manager and a node daemon in this process, and write the state folder's kubeconfig.\n" +
			"Agents take their PATH and keys from this process. Ending it leaves them running, and the next one finds them again.",
		Example: `  paneward up

  # With kubectl, in a folder of its own
  paneward up --dir state &
  kubectl --kubeconfig state/kubeconfig get paneward`,
		Args:              wantArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := refuseRemoteFlags(command); err != nil {
				return err
			}
			err := firstError(checkTiming(options.Timing), checkVerbosity(verbosity), checkAddress("metrics-bind-address", options.Metrics),
				checkMaxTerminals(options.MaxTerminals), checkEventTTL(options.EventTTL), readDesktopVariable(command.Flags(), &options.Desktop))
			if err == nil && keepAwake {
				options.Inhibitor, err = inhibit.Find()
			}
			if err != nil {
				return err
			}
			return a.up(command.Context(), options, verbosity)
		},
	}
	addTimingFlags(command.Flags(), &options.Timing)
	addMaxTerminalsFlag(command.Flags(), &options.MaxTerminals)
	command.Flags().DurationVar(&options.EventTTL, "event-ttl", controlplane.DefaultEventTTL, "How long Events are kept")
	addMetricsFlag(command.Flags(), &options.Metrics)
	command.Flags().BoolVar(&options.Desktop, "desktop-notifications", true, "Show questions, failures and uncertain deliveries on the desktop; also $"+desktopVariable)
	command.Flags().BoolVar(&keepAwake, "keep-awake", false, "Stop this machine from sleeping while an agent works")
	addVerbosityFlag(command.Flags(), &verbosity)
	return command
}

func readDesktopVariable(flags *pflag.FlagSet, desktop *bool) (err error) {
	if value := os.Getenv(desktopVariable); value != "" && !flags.Changed("desktop-notifications") {
		if *desktop, err = strconv.ParseBool(value); err != nil {
			return usagef("$%s must be true or false, not %q", desktopVariable, value)
		}
	}
	return nil
}

func addTimingFlags(flags *pflag.FlagSet, timing *activity.Timing) {
	flags.DurationVar(&timing.Quiet, "quiet-time", timing.Quiet, "How long a busy terminal must print nothing before its screen may correct its status")
	flags.DurationVar(&timing.Interval, "probe-interval", timing.Interval, "Time between probes of a busy terminal")
	flags.IntVar(&timing.FailureLimit, "probe-failure-limit", timing.FailureLimit, "How many probes must fail in a row before a terminal is Unknown")
}

func addMaxTerminalsFlag(flags *pflag.FlagSet, limit *int) {
	flags.IntVar(limit, "max-terminals", 0, "How many agents may run here at once; 0 is no limit")
}

func checkMaxTerminals(limit int) error {
	if limit < 0 {
		return usagef("--max-terminals must be at least 0, not %d", limit)
	}
	return nil
}

func checkEventTTL(ttl time.Duration) error {
	if ttl < time.Second {
		return usagef("--event-ttl must be at least 1s, not %s", ttl)
	}
	return nil
}

func addVerbosityFlag(flags *pflag.FlagSet, verbosity *int) {
	flags.IntVarP(verbosity, "verbosity", "v", 0, "Log detail: 1 adds debugging, and 2 and more the Kubernetes libraries' own logs")
}

// refuseRemoteFlags keeps a command that seems aimed at a cluster from acting on this machine.
func refuseRemoteFlags(command *cobra.Command) error {
	for _, flag := range []string{"kubeconfig", "context", "cluster", "server", "namespace"} {
		if command.Flags().Changed(flag) {
			return usagef("%s acts on a whole state folder: choose it with --dir, not --%s", command.Name(), flag)
		}
	}
	return nil
}

func checkTiming(timing activity.Timing) error {
	switch {
	case timing.Quiet < minProbeTime || timing.Quiet > maxProbeTime:
		return usagef("--quiet-time must be from 10ms to 1h, not %s", timing.Quiet)
	case timing.Interval < minProbeTime || timing.Interval > maxProbeTime:
		return usagef("--probe-interval must be from 10ms to 1h, not %s", timing.Interval)
	case timing.FailureLimit < 1:
		return usagef("--probe-failure-limit must be at least 1, not %d", timing.FailureLimit)
	}
	return nil
}

func checkVerbosity(verbosity int) error {
	if verbosity < 0 {
		return usagef("--verbosity must be at least 0, not %d", verbosity)
	}
	return nil
}

func (a *app) up(ctx context.Context, options localserver.Options, verbosity int) error {
	dir, err := a.conn.Dir()
	if err != nil {
		return err
	}
	log := setUpLogging(localserver.BoundLog(a.ErrOut, dir), verbosity)
	ctx, stop := untilSignal(logr.NewContext(ctx, log))
	defer stop()

	err = localserver.Serve(ctx, dir.Path(), options)
	if _, ok := errors.AsType[*statedir.LockedError](err); ok {
		return fmt.Errorf("%w: use that one, stop it with \"%s\", or choose another --dir", err, a.conn.LocalCommand("down"))
	}
	if err == nil {
		log.Info("Stopped; agents are left running", "stopThemWith", a.conn.LocalCommand("down"))
	}
	return err
}
