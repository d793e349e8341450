package interp

import (
	"errors"
	"math"
)

// Prices of native work, in fuel. A unit is about one simple instruction.
const (
	fuelPerIteration = 4
	fuelPerCall      = 2
	// fuelPerNative is on top of a call of a builtin that the dispatch loop does not make.
	fuelPerNative   = 10
	fuelPerHop      = 2
	fuelPerSlowPath = 2
	// BytesPerFuel is how much plain copying, filling or comparing a unit buys.
	BytesPerFuel = 32
	// chunkFuel is about the most that bulk work does between two charges.
	chunkFuel = 2048
)

// ErrEnded says that the run has ended. [VM.Ending] tells why.
var ErrEnded = errors.New("the run has ended")

// ErrOutOfFuel is the Ending of a run that spent its budget.
var ErrOutOfFuel = errors.New("out of fuel")

// NoLimit is a budget that never runs out.
const NoLimit = math.MaxInt64 / 4

// A Yield is called when a charge passes the end of the slice, by debt units. It
// returns how far to move that end, or an error that ends the run. It may block. With no
// debt, the run has ended inside work that must be finished, and may pause once more.
type Yield func(debt int64) (fuel int64, err error)

// meter counts a run's fuel. The run has used issued-fuel units.
type meter struct {
	fuel     int64 // counts down to the nearer of budget and sliceEnd
	issued   int64
	budget   int64
	sliceEnd int64
	yield    Yield
	ending   error
	unpaid   int64 // work of the heap's since the ending, or the last yield
}

// Charge pays for work that is about to be done. It may pause the run.
func (vm *VM) Charge(units int64) error {
	if vm.fuel -= units; vm.fuel < 0 {
		return vm.refill()
	}
	return nil
}

// Accrue adds a small amount of work to the bill. The next Charge checks it.
func (vm *VM) Accrue(units int64) { vm.fuel -= units }

// Afford ends the run unless the budget covers this much more. It pays nothing, so
// the work must still charge as it goes.
func (vm *VM) Afford(units int64) error {
	if units > vm.fuel && (vm.ending != nil || units > vm.budget-vm.used()) {
		return vm.End(ErrOutOfFuel)
	}
	return nil
}

// Bulk does work on n items of the given cost in bytes, which is BytesPerFuel for
// an item that is worth a unit. It checks the whole price first, and then pays
// chunk by chunk, so that a slice can end in between. Nothing moves meanwhile,
// unless work allocates.
func (vm *VM) Bulk(n, bytesEach int, work func(from, to int)) error {
	if err := vm.Afford(int64(n) * int64(bytesEach) / BytesPerFuel); err != nil {
		return err
	}
	chunk := max(1, chunkFuel*BytesPerFuel/bytesEach)
	for from := 0; from < n; from += chunk {
		count := min(chunk, n-from)
		if err := vm.Charge(1 + int64(count*bytesEach/BytesPerFuel)); err != nil {
			return err
		}
		work(from, from+count)
	}
	return nil
}

func (m *meter) used() int64 { return m.issued - m.fuel }

// FuelUsed returns what the run has spent, which is never more than its budget.
func (vm *VM) FuelUsed() int64 {
	if vm.ending == ErrOutOfFuel {
		return vm.budget
	}
	if vm.ending != nil {
		return vm.sliceEnd
	}
	return min(vm.used(), vm.budget)
}

// FuelLeft returns what remains of the budget.
func (vm *VM) FuelLeft() int64 { return vm.budget - vm.FuelUsed() }

// RaiseBudget lets a run that has not ended spend this much in all.
func (vm *VM) RaiseBudget(budget int64) {
	if vm.ending == nil {
		vm.budget = max(vm.budget, min(budget, NoLimit))
	}
}

// Debt returns how far the run has passed the end of its slice.
func (vm *VM) Debt() int64 {
	if vm.ending != nil {
		return 0
	}
	return max(0, vm.used()-vm.sliceEnd)
}

// EndSlice forfeits what is left of the slice, so that the next charge yields.
func (vm *VM) EndSlice() {
	if used := vm.used(); vm.ending == nil && used < vm.sliceEnd {
		vm.sliceEnd, vm.issued, vm.fuel = used, used, 0
	}
}

func (vm *VM) refill() error {
	used := vm.used()
	if vm.ending != nil || used > vm.budget {
		return vm.End(ErrOutOfFuel)
	}
	for used > vm.sliceEnd {
		fuel, err := vm.yield(used - vm.sliceEnd)
		if err != nil {
			return vm.End(err)
		}
		vm.sliceEnd = min(vm.sliceEnd+min(fuel, NoLimit), NoLimit)
	}
	if vm.issued = min(vm.budget, vm.sliceEnd); vm.config.Reference {
		vm.issued = used
	}
	vm.fuel = vm.issued - used
	return nil
}

// End ends the run for a cause, unless it has ended already, and returns ErrEnded.
func (vm *VM) End(cause error) error {
	if vm.ending == nil {
		// With no more slices to come, sliceEnd keeps the final total.
		vm.sliceEnd = min(vm.used(), vm.budget)
		vm.ending, vm.endingStack = cause, vm.Stack()
	}
	vm.fuel = -1
	return ErrEnded
}

// Ending returns why the run ended and where it was, or nil if it has not.
func (vm *VM) Ending() ([]Location, error) { return vm.endingStack, vm.ending }
