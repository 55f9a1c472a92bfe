package transcript

import (
	"slices"

	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/shim/wire"
)

// link is a run's channel. Its frames and the CLI's hooks tell of the same turns, and each entry is taken from only one.
type link struct {
	connected, used bool
	// typed reports that the newest prompt went by keys, as it does when the channel has stopped working.
	typed bool
	// calls is by how many tool calls of this turn the hooks are ahead of the frames. Not every channel tells of those.
	calls int
}

func (r *run) followLink(event wire.Event) {
	switch {
	case event.Kind == wire.EventConnected:
		if r.link.used && r.dialogue != nil {
			r.dialogue.Gap(r.dialogue.Standing().Memo)
		}
		r.link.connected, r.link.used = true, true
	case event.Kind == wire.EventFrame:
		r.link.connected, r.link.used = true, true
	case event.Kind == wire.EventDisconnected, event.Kind == wire.EventAdopted:
		r.link.connected = false
	case event.Step != nil && (event.Step.Kind == wire.StepPaste || event.Step.Kind == wire.StepPrompt):
		r.link.typed, r.link.calls = event.Step.Kind == wire.StepPaste, 0
	}
}

// leftToChannel reports a hook's entry that the channel has too.
func (r *run) leftToChannel(entry evidence.Entry) bool {
	if !r.link.connected || r.dialogue == nil {
		return false
	}
	switch standing := r.dialogue.Standing(); {
	case entry.Kind == evidence.EntryToolCall:
		r.link.calls++
		return r.link.calls <= 0
	case entry.Kind == evidence.EntryNotice && standing.PromptsOnly:
		return false
	default:
		return standing.Open && !r.link.typed
	}
}

// besideHooks drops those of a channel's entries that the hooks have too.
func (r *run) besideHooks(entries []evidence.Entry) []evidence.Entry {
	return slices.DeleteFunc(entries, func(entry evidence.Entry) bool {
		if entry.Kind == evidence.EntryToolCall && !entry.FromSubagent {
			r.link.calls--
			return r.link.calls >= 0
		}
		return r.link.typed && (entry.Kind == evidence.EntryPrompt || entry.Kind == evidence.EntryMessage)
	})
}
