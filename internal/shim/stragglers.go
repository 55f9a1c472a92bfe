package shim

import (
	"context"
	"time"

	"github.com/paneward/paneward/internal/shim/wire"
)

const (
	// stragglerPatience is as long as the CLIs themselves give a hook. What runs for longer is taken for a daemon.
	stragglerPatience = 10 * time.Minute
	// stragglerGrace is the age up to which a stop waits, so that a quick hook or a status line costs no later try.
	stragglerGrace = time.Second
)

// awaitStragglers refuses a stop while something that the agent started after a moment still runs.
func (s *server) awaitStragglers(ctx context.Context, after time.Time) error {
	s.mu.Lock()
	live, tree := s.state.Live(), s.state.Pane.Tree()
	s.mu.Unlock()
	if !live || time.Since(after) > stragglerPatience {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, stragglerGrace)
	defer cancel()
	// Each round catches what the last one left behind.
	for {
		stragglers := tree.BornAfter(after)
		if len(stragglers) == 0 {
			return nil
		}
		for _, straggler := range stragglers {
			young, cancel := context.WithDeadline(ctx, straggler.BornAt().Add(stragglerGrace))
			ended := straggler.Wait(young)
			cancel()
			if !ended || ctx.Err() != nil {
				return wire.Errorf(wire.CodeBusy, "a process that began as its last turn ended, such as a hook, still runs")
			}
		}
	}
}
