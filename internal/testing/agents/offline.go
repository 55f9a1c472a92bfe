package agents

import (
	"fmt"
	"net"
)

// Offline returns an error unless loopback is the only network interface that is up. It sends nothing.
func Offline() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return fmt.Errorf("listing network interfaces: %w", err)
	}
	return onlyLoopback(interfaces)
}

func onlyLoopback(interfaces []net.Interface) error {
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("agent CLIs run only with no way out, but the interface %s is up: use hack/offline", i.Name)
		}
	}
	return nil
}
