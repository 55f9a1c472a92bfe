package demo

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

const gatePoll = 20 * time.Millisecond

// wait lasts until the gate's file exists or, with no gate, for its length.
type wait struct {
	length time.Duration
	gate   string
}

func parseWait(text, gates string, otherwise time.Duration) (wait, error) {
	if text == "" {
		return wait{length: otherwise}, nil
	}
	if seconds, err := strconv.Atoi(text); err == nil {
		return wait{length: time.Duration(seconds) * time.Second}, nil
	}
	if length, err := time.ParseDuration(text); err == nil {
		return wait{length: length}, nil
	}
	return gateWait(text, gates)
}

func gateWait(name, gates string) (wait, error) {
	if !regexp.MustCompile(`^[\w-]+$`).MatchString(name) {
		return wait{}, fmt.Errorf("%q is not a gate's name", name)
	}
	if gates == "" {
		return wait{}, fmt.Errorf("the gate %q needs --gates or $%s", name, EnvGates)
	}
	return wait{gate: filepath.Join(gates, name)}, nil
}

// pass returns when the wait runs out or the context does.
func (w wait) pass(ctx context.Context) {
	if w.gate == "" {
		sleep(ctx, w.length)
		return
	}
	for {
		if _, err := os.Stat(w.gate); err == nil || !sleep(ctx, gatePoll) {
			return
		}
	}
}

func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
