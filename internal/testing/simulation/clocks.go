package simulation

import (
	"math/rand/v2"
	"time"
)

var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// clocks are how far the machine's two clocks are ahead of the time that its processes have had.
type clocks struct{ wall, steady time.Duration }

func (w *world) time() time.Time       { return epoch.Add(w.now + w.clocks.wall) }
func (w *world) steadyTime() time.Time { return epoch.Add(w.now + w.clocks.steady) }

// scheduleJumps draws from numbers of its own, so that the rest of a schedule is the same with or without them.
func (w *world) scheduleJumps(seed uint64) {
	draw := rand.New(rand.NewPCG(seed, 1))
	for draw.IntN(4) == 0 {
		at := time.Duration(draw.Int64N(int64([]time.Duration{2 * time.Second, stormy}[draw.IntN(2)])))
		span := []time.Duration{10 * time.Second, 5 * time.Minute, 9 * time.Hour}[draw.IntN(3)]
		// The machine sleeps, its clock is set back, or it is paused as a virtual machine can be.
		by := []clocks{{wall: span}, {wall: -span}, {wall: span, steady: span}}[draw.IntN(3)]
		w.after(at, func() {
			w.logf("the wall clock jumps by %s, and the steady one by %s", by.wall, by.steady)
			w.clocks.wall, w.clocks.steady = w.clocks.wall+by.wall, w.clocks.steady+by.steady
		})
	}
}
