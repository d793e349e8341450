package calls

import (
	"cmp"

	"github.com/djs-go/djs/internal/host/plain"
)

// A hand carries the call that the run is working on to the host's code and back. Its
// functions are bound once, so that a call needs no closures of its own.
type hand struct {
	table *Table
	call  *Call
	// These are what the host's code gave.
	cost   int64
	answer answer

	decoding plain.Decoding
	guests   guests
	message  message

	preparing, performing, tracing func()
	// deliver is the event for message.
	deliver func() error
}

func newHand(t *Table) *hand {
	h := &hand{table: t}
	h.preparing = func() {
		call := h.call
		if h.answer.err = t.decode(call, &h.decoding); h.answer.err == nil && call.f.CostOf != nil {
			h.cost, h.answer.err = call.f.CostOf(call.args)
		}
	}
	h.performing = func() {
		call, do := h.call, h.call.work
		defer call.turn.Lock()
		call.work = nil
		h.answer = call.perform(do) // after the calls that its callbacks make
	}
	h.tracing = func() {
		call := h.call
		h.call = nil // so the run knows that the hook has had it
		t.Trace(t.traceOf(call, &h.answer))
	}
	h.deliver = func() error {
		m := h.message
		h.message = message{}
		return t.deliver(m)
	}
	return h
}

func (h *hand) take() (cost int64, a answer) {
	cost, a = h.cost, h.answer
	h.call, h.cost, h.answer = nil, 0, answer{}
	return cost, a
}

// prepare decodes a call's arguments, and asks what it costs.
func (h *hand) prepare(call *Call) (int64, error) {
	if call.f.Prepare == nil && call.f.CostOf == nil {
		return 0, nil
	}
	h.call = call
	ended := h.table.driver.Outside(h.preparing)
	cost, a := h.take()
	return cost, cmp.Or(ended, a.err)
}

// perform runs a sync function.
func (h *hand) perform(call *Call) (a answer, ended error) {
	t := h.table
	if h.call = call; t.Callbacks.inUse(t.vm) {
		ended = t.driver.Here(h.performing)
	} else {
		ended = t.driver.Outside(h.performing)
	}
	_, a = h.take()
	return a, ended
}
