package proc

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"
)

const stateZombie = 5

// AdoptOrphans does nothing: here launchd reaps every orphan, and Tree finds them by their marker.
func AdoptOrphans() error { return nil }

// Tethered returns attributes for a child in its own session. Here it can outlive this process.
func Tethered() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func inspect(pid int) (info, error) {
	if pid <= 0 {
		return info{}, unix.ESRCH
	}
	k, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return info{}, err
	}
	return describe(k), nil
}

func describe(k *unix.KinfoProc) info {
	return info{
		ID:         ID{PID: int(k.Proc.P_pid), Born: fmt.Sprintf("%d.%06d", k.Proc.P_starttime.Sec, k.Proc.P_starttime.Usec)},
		parent:     int(k.Eproc.Ppid),
		group:      int(k.Eproc.Pgid),
		foreground: int(k.Eproc.Tpgid),
		zombie:     k.Proc.P_stat == stateZombie,
		name:       unix.ByteSliceToString(k.Proc.P_comm[:]),
	}
}

// executableName has nothing to add: here a script is already named after its interpreter.
func executableName(int) string { return "" }

func environment(pid int) []byte {
	argsAndEnvironment, _ := unix.SysctlRaw("kern.procargs2", pid)
	return argsAndEnvironment
}

func everyProcess() []info { return list("kern.proc.all") }

func groupMembers(group, _ int) []info { return list("kern.proc.pgrp", group) }

func list(name string, args ...int) []info {
	processes, _ := unix.SysctlKinfoProcSlice(name, args...)
	all := make([]info, len(processes))
	for i := range processes {
		all[i] = describe(&processes[i])
	}
	return all
}

func awaitExit(ctx context.Context, id ID) error {
	queue, err := unix.Kqueue()
	if err != nil {
		return err
	}
	defer unix.Close(queue)
	if _, err := unix.Kevent(queue, []unix.Kevent_t{
		{Ident: uint64(id.PID), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT},
		{Filter: unix.EVFILT_USER, Flags: unix.EV_ADD},
	}, nil, nil); err != nil {
		return err
	}
	if !id.Alive() {
		return nil
	}
	woken := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_, _ = unix.Kevent(queue, []unix.Kevent_t{{Filter: unix.EVFILT_USER, Fflags: unix.NOTE_TRIGGER}}, nil, nil)
		close(woken)
	})
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		_, err = unix.Kevent(queue, nil, make([]unix.Kevent_t, 1), nil)
	}
	if !stop() {
		<-woken
		return ctx.Err()
	}
	return err
}

func peer(fd int) (int, error) {
	return unix.GetsockoptInt(fd, unix.SOL_LOCAL, unix.LOCAL_PEERPID)
}
