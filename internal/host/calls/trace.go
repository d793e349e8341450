package calls

import (
	"context"
	"errors"
	"time"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
)

// ErrCancelled is the Err of a call that the script got no answer to.
var ErrCancelled = errors.New("the call was cancelled before the script got an answer")

// A Trace is what the host's hook sees of one call.
type Trace struct {
	Context  context.Context
	ID       int64
	Name     string
	Args     []plain.Value
	Result   plain.Value
	Err      error
	Fuel     int64
	Memoized bool
	Start    time.Time
	Duration time.Duration
	At       failure.Frame
}

// traced is what is noted of a call only for its Trace.
type traced struct {
	began time.Time
	at    failure.Frame
}

func (t *Table) traceOf(call *Call, a *answer) Trace {
	trace := Trace{call.Context(), call.id, call.Name(), call.args, a.result, a.err, call.fuel, call.memoized, call.traced.began, a.took, call.traced.at}
	switch {
	case !call.started:
		trace.Context, trace.Start, trace.Duration = t.driver.Context(), time.Now(), 0
	case a.took == 0:
		trace.Duration = time.Since(call.traced.began)
	}
	return trace
}

func (t *Table) trace(call *Call, a *answer) error {
	if t.Trace == nil || a.replayed || t.Log.Replaying() {
		return nil
	}
	h := t.hand
	h.call, h.answer = call, *a
	ended := t.driver.Outside(h.tracing)
	if h.call != nil {
		t.unanswered = append(t.unanswered, call)
	}
	h.take()
	return ended
}

// TraceUnanswered is called once, when the run is over and the sandbox has been let go.
func (t *Table) TraceUnanswered() {
	unanswered := t.unanswered
	t.unanswered = nil
	for _, call := range unanswered {
		t.driver.Guard(func() { t.Trace(t.traceOf(call, &answer{err: ErrCancelled})) })
	}
}

// Position returns the line and the column that the script is at.
func (t *Table) Position() failure.Frame { return t.position(t.site()) }

func (t *Table) site() site {
	at, _ := t.vm.Caller()
	return site{at.Program, at.Offset}
}

// position pays for counting the columns of a minified line, and remembers a few answers.
func (t *Table) position(site site) failure.Frame {
	const remembered, freeColumns = 64, 1024
	at, known := t.positions[site]
	if known {
		return at
	}
	if at = site.frame(); at.Column > freeColumns {
		if t.vm.Accrue(int64(at.Column) / 2); len(t.positions) >= remembered {
			clear(t.positions)
		}
		put(&t.positions, site, at)
	}
	return at
}
