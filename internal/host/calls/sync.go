package calls

import (
	"time"

	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/interp"
)

// performSync makes a call that the script waits for, or replays it.
func (t *Table) performSync(call *Call) (a answer, err error) {
	if err := t.send(call); err != nil {
		return a, err
	}
	if t.Callbacks.inUse(t.vm) {
		call.thrown = t.vm.Var(interp.Undefined)
		defer func() { t.vm.SetRoot(rootThrown, call.thrown.Get()) }()
	}
	for t.Log.Peek() != 0 {
		r := t.Log.Take()
		if r.Call != call.id || r.Kind != journal.CalledBack || !t.Callbacks.inUse(t.vm) {
			return t.recordedAnswer(call, r)
		}
		if _, err := t.callNested(call, r.Number, r.Values); err != nil && err != call.exception {
			return a, err
		}
	}
	if call.lost() {
		a = answer{err: errUnknownOutcome}
		return a, t.accept(call, &a)
	}
	if err := t.Dispatch(); err != nil {
		return a, err
	}
	t.fuel.Draw()
	call.begin()
	a, err = t.hand.perform(call)
	t.mu.Lock()
	call.answered, a.charged = true, call.promised
	t.mu.Unlock()
	if call.stop(); t.Trace != nil {
		a.took = time.Since(call.traced.began)
	}
	if t.fuel.Shared() {
		t.vm.EndSlice() // a nested run may have spent what this one was granted
	}
	if err != nil {
		return a, err
	}
	return a, t.accept(call, &a)
}
