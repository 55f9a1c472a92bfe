package activity

// followResize takes the conversation as it is drawn at a new size for the one that was there at our Enter.
// Otherwise it would seem to have grown, and its last turn would pass for ours.
func (s *State) followResize() {
	frame := &s.Frame
	if s.resized <= s.sent.paste || !s.TurnExpected() || s.InTurn() || !frame.LeadReady() {
		return
	}
	// A daemon that has only replayed the journal has nothing to compare with.
	if !s.restSeen || s.restEcho+s.restReply != "" && s.endsAsAtRest() {
		s.history = frame.History
	}
}

// endsAsAtRest reports the same last prompt and reply. Either sight of them may lack their start.
func (s *State) endsAsAtRest() bool {
	same := func(now, before string) bool { return endsWith(now, before) || endsWith(before, now) }
	return same(s.Frame.Echo, s.restEcho) && same(s.Frame.Outcome.Text, s.restReply)
}
