package proc

import "strings"

// BeforeBoot reports that the machine has restarted since the process began.
func (id ID) BeforeBoot() bool {
	boot, _, known := strings.Cut(id.Born, "/")
	return known && boot != "" && bootID() != "" && boot != bootID()
}
