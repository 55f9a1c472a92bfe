package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// signalError is the cause of a context that untilSignal ended.
type signalError struct{ signal syscall.Signal }

func (s signalError) Error() string { return s.signal.String() }

// untilSignal returns a context that the first interrupt ends. A second one ends the process.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	// Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		defer signal.Stop(signals)
		select {
		case received := <-signals:
			cancel(signalError{received.(syscall.Signal)})
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// interruption returns the signal that ended ctx as an error, or nil.
func interruption(ctx context.Context) error {
	if cause, ok := errors.AsType[signalError](context.Cause(ctx)); ok {
		return cause
	}
	return nil
}
