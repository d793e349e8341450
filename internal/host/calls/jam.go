package calls

import (
	"slices"
	"strconv"

	"github.com/djs-go/djs/builtins/timers"
)

// WaitsForHost reports whether the host is at work on a call. It is not while the call
// waits for the result of a callback.
func (t *Table) WaitsForHost() bool { return t.underWay+t.fetching > t.blocked }

// block notes that a call waits for one callback more, or one less.
func (t *Table) block(call *Call, change int64) {
	if call.settled {
		return
	}
	t.blocked += min(call.awaited+change, 1) - min(call.awaited, 1)
	call.awaited += change
}

// Unjam acts when every turn is held by a call that waits for a callback, which may wait
// for a call that has no turn. One that takes no callbacks then goes beyond the limit. If
// there is none, and no timer, the newest is rejected. Unjam reports whether it did either.
func (t *Table) Unjam() (bool, error) {
	if len(t.queued) == 0 || t.WaitsForHost() {
		return false, nil
	}
	if err := t.vm.Charge(int64(len(t.queued))); err != nil {
		return false, err
	}
	i := slices.IndexFunc(t.queued, func(call *Call) bool { return !call.f.takesCallbacks })
	if i >= 0 && t.underWay == t.MaxConcurrent {
		call := t.queued[i]
		t.queued = slices.Delete(t.queued, i, i+1)
		return true, t.launch(call)
	}
	if _, hasTimer := timers.Next(t.vm); hasTimer {
		return false, nil
	}
	last := len(t.queued) - 1
	call := t.queued[last]
	t.queued = slices.Delete(t.queued, last, last+1)
	err := t.vm.RangeError(call.Name() + ": " + strconv.FormatInt(t.underWay, 10) + " calls are under way, and all wait for their callbacks; make fewer at once")
	if reason, thrown := t.vm.Catch(err); thrown {
		err = t.reject(call, reason)
	}
	return true, err
}
