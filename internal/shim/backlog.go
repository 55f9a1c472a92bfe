package shim

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/paneward/paneward/internal/shim/wire"
)

// The most hooks that wait for a full disk. Later ones are dropped, and the screen makes up for them.
const (
	maxBacklogBytes  = 4 << 20
	maxBacklogEvents = 4096
)

// backlog is what has happened, and what the disk has so far refused. While there is any, probes
// fail and nothing is typed, since a decision would rest on part of the story.
type backlog struct {
	// state reports that the folder's state is out of date.
	state  bool
	events []wire.Event
	bytes  int
	warned bool
}

// keep records an event that cannot be held back or repeated, now or once the disk takes it. The caller holds mu.
func (s *server) keep(event wire.Event) {
	event.Incarnation, event.At, s.typedAt = s.incarnation(), time.Now(), time.Time{}
	if event.Hook != nil {
		if (s.backlog.bytes >= maxBacklogBytes || len(s.backlog.events) >= maxBacklogEvents) && s.catchUp() != nil {
			return
		}
		s.backlog.bytes += len(event.Hook.Payload)
	}
	s.backlog.events = append(s.backlog.events, event)
	if err := s.catchUp(); err != nil && !s.backlog.warned {
		s.backlog.warned = true
		slog.Warn("Keeping events in memory until the disk takes them", "error", err)
	}
}

// catchUp writes the backlog. The caller holds mu.
func (s *server) catchUp() error {
	if s.backlog.state {
		if err := s.save(s.state); err != nil {
			return fmt.Errorf("saving the shim's state: %w", err)
		}
		s.backlog.state = false
	}
	if len(s.backlog.events) == 0 {
		return nil
	}
	if err := s.journal.Append(s.backlog.events...); err != nil {
		return err
	}
	s.backlog = backlog{}
	s.watchers.event()
	return nil
}
