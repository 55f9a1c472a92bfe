package proc

import (
	"strconv"

	"golang.org/x/sys/unix"
)

// BeforeBoot reports that the machine has restarted since the process began.
func (id ID) BeforeBoot() bool {
	born, unknown := strconv.ParseFloat(id.Born, 64)
	boot, err := unix.SysctlTimeval("kern.boottime")
	return unknown == nil && err == nil && born < float64(boot.Sec)
}
