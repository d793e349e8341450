package djs

import (
	"sync/atomic"

	"github.com/djs-go/djs/interp"
)

const (
	// checkInterval is the most fuel between two looks at the context.
	checkInterval = 1 << 18
	// budgetInterval is the most that a run spends before it tells its Budget.
	budgetInterval = 1 << 14
)

// fuelState places a run in its fuel. Its fields are totals since the run began.
type fuelState struct {
	limit      int64
	horizon    int64 // where the slice ends
	drawn      int64 // what the Budget has been told of
	nextSample int64
	// spendable is what was left when the run last looked, and unbilled what host
	// functions have charged that the VM has not. Charge reads them from any goroutine.
	spendable, unbilled atomic.Int64
}

func (r *run) beginFuel() {
	r.fuel.limit = min(r.box.maxFuel, interp.NoLimit)
	if b := r.box.budget; b != nil {
		r.fuel.limit = min(r.fuel.limit, b.FuelLeft())
	}
	r.fuel.nextSample = profileInterval
	r.vm.Begin(r.fuel.limit, r.yield)
}

// yield is the run's interp.Yield. It pauses at the horizon, and before that grants
// only as much as may pass until something has to be looked at.
func (r *run) yield(debt int64) (int64, error) {
	used := r.vm.FuelUsed()
	r.sample(used)
	for {
		left := r.draw()
		if left < 0 {
			return 0, &LimitError{Resource: BudgetFuel, Limit: used + left, Used: used}
		}
		if err := r.interruption(); err != nil {
			return 0, err
		}
		if used > r.fuel.horizon {
			r.worker.ask(nil)
			continue
		}
		grant := min(r.fuel.horizon-used, checkInterval)
		if r.box.budget != nil {
			grant = min(grant, left, budgetInterval)
		}
		if r.box.profile != nil {
			grant = min(grant, r.fuel.nextSample-used)
		}
		return debt + grant, nil
	}
}

// draw takes what the run has spent from its Budget, and returns what that has left.
func (r *run) draw() int64 {
	left := int64(interp.NoLimit)
	if b, used := r.box.budget, r.vm.FuelUsed(); b != nil {
		left = b.fuel.Add(r.fuel.drawn - used)
		r.fuel.drawn = used
	}
	r.fuel.spendable.Store(min(left, r.vm.FuelLeft()))
	return left
}

func (r *run) outOfFuel() *LimitError {
	e := &LimitError{Resource: Fuel, Limit: r.fuel.limit, Used: r.fuel.limit}
	if r.fuel.limit < min(r.box.maxFuel, interp.NoLimit) {
		e.Resource = BudgetFuel
	}
	return e
}
