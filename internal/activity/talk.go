package activity

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/protocol"
	"github.com/paneward/paneward/internal/shim/wire"
)

// OpeningLabel is the label of a run that holds its evidence.Opening, as JSON.
const OpeningLabel = "opening"

// Talk is what a run on pipes has in place of a screen.
type Talk struct {
	// Protocol is empty for a run in a terminal.
	Protocol string
	Standing evidence.Standing
	// Owed are the frames that the protocol calls for now.
	Owed []json.RawMessage
	// Skipped counts the lines that meant nothing.
	Skipped int64

	// dialogue is nil if this build does not know the Protocol.
	dialogue evidence.Dialogue
	opening  evidence.Opening
	// heard is the newest frame from the agent, and asked our newest write that calls for one.
	heard, asked     uint64
	heardAt, askedAt time.Time
	// missed reports a gap in the journal that the dialogue has yet to be told of.
	missed bool
	// fenced is the delivery that the newest fence was for.
	fenced string
}

// Refusal is a protocol's word that it did not take a prompt.
type Refusal struct {
	// Prompt is the event that sent it.
	Prompt uint64
	Text   string
}

// Structured reports a run that has frames, and no screen.
func (t *Talk) Structured() bool { return t.Protocol != "" }

// promptKey names one attempt's prompt to the agent, which names the turn after it.
func promptKey(holder string, attempt int32) string {
	return uuid.NewSHA1(uuid.NameSpaceOID, []byte(holder+"/"+strconv.Itoa(int(attempt)))).String()
}

// PromptFrames begin a turn. The first of a conversation that replaces a lost one carries the recap.
func (s *State) PromptFrames(holder string, attempt int32, text string) []json.RawMessage {
	if s.opening.Recap != "" && !s.hadTurn && !s.blind {
		text = s.opening.Recap + "\n\n" + text
	}
	return s.dialogue.Prompt(promptKey(holder, attempt), text)
}

// InterruptFrames stop the turn. There are none in a terminal.
func (s *State) InterruptFrames() []json.RawMessage {
	if s.dialogue == nil {
		return nil
	}
	return s.dialogue.Interrupt()
}

// Fence returns a harmless input, after which the shim refuses a prompt that an earlier call may still be carrying.
// It is nil once sent, and while the agent is in no state in which a prompt would have been written.
func (s *State) Fence(holder string) *wire.Input {
	if s.dialogue == nil || s.fenced == holder || s.Ended() || !s.Standing.Open || s.InTurn() || s.Standing.Question != nil {
		return nil
	}
	// With no question open, an answer is a frame that does nothing.
	input := &wire.Input{Expect: s.Expect(), Kind: wire.StepControl, Frames: s.dialogue.Answer(evidence.Pick(0, "")), Note: holder}
	input.Expect.Talking = true
	return input
}

// join readies the dialogue for the next frame, and reports whether there is one.
func (s *State) join(name string, snapshot *wire.Snapshot) bool {
	if s.Protocol == "" {
		s.Protocol, s.dialogue = name, protocol.NewDialogue(name)
		if run := snapshot.Run; run != nil && run.Incarnation == s.Incarnation {
			// With no opening to go by, the handshake fails and says so.
			_ = json.Unmarshal([]byte(run.Labels[OpeningLabel]), &s.opening)
		}
	}
	if s.dialogue == nil || !s.missed {
		return s.dialogue != nil
	}
	var note Note
	if latest := snapshot.Latest; latest != nil && latest.Incarnation == s.Incarnation {
		note = NoteOf(latest)
		if key := promptKey(latest.Holder, latest.Attempt); latest.Seq <= s.Gap && key != s.sent.key {
			s.sent = sent{paste: latest.Seq, enter: latest.Seq, at: latest.At, prompt: note.Prompt, key: key}
		}
	}
	// The receipt may be in the gap. The dialogue is in doubt until the agent says where it stands.
	s.missed, s.sent.awaited = false, false
	s.dialogue.Gap(note.Memo)
	return true
}

func (s *State) applyTraffic(event *wire.Event) {
	traffic := event.Traffic
	for _, frame := range traffic.Sent {
		s.applyNews(s.dialogue.Sent(frame), event.At)
	}
	s.Skipped += int64(min(max(0, traffic.Skipped), wire.MaxLine))
	switch {
	case traffic.Head != "":
		s.applyNews(s.dialogue.Oversized(traffic.Head), event.At)
	case len(traffic.Received) > 0:
		news := s.dialogue.Received(traffic.Received)
		if s.applyNews(news, event.At); news.Skipped {
			s.Skipped++
		}
	default:
		return
	}
	s.heard, s.heardAt = event.Seq, event.At
}

func (s *State) applyNews(news evidence.News, at time.Time) {
	for i := range news.Signals {
		signal := &news.Signals[i]
		if !signal.FromSubagent {
			s.applyFrameSignal(signal, at)
		}
		s.applyReport(signal)
		s.applyHoldSignal(signal)
	}
	// A dialogue keeps a hold until it knows whether a pass follows.
	s.FollowUpDue = false
}

// applyFrameSignal takes a protocol at its word: unlike hooks, frames come in order and none is lost unnoticed.
func (s *State) applyFrameSignal(signal *evidence.Signal, at time.Time) {
	if signal.Session != "" && signal.Session != s.Session {
		if s.Session != "" {
			s.Conversation = ""
		}
		s.Session = signal.Session
	}
	turn := s.openTurn()
	switch {
	case signal.Kind == evidence.PromptLost && signal.Turn == s.sent.key:
		s.Refusal, s.sent.awaited = Refusal{Prompt: s.sent.enter, Text: signal.Outcome.Text}, false
		return
	case signal.Kind == evidence.TurnStarted:
		s.frameBeganTurn(signal)
	case turn == nil:
		return
	case signal.Kind == evidence.ToolStarted, signal.Kind == evidence.ToolEnded:
		turn.tool = signal.Kind == evidence.ToolStarted
	case signal.Kind == evidence.TurnEnded:
		turn.Outcome, turn.EndSource, turn.EndRule, turn.EndedAt = signal.Outcome, v1alpha1.SourceProtocol, signal.Rule, at
		s.close(turn)
	}
	if s.Session != "" {
		s.Conversation = s.Session
	}
}

func (s *State) frameBeganTurn(signal *evidence.Signal) {
	turn := s.beginTurn(v1alpha1.SourceProtocol, signal.Rule)
	ours := signal.Turn != "" && signal.Turn == s.sent.key
	turn.announced, turn.SelfStarted, turn.AfterEnter = true, signal.SelfStarted, ours
	if !ours {
		return
	}
	turn.Prompt, s.sent.awaited = s.sent.prompt, false
	if signal.Prompt != "" {
		turn.Prompt = evidence.Fingerprint(strings.TrimPrefix(signal.Prompt, s.opening.Recap))
	}
}

// applyStanding is to a run on pipes what a read of the screen is to one in a terminal.
func (s *State) applyStanding(snapshot *wire.Snapshot) {
	s.Frame.Fresh, s.Frame.Tried = true, true
	if !s.join(snapshot.Run.Protocol, snapshot) {
		return
	}
	s.Standing, s.Owed = s.dialogue.Standing(), s.dialogue.Owed(s.opening)
	s.Started = s.Started || s.Standing.Open
}
