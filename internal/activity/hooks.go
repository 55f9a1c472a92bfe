package activity

import (
	"slices"
	"time"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/shim/wire"
)

func (s *State) applyHook(event *wire.Event, rules Rules) {
	hook := event.Hook
	if hook == nil || hook.Incarnation != s.Incarnation || !s.fromLead(hook.Lineage) {
		return
	}
	for _, signal := range rules.ReadHook(*hook) {
		if !signal.FromSubagent {
			s.applyLeadSignal(&signal, event.At)
		}
		s.applyHoldSignal(&signal)
	}
}

// fromLead tells the lead's hooks from those of a CLI that the lead started.
// The first caller is the lead, since another needs a turn to be started in.
func (s *State) fromLead(lineage []int) bool {
	if len(lineage) == 0 {
		return true
	}
	if slices.Contains(lineage[1:], s.lead) {
		return false
	}
	s.lead = lineage[0]
	return true
}

func (s *State) applyLeadSignal(signal *evidence.Signal, at time.Time) {
	if signal.Kind == evidence.SessionEnded {
		return
	}
	if signal.Session != "" && signal.Session != s.session {
		s.changeSession(signal.Session)
	}
	if signal.Turn != "" && signal.Turn == s.sent.stale {
		return
	}
	switch signal.Kind {
	case evidence.TurnStarted:
		s.turnStarted(signal)
	case evidence.Working, evidence.ToolStarted, evidence.ToolEnded:
		s.turnWorking(signal)
	case evidence.TurnEnded:
		s.turnEnded(signal, at)
	default:
		return
	}
	if s.session != "" {
		s.Conversation = s.session
	}
}

func (s *State) changeSession(session string) {
	if s.session != "" {
		// A turn seen only on screen may be the new session's first, ahead of its hooks.
		if turn := s.openTurn(); turn != nil && (turn.Source == v1alpha1.SourceHook || turn.Phase == TurnEnding) {
			s.closeUnseen(turn, evidence.Interrupted)
		}
		s.Holds = slices.DeleteFunc(s.Holds, func(hold Hold) bool { return !hold.outlivesSession() })
		s.Conversation = ""
	}
	s.session = session
}

func (s *State) turnStarted(signal *evidence.Signal) {
	prompt := evidence.Fingerprint(signal.Prompt)
	ours := prompt == s.sent.prompt
	if !ours && prompt == s.sent.overdue && s.Submitted < s.sent.paste {
		s.sent.overdue, s.sent.stale = "", signal.Turn
		return
	}
	if ours {
		s.sent.prompt = ""
	}
	turn := s.openTurn()
	inside := turn != nil && turn.Phase == TurnOpen && signal.Turn != "" && signal.Turn == turn.id && turn.Prompt != ""
	switch {
	case inside && !ours:
		return
	case turn == nil, turn.Phase != TurnOpen, turn.Prompt != "", turn.Begun < max(s.sent.enter, s.Submitted):
		turn = s.beginTurn(v1alpha1.SourceHook, signal.Rule)
	}
	turn.Source, turn.Rule, turn.id, turn.joined = v1alpha1.SourceHook, signal.Rule, signal.Turn, inside
	turn.Prompt, turn.SelfStarted, turn.SeenWorking = prompt, signal.SelfStarted, true
	s.dialogEpoch = s.Seq
}

func (s *State) turnWorking(signal *evidence.Signal) {
	turn := s.turnOf(signal)
	if turn == nil {
		return
	}
	turn.Phase, turn.unsure, turn.SeenWorking = TurnOpen, false, true
	turn.tool = signal.Kind == evidence.ToolStarted || turn.tool && signal.Kind == evidence.Working
	if signal.Kind == evidence.ToolEnded {
		s.dialogEpoch = s.Seq
	}
}

func (s *State) turnEnded(signal *evidence.Signal, at time.Time) {
	last := s.lastTurn()
	if last != nil && last.Phase == TurnOver && signal.Turn == "" && last.ended > max(s.sent.enter, s.Submitted) {
		return
	}
	turn := s.turnOf(signal)
	if turn == nil {
		return
	}
	// Some CLIs follow the hook of an error or an interrupt with their plain stop hook.
	if turn.Phase == TurnEnding && turn.Outcome.Ending != evidence.Clean && signal.Outcome.Ending == evidence.Clean {
		return
	}
	turn.Phase, turn.endedAt, turn.tool = TurnEnding, at, false
	turn.Outcome, turn.unsure = signal.Outcome, signal.Unsure
	turn.EndSource, turn.EndRule = v1alpha1.SourceHook, signal.Rule
}

// turnOf returns the turn that a signal belongs to, begun now if its start was missed, or nil if that turn is past.
func (s *State) turnOf(signal *evidence.Signal) *Turn {
	over := func(turn Turn) bool {
		return turn.Phase == TurnOver && turn.id == signal.Turn && turn.Incarnation == s.Incarnation
	}
	turn := s.openTurn()
	switch {
	case turn != nil && (signal.Turn == "" || signal.Turn == turn.id):
		return turn
	case signal.Turn != "" && slices.ContainsFunc(s.Turns, over):
		return nil
	case turn != nil && (turn.id == "" && turn.Phase == TurnOpen || turn.joined):
	case turn != nil && turn.Phase == TurnOpen && turn.Begun > s.Submitted:
		return nil
	default:
		turn = s.beginTurn(v1alpha1.SourceHook, signal.Rule)
	}
	turn.id = signal.Turn
	return turn
}
