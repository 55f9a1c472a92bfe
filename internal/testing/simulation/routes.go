package simulation

import "github.com/paneward/paneward/api/v1alpha1"

// Route is the way by which prompts are meant to reach the agent.
type Route string

// The routes. A terminal whose channel fails goes on by keys.
const (
	Keys    Route = "keys"
	Channel Route = "channel"
	Stream  Route = "Stream"
	ACP     Route = "ACP"
)

// Routes lists each route once.
var Routes = []Route{Keys, Channel, Stream, ACP}

// RouteOf is the route of a seed's schedule. Keys, channels and pipes have a third each.
func RouteOf(seed uint64) Route { return []Route{Keys, Stream, Channel, Keys, Channel, ACP}[seed%6] }

func (r Route) transport() v1alpha1.Transport {
	if r == Keys || r == Channel {
		return v1alpha1.TransportTerminal
	}
	return v1alpha1.Transport(r)
}
