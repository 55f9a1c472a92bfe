package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/paneward/paneward/internal/cli/display"
	"github.com/paneward/paneward/internal/conditions"
	shimclient "github.com/paneward/paneward/internal/shim/client"
	"github.com/paneward/paneward/internal/shim/wire"
)

const (
	// maxLogWord bounds each part of a line that a shim or an agent chooses.
	maxLogWord      = 80
	closingPatience = 5 * time.Second
)

func (a *app) logsCommand() *cobra.Command {
	var follow bool
	var output string
	command := &cobra.Command{
		Use:   "logs TERMINAL",
		Short: "Print what has happened in a terminal",
		Long: "Print a terminal's journal, oldest first: starts and exits, the agent's hooks, what Paneward sent, and when a person\n" +
			"attached or typed. The journal is bounded, and ends with its Pod. It is not the agent's output: see screen for that.",
		Example: `  paneward logs reviewer
  paneward logs asg/review --follow -o json`,
		Args:              wantArgs(1, 1),
		ValidArgsFunction: firstOnly(a.completeNames(terminalKind)),
		RunE: func(command *cobra.Command, args []string) error {
			if output != "" && output != "json" {
				return usagef("--output must be json, not %q", output)
			}
			ctx, stop := untilSignal(command.Context())
			defer stop()
			err := a.logs(ctx, args[0], follow, output == "json")
			return firstError(interruption(ctx), err)
		},
	}
	command.Flags().BoolVarP(&follow, "follow", "f", false, "Go on printing events as they happen")
	command.Flags().StringVarP(&output, "output", "o", "", "With json, print each event whole, as one line")
	completeFlag(command, "output", "json")
	return command
}

func (a *app) logs(ctx context.Context, arg string, follow, asJSON bool) error {
	finding, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	terminal, shim, err := a.findShim(finding, arg)
	if err != nil {
		return err
	}
	reader := &journalReader{app: a, shim: shim, asJSON: asJSON}
	if err := reader.catchUp(ctx); err != nil {
		return unreachable(terminal, err)
	}
	if !follow {
		return nil
	}
	watching, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err = shim.Watch(watching, func(notice wire.Notice) {
		if notice.Seq > reader.read {
			if err := reader.catchUp(watching); err != nil {
				// If the shim is ending, the watch says so first.
				time.AfterFunc(closingPatience, func() { stop(err) })
			}
		}
	})
	if err = firstError(context.Cause(watching), err); errors.Is(err, io.EOF) || errors.Is(err, shimclient.ErrNotListening) {
		a.console.Say(display.Normal, "Terminal %s has closed.", terminal.Name)
		return nil
	}
	return unreachable(terminal, err)
}

// journalReader prints each event of a journal once.
type journalReader struct {
	app    *app
	shim   *shimclient.Client
	asJSON bool
	read   uint64
}

func (r *journalReader) catchUp(ctx context.Context) error {
	for {
		probing, cancel := context.WithTimeout(ctx, requestTimeout)
		snapshot, err := r.shim.Probe(probing, wire.Probe{After: r.read})
		cancel()
		if err != nil {
			return err
		}
		before := r.read
		for _, event := range snapshot.Events {
			if event.Seq > r.read+1 {
				r.app.console.Say(display.Faint, "The journal no longer has events %d to %d.", r.read+1, event.Seq-1)
			}
			if err := r.print(event); err != nil {
				return err
			}
			r.read = max(r.read, event.Seq)
		}
		if !snapshot.More || r.read == before {
			return nil
		}
	}
}

func (r *journalReader) print(event wire.Event) error {
	out := display.Writer(r.app.Out)
	if r.asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(event)
	}
	_, err := fmt.Fprintf(out, "%s  %4d  %-9s  %s\n", event.At.Local().Format(time.RFC3339), event.Seq, logWord(string(event.Kind)), describeEvent(event))
	return err
}

func describeEvent(event wire.Event) string {
	switch {
	case event.Hook != nil:
		return logWord(event.Hook.Name)
	case event.Step != nil && event.Step.Attempt > 0:
		return fmt.Sprintf("%s, attempt %d of the assignment with UID %s", logWord(string(event.Step.Kind)), event.Step.Attempt, logWord(event.Step.Holder))
	case event.Step != nil:
		return fmt.Sprintf("%s, for question %s", logWord(string(event.Step.Kind)), logWord(event.Step.Holder))
	}
	switch event.Kind {
	case wire.EventTyped:
		return "a person typed"
	case wire.EventSubmitted:
		return "a person pressed a key that may submit"
	case wire.EventPresence:
		return "a person attached or detached"
	case wire.EventDraining:
		return "the Pod is terminating"
	default:
		return "incarnation " + logWord(event.Incarnation)
	}
}

func logWord(text string) string { return conditions.Line(text, maxLogWord) }
