package proc

import (
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// BornAt is when the process began, or very long ago if that is unknown.
func (id ID) BornAt() time.Time {
	born, _ := strconv.ParseFloat(id.Born, 64)
	return time.UnixMicro(int64(born * 1e6))
}

// BeforeBoot reports that the machine has restarted since the process began.
func (id ID) BeforeBoot() bool {
	born, unknown := strconv.ParseFloat(id.Born, 64)
	boot, err := unix.SysctlTimeval("kern.boottime")
	return unknown == nil && err == nil && born < float64(boot.Sec)
}
