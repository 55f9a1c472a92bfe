package activity

import (
	"slices"
	"time"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/evidence"
)

// maxTurns bounds State.Turns. The oldest are kept, since ours is among them.
const maxTurns = 8

// TurnPhase is how far a turn has come.
type TurnPhase int

// The phases.
const (
	TurnOpen TurnPhase = iota
	// TurnEnding has had its stop hook, and waits for a read to confirm it.
	TurnEnding
	TurnOver
)

// Turn is one turn of the lead agent.
type Turn struct {
	Phase TurnPhase
	// Begun is the newest event when the turn was first seen.
	Begun       uint64
	Incarnation string
	// Source and Rule are the witness of its start, and EndSource and EndRule that of its end.
	Source, EndSource v1alpha1.EvidenceSource
	Rule, EndRule     string

	// Prompt is the fingerprint of the prompt that a hook echoed, empty if none did.
	Prompt      string
	SelfStarted bool
	// AfterEnter reports that it began after our Enter, and that no person can have begun it.
	AfterEnter bool
	// Taken reports that the composer was seen empty during the turn.
	Taken bool
	// SeenWorking is false of a turn that only left traces.
	SeenWorking bool
	// Echo is the prompt as the screen last showed it.
	Echo string

	Outcome evidence.Outcome
	// Cut reports that the process ended in mid-turn.
	Cut bool

	id string
	// joined marks a prompt that arrived inside another turn, and may be answered after it.
	joined bool
	tool   bool
	unsure bool
	// before is the conversation as it looked before the turn.
	before string
	// endShown reports that the screen has shown the same ending.
	endShown bool
	ended    uint64
	endedAt  time.Time
}

// lastTurn returns this incarnation's newest turn, or nil.
func (s *State) lastTurn() *Turn {
	if n := len(s.Turns); n > 0 && s.Turns[n-1].Incarnation == s.Incarnation {
		return &s.Turns[n-1]
	}
	return nil
}

// openTurn returns the turn that is not over, or nil.
func (s *State) openTurn() *Turn {
	if turn := s.lastTurn(); turn != nil && turn.Phase != TurnOver {
		return turn
	}
	return nil
}

// TurnExpected reports that our newest Enter has not been followed by a turn.
func (s *State) TurnExpected() bool {
	last := s.lastTurn()
	return s.sent.enter > s.began && (last == nil || last.Begun < s.sent.enter && last.Prompt == "" && !last.Taken || last.Begun < s.sent.paste)
}

func (s *State) beginTurn(source v1alpha1.EvidenceSource, rule string) *Turn {
	if previous := s.openTurn(); previous != nil {
		var ending evidence.Ending
		if s.Typed > previous.Begun {
			ending = evidence.Interrupted
		}
		s.closeUnseen(previous, ending)
	}
	if len(s.Turns) == maxTurns {
		s.Turns = slices.Delete(s.Turns, maxTurns-1, maxTurns)
	}
	s.Turns = append(s.Turns, Turn{
		Begun: s.Seq, Incarnation: s.Incarnation, Source: source, Rule: rule,
		AfterEnter: s.sent.enter > s.sent.paste && s.Submitted < s.sent.paste && s.Gap < s.sent.paste,
		before:     s.history,
	})
	s.Started, s.ready, s.candidate = true, false, candidate{}
	return s.lastTurn()
}

// closeUnseen ends a turn whose last screen was never read. Only a sure stop hook then says how it ended.
func (s *State) closeUnseen(turn *Turn, otherwise evidence.Ending) {
	if turn.Phase == TurnOpen || turn.unsure {
		turn.Outcome = evidence.Outcome{Ending: otherwise}
		turn.EndSource, turn.EndRule = v1alpha1.SourceHook, ""
	}
	turn.Outcome.Partial = turn.Outcome.Partial || turn.Outcome.Text == ""
	turn.Phase, turn.ended = TurnOver, s.Seq
}

// closeSeen ends a turn at a frame that is ready.
func (s *State) closeSeen(turn *Turn) {
	shown := s.shownOutcome(turn)
	switch {
	case turn.Phase == TurnOpen:
		s.closeWithoutHook(turn, shown)
	case turn.Outcome.Ending != evidence.Clean && !shown.Ending.Blocked():
	case shown.Ending.Blocked(), turn.unsure && shown.Ending != evidence.Clean && shown.Ending != "":
		turn.Outcome, turn.EndSource, turn.EndRule = shown, v1alpha1.SourceScreen, s.Frame.OutcomeRule
	case turn.unsure && shown.Ending == "" && s.Typed > turn.Begun:
		turn.Outcome = evidence.Outcome{}
	case turn.Outcome.Text == "" && shown.Ending == evidence.Clean:
		turn.Outcome = shown
	case turn.Outcome.Text == "":
		turn.Outcome.Partial = true
	}
	turn.Phase, turn.ended = TurnOver, s.Seq
	s.ready = s.Frame.LeadReady()
}

func (s *State) closeWithoutHook(turn *Turn, shown evidence.Outcome) {
	turn.Outcome, turn.EndSource, turn.EndRule = shown, v1alpha1.SourceScreen, s.Frame.OutcomeRule
	if shown.Ending == "" {
		turn.EndRule = s.Frame.Screen.Rule
		// A CLI that reports a turn's start also reports its clean end.
		if turn.Prompt != "" {
			turn.Outcome.Ending = evidence.Interrupted
		}
	}
}

// shownOutcome is the ending on screen, unless it is left over from the turn before.
func (s *State) shownOutcome(turn *Turn) evidence.Outcome {
	if s.Frame.History == turn.before && s.Frame.History != "" {
		return evidence.Outcome{}
	}
	return s.Frame.Outcome
}
