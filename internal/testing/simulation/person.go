package simulation

import (
	"time"

	"github.com/paneward/paneward/internal/shim/wire"
)

// person passes a person's keys on, as an attached client's are.
func (s *shim) person(keys ...key) {
	for _, input := range keys {
		if !s.agent.alive {
			return
		}
		s.logf("person sends %q %q", input.name, input.text)
		kind := wire.EventTyped
		if input.name == "Enter" {
			kind = wire.EventSubmitted
		}
		s.append(wire.Event{Kind: kind})
		s.agent.receive(input)
	}
}

func (w *world) personTypes()        { w.shim.person(key{text: "hm "}) }
func (w *world) personPressesEnter() { w.shim.person(key{name: "Enter"}) }
func (w *world) personInterrupts()   { w.shim.person(key{name: "Escape"}) }
func (w *world) personClears()       { w.shim.person(key{name: "C-c"}) }
func (w *world) personPrompts()      { w.shim.person(key{text: "what now"}, key{name: "Enter"}) }

// personRedirects attaches, interrupts, perhaps gives another prompt, and leaves.
func (w *world) personRedirects() {
	if w.shim.run == nil {
		return
	}
	w.shim.present(1)
	w.personInterrupts()
	w.after(w.upTo(10*time.Second), func() {
		if w.rand.IntN(3) > 0 {
			w.personPrompts()
		}
		w.after(w.upTo(2*time.Second), func() { w.shim.present(-1) })
	})
}

func (s *shim) present(more int) {
	s.attached += more
	s.logf("%d attached", s.attached)
	s.append(wire.Event{Kind: wire.EventPresence})
}
