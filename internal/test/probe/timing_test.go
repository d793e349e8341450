//go:build unix

package probe

import (
	"errors"
	"syscall"
	"time"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/interp"
)

const sliceFuel = 10_000

// cpuTime is the process's, so that it counts Go's collector and no other program.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A cause is the indivisible operation that a slice held.
type cause string

const (
	divisible   cause = "none"
	collection  cause = "a collection"
	arenaGrowth cause = "arena growth"
	prepaid     cause = "a prepaid operation"
)

type slice struct {
	time  time.Duration
	cause cause
}

// A timing is one piece of work, run in slices.
type timing struct {
	name   string
	fuel   int64
	time   time.Duration
	slices []slice
}

func (t timing) nsPerUnit() float64 { return float64(t.time) / float64(max(t.fuel, 1)) }

var errEnough = errors.New("enough has been timed")

// timeRun runs work and its jobs until they have had about this much fuel. It sets no
// budget, which would refuse the largest operations before they start. Slices that
// only pay off debt take no time, and are left out.
func timeRun(vm *interp.VM, fuel int64, work func() error) (t timing) {
	h := vm.Heap()
	collections, arena, wasPrepaid := h.Collections(), len(h.Words), false
	var start time.Duration
	endSlice := func() cause {
		s := slice{cpuTime() - start, divisible}
		switch {
		case h.Collections() != collections:
			s.cause = collection
		case wasPrepaid:
			s.cause = prepaid
		case len(h.Words) != arena:
			s.cause = arenaGrowth
		}
		collections, arena = h.Collections(), len(h.Words)
		t.slices, t.time, t.fuel = append(t.slices, s), t.time+s.time, vm.FuelUsed()
		return s.cause
	}
	running := false
	vm.Begin(interp.NoLimit, func(debt int64) (int64, error) {
		if running {
			held := endSlice()
			if wasPrepaid = debt > sliceFuel && held != collection; wasPrepaid {
				t.fuel -= debt // its work is still to come
			}
			if t.fuel >= fuel {
				return 0, errEnough
			}
		}
		running, start = true, cpuTime()
		return debt + sliceFuel, nil
	})
	err := work()
	if _, thrown := vm.Catch(err); thrown || err == nil {
		vm.Catch(builtins.Drain(vm))
	}
	if _, ending := vm.Ending(); ending == nil {
		endSlice()
	}
	vm.Finish()
	return t
}
