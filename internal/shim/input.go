package shim

import (
	"context"
	"fmt"
	"time"

	"github.com/paneward/paneward/internal/shim/guard"
	"github.com/paneward/paneward/internal/shim/wire"
)

// input captures, compares, records and sends, with no other key in between.
func (s *server) input(ctx context.Context, input wire.Input) error {
	if err := guard.Validate(input); err != nil {
		return err
	}
	if err := s.keyboard.enter(ctx); err != nil {
		return err
	}
	defer s.keyboard.leave()
	r, sync, err := s.recordStep(ctx, input)
	if err != nil {
		return err
	}
	if err := sync(); err != nil {
		return fmt.Errorf("syncing the journal: %w", err)
	}
	// A recorded step is taken even if its caller has gone, so that the record stays true.
	return r.Send(input.Keys, input.Text)
}

func (s *server) recordStep(ctx context.Context, input wire.Input) (r *run, sync func() error, err error) {
	screen, err := s.lookAndLock(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer s.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	step, err := s.journal.Record().Admit(s.terminal(screen), input, time.Now())
	if err != nil {
		return nil, nil, err
	}
	if s.run.stop != nil {
		return nil, nil, wire.Errorf(wire.CodeChanged, "the agent is being stopped")
	}
	err = s.record(wire.Event{Kind: wire.EventInput, Step: &step})
	return s.run, s.journal.Syncer(), err
}
