// Package flakypty runs a CLI behind a pty that drops or delays whole pastes and Enters.
// As in a real terminal, order is kept: a late input holds back all that follows it.
// Output, size, signals and the exit status pass through.
//
//	flakypty [--seed N] [--drop-paste P] [--delay-paste P] [--drop-enter P] [--delay-enter P]
//	         [--max-delay D] [--spare-under BYTES] [--log FILE] -- CLI [ARG...]
//
// The same seed gives the nth paste and the nth Enter the same fate.
package flakypty

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// drainLimit bounds the wait for output after the CLI's exit, since a child of it may hold the pty open.
const drainLimit = 5 * time.Second

type options struct {
	seed         int64
	paste, enter rates
	maxDelay     time.Duration
	spareUnder   int
	log          string
	command      []string
}

type rates struct{ drop, delay float64 }

// Main returns the CLI's exit code. If a signal such as SIGKILL ended the CLI, this process dies of it too.
func Main(args []string) int {
	opts, err := parseOptions(args)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	var status syscall.WaitStatus
	if err == nil {
		status, err = run(opts)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "flakypty:", err)
		return 2
	}
	if status.Signaled() {
		return dieOf(status.Signal())
	}
	return status.ExitStatus()
}

// dieOf falls back on a shell's exit code for the signals that Go would answer with a stack dump, or ignore.
func dieOf(cause syscall.Signal) int {
	switch cause {
	case syscall.SIGKILL, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT:
		if syscall.Kill(os.Getpid(), cause) == nil {
			time.Sleep(drainLimit)
		}
	}
	return 128 + int(cause)
}

func parseOptions(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("flakypty", flag.ContinueOnError)
	flags.Int64Var(&o.seed, "seed", 0, "seed of the dice")
	flags.Float64Var(&o.paste.drop, "drop-paste", 0, "`probability` that a paste is lost")
	flags.Float64Var(&o.paste.delay, "delay-paste", 0, "`probability` that a paste is late")
	flags.Float64Var(&o.enter.drop, "drop-enter", 0, "`probability` that an Enter is lost")
	flags.Float64Var(&o.enter.delay, "delay-enter", 0, "`probability` that an Enter is late")
	flags.DurationVar(&o.maxDelay, "max-delay", 2*time.Second, "longest delay")
	flags.IntVar(&o.spareUnder, "spare-under", 0, "never drop a paste of fewer `bytes` than this")
	flags.StringVar(&o.log, "log", "", "`file` to append each paste's and Enter's fate to")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.command = flags.Args()
	for _, p := range []float64{o.paste.drop, o.paste.delay, o.enter.drop, o.enter.delay} {
		if p < 0 || p > 1 {
			return o, fmt.Errorf("the probability %v is not between 0 and 1", p)
		}
	}
	switch {
	case o.maxDelay <= 0:
		return o, errors.New("--max-delay must be more than zero")
	case len(o.command) == 0:
		return o, errors.New("no command: use flakypty [flags] -- CLI [ARG...]")
	}
	return o, nil
}

func run(opts options) (syscall.WaitStatus, error) {
	log := io.Discard
	if opts.log != "" {
		file, err := os.OpenFile(opts.log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return 0, err
		}
		defer file.Close()
		log = file
	}
	signals := make(chan os.Signal, 16)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2)
	defer signal.Stop(signals)

	saved, err := term.MakeRaw(syscall.Stdin)
	if err != nil {
		return 0, fmt.Errorf("standard input is not a terminal: %w", err)
	}
	defer func() { _ = term.Restore(syscall.Stdin, saved) }()
	size, err := pty.GetsizeFull(os.Stdin)
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(opts.command[0], opts.command[1:]...)
	inner, err := pty.StartWithSize(cmd, size)
	if err != nil {
		return 0, err
	}
	go func() {
		// Losing either terminal, or the log, is a hang-up.
		_ = newRelay(opts, inner, log).copy(os.Stdin)
		_ = cmd.Process.Signal(syscall.SIGHUP)
	}()
	return supervise(cmd, inner, signals)
}

func supervise(cmd *exec.Cmd, inner *os.File, signals <-chan os.Signal) (syscall.WaitStatus, error) {
	drained, exited := make(chan struct{}), make(chan error)
	go func() {
		defer close(drained)
		_, _ = io.Copy(os.Stdout, inner)
		// With the outer terminal gone, the CLI must still not block on its last output.
		_, _ = io.Copy(io.Discard, inner)
	}()
	go func() { exited <- cmd.Wait() }()
	for {
		select {
		case received := <-signals:
			if received == syscall.SIGWINCH {
				_ = pty.InheritSize(os.Stdin, inner)
			} else {
				_ = cmd.Process.Signal(received)
			}
		case err := <-exited:
			if cmd.ProcessState == nil {
				return 0, err
			}
			select {
			case <-drained:
			case <-time.After(drainLimit):
			}
			return cmd.ProcessState.Sys().(syscall.WaitStatus), nil
		}
	}
}
