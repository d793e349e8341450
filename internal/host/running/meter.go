package running

import (
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/interp"
)

const (
	// checkInterval is the most fuel between two looks at the context.
	checkInterval = 1 << 18
	// budgetInterval is the most that a run spends before it tells its budget.
	budgetInterval = 1 << 14
)

// pace places a run's chores in its fuel. Its fields are totals since the run began.
type pace struct {
	horizon               int64 // where the slice ends
	nextSample, lastFlush int64
}

// yield is the run's interp.Yield. It pauses at the horizon, and before that grants
// only as much as may pass until something has to be looked at.
func (r *run) yield(debt int64) (int64, error) {
	if debt == 0 {
		if r.worker != nil && r.horizon < interp.NoLimit && r.ctx.Err() == nil {
			r.worker.ask(nil)
		}
		return 0, nil
	}
	used := r.vm.FuelUsed()
	r.sample(used)
	// An answer is not to be lost with the process because a long computation follows it.
	if used >= r.lastFlush+checkInterval {
		r.lastFlush = used
		if err := r.log.Flush(); err != nil {
			return 0, err
		}
	}
	for {
		left := r.fuel.Draw()
		if left < 0 {
			return 0, &failure.Limit{Resource: failure.BudgetFuel, Limit: used + left, Used: used}
		}
		if err := r.interruption(); err != nil {
			return 0, err
		}
		if used > r.horizon {
			r.worker.ask(nil)
			continue
		}
		grant := min(r.horizon-used, checkInterval)
		if r.fuel.Shared() {
			grant = min(grant, left, budgetInterval)
		}
		if r.box.Profile != nil {
			grant = min(grant, r.nextSample-used)
		}
		return debt + grant, nil
	}
}
