package account

import (
	"sync/atomic"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/interp"
)

// Fuel ties a run's meter to its Budget and to what host functions charge. Its figures
// are totals since the run began.
type Fuel struct {
	vm     *interp.VM
	budget *Budget
	most   int64 // the run's own limit
	// limit is the nearer of most and the Budget's end, drawn what the Budget has been told
	// of, and unbilled what host functions have charged that the VM has not.
	limit, drawn, unbilled atomic.Int64
}

// Open starts the account, and returns the run's budget.
func (f *Fuel) Open(vm *interp.VM, budget *Budget, most int64) int64 {
	f.vm, f.budget, f.most = vm, budget, min(most, interp.NoLimit)
	f.limit.Store(min(f.most, f.shared()))
	return f.limit.Load()
}

func (f *Fuel) shared() int64 {
	if f.budget == nil {
		return interp.NoLimit
	}
	return f.budget.FuelLeft()
}

// Shared reports whether other runs may spend the same fuel.
func (f *Fuel) Shared() bool { return f.budget != nil }

// Draw takes what the run has spent from its Budget, and returns what that has left.
// Fuel that was added meanwhile reaches the run.
func (f *Fuel) Draw() (left int64) {
	used := f.vm.FuelUsed()
	drawn := f.drawn.Load()
	if drawn != used {
		f.drawn.Store(used)
	}
	if f.budget == nil {
		return interp.NoLimit
	}
	left = f.budget.fuel.Add(drawn - used)
	if _, ending := f.vm.Ending(); ending == nil && min(f.most, used+left) > f.limit.Load() {
		f.limit.Store(min(f.most, used+left))
		f.vm.RaiseBudget(f.limit.Load())
	}
	return left
}

// Promise reports whether the run can pay for a host function's work, and if so sets the
// fuel aside for Bill. Any goroutine may call it, one at a time.
func (f *Fuel) Promise(fuel int64) bool {
	if fuel > min(f.most-f.drawn.Load(), f.shared())-f.unbilled.Load() {
		return false
	}
	f.unbilled.Add(fuel)
	return true
}

// Replay sets fuel aside that was promised before a restart.
func (f *Fuel) Replay(fuel int64) { f.unbilled.Add(fuel) }

// Bill charges the run for what was promised.
func (f *Fuel) Bill(fuel int64) error {
	f.Draw()
	if fuel == 0 {
		return f.vm.Charge(0)
	}
	err := f.vm.Charge(fuel)
	f.Draw()
	f.unbilled.Add(-fuel)
	return err
}

// Exhausted returns the error of a run that is out of fuel.
func (f *Fuel) Exhausted() *failure.Limit {
	limit := f.limit.Load()
	if limit < f.most {
		return &failure.Limit{Resource: failure.BudgetFuel, Limit: limit, Used: limit}
	}
	return &failure.Limit{Resource: failure.Fuel, Limit: limit, Used: limit}
}
