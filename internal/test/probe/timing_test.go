//go:build unix

package probe

import (
	"errors"
	"syscall"
	"time"

	"github.com/djs-go/djs"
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

// A timing is one piece of work, run in slices.
type timing struct {
	name   string
	fuel   int64
	time   time.Duration
	slices []time.Duration
	// run does the work again.
	run func() timing
}

func (t timing) nsPerUnit() float64 { return float64(t.time) / float64(max(t.fuel, 1)) }

var errEnough = errors.New("enough has been timed")

// timeRun runs work and its jobs until they have had about this much fuel. It sets no
// budget, which would refuse the largest operations before they start. Slices that
// only pay off debt take no time, and are left out.
func timeRun(vm *interp.VM, fuel int64, work func() error) (t timing) {
	var start time.Duration
	endSlice := func() {
		took := cpuTime() - start
		t.slices, t.time, t.fuel = append(t.slices, took), t.time+took, vm.FuelUsed()
	}
	running := false
	vm.Begin(interp.NoLimit, func(debt int64) (int64, error) {
		if debt == 0 { // the run was ended inside a collection, whose rest has no fuel to set against it
			return 0, nil
		}
		if running {
			if endSlice(); debt > sliceFuel {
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

// timeSlices is timeRun around the public Slice, so with the hand-over between goroutines.
func timeSlices(run *djs.Run, fuel int64) (t timing) {
	defer run.Abort(errEnough)
	for state, spent := djs.Runnable, int64(0); state == djs.Runnable && t.fuel < fuel; {
		start := cpuTime()
		state, _ = run.Slice(sliceFuel)
		took, stats := cpuTime()-start, run.Stats()
		if stats.Fuel == spent {
			continue
		}
		t.slices, t.time, t.fuel, spent = append(t.slices, took), t.time+took, stats.Fuel, stats.Fuel
		if stats.Debt > sliceFuel {
			t.fuel -= stats.Debt
		}
	}
	return t
}
