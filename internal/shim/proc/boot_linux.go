package proc

import (
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// tick is the unit of a process's start time, on every architecture that Go supports.
const tick = 10 * time.Millisecond

// BornAt is the latest moment at which the process can have begun, or zero if that is unknown.
func (id ID) BornAt() time.Time {
	_, born, _ := strings.Cut(id.Born, "/")
	ticks, err := strconv.ParseInt(born, 10, 64)
	var uptime unix.Timespec
	if err != nil || unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime) != nil {
		return time.Time{}
	}
	return time.Now().Add(time.Duration(ticks+1)*tick - time.Duration(uptime.Nano()))
}

// BeforeBoot reports that the machine has restarted since the process began.
func (id ID) BeforeBoot() bool {
	boot, _, known := strings.Cut(id.Born, "/")
	return known && boot != "" && bootID() != "" && boot != bootID()
}
