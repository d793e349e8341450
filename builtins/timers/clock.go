package timers

import (
	"math"

	"github.com/djs-go/djs/builtins/internal/hosttime"
	"github.com/djs-go/djs/interp"
)

// All times are in microseconds.
const (
	microsecondsPerMs = 1000
	// endOfTime is the last instant that a Date can hold. No timer is due later, so no
	// amount of waiting takes a virtual clock past it.
	endOfTime = 8.64e15 * microsecondsPerMs
)

var (
	// lastDue is when the latest timer that ran was due.
	lastDue                          = interp.NewRunRoot()
	origin, lastReading, lastElapsed = interp.NewRoot(), interp.NewRoot(), interp.NewRoot()
)

// read reads the host's clock.
func read(vm *interp.VM) int64 {
	const limit = endOfTime / 1_000_000
	t := hosttime.Now(vm)
	if seconds := t.Unix(); seconds >= limit || seconds < -limit {
		return min(max(seconds, -limit), limit) * 1_000_000
	}
	return t.UnixMicro()
}

// now is never before a timer that has run, so timers keep their order even on a
// clock that stands still.
func now(vm *interp.VM) int64 {
	if last := vm.Root(lastDue); last.IsNumber() {
		return max(read(vm), last.Int64())
	}
	return read(vm)
}

// dueAfter returns when a delay ends. From the year 2255 on a double does not hold every
// microsecond, so the time is rounded up to one that it holds.
func dueAfter(start, delay int64) int64 {
	due := min(start+delay, endOfTime)
	if held := float64(due); int64(held) < due {
		return int64(math.Nextafter(held, math.Inf(1)))
	}
	return due
}

// Elapsed returns the milliseconds since it was first asked. It stands still when the
// clock is set back.
func Elapsed(vm *interp.VM) float64 {
	reading, total := interp.Int(read(vm)), 0.0
	if last := vm.Root(lastReading); last.IsNumber() {
		total = vm.Root(lastElapsed).Float() + max(0, reading.Float()-last.Float())
	} else {
		vm.SetRoot(origin, reading)
	}
	vm.SetRoot(lastReading, reading)
	vm.SetRoot(lastElapsed, interp.Number(total))
	return total / microsecondsPerMs
}

// Origin returns the time from which Elapsed counts, in milliseconds since the epoch.
func Origin(vm *interp.VM) float64 {
	Elapsed(vm)
	return vm.Root(origin).Float() / microsecondsPerMs
}
