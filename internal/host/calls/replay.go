package calls

import (
	"errors"

	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
)

// errUnknownOutcome is the answer to a call that may or may not have had its effect.
var errUnknownOutcome = errors.New("the call was made before a restart, and its answer was lost; it may or may not have taken effect")

// lost reports whether a call was made before a restart, and must not be made again. An
// External one was only shown to the host, which may still answer it.
func (c *Call) lost() bool {
	return c.repeated && c.f.Mode != External && (!c.f.Repeatable || c.calledBack)
}

// send records that a call is about to be made, or finds that it was before.
func (t *Table) send(call *Call) (err error) {
	if t.Log == nil {
		return nil
	}
	sent := journal.Record{Kind: journal.Sent, Call: call.id, Name: call.Name(), Values: call.args, At: t.position(call.site)}
	if call.repeated, err = t.Log.Send(sent); call.repeated {
		call.callbacks = nil // the host has had them
		call.stage = t.Log.StageOf(call.id)
	}
	t.unsynced = t.unsynced || !call.repeated
	return t.orEnd(err)
}

// startSoon starts a call, or asks a stream for an item: with a journal, at the next Dispatch.
func (t *Table) startSoon(call *Call) error {
	if t.Log == nil {
		return t.start(call)
	}
	if last := len(t.unstarted) - 1; last < 0 || t.unstarted[last] != call.id {
		t.unstarted = append(t.unstarted, call.id)
	}
	return nil
}

// Dispatch puts the journal on disk, and then starts the calls that waited for that. So
// parallel calls share one sync. The run calls it when it has nothing else to do.
func (t *Table) Dispatch() error {
	if t.Log == nil {
		return nil
	}
	if t.unsynced {
		if err := t.Log.Commit(); err != nil {
			return t.vm.End(err)
		}
	}
	ids := t.unstarted
	t.unstarted, t.unsynced = nil, false
	for _, id := range ids {
		if call := t.byID[id]; call != nil {
			if err := t.start(call); err != nil {
				return err
			}
		}
	}
	return nil
}

// accept makes an answer of the host's final, and records it.
func (t *Table) accept(call *Call, a *answer) error {
	if a.err != nil {
		if err := t.word(call, a); err != nil {
			return err
		}
	}
	if t.Log != nil {
		r := journal.Record{Kind: journal.Answered, Call: call.id, Number: a.charged, Values: []plain.Value{a.result}}
		switch w := a.worded; {
		case a.finished:
			r.Kind, r.Values = journal.Finished, nil
		case w != nil && w.rethrown:
			r.Kind, r.Values = journal.Rethrown, nil
		case w != nil:
			r.Kind, r.Name, r.Text, r.Values[0] = journal.Failed, w.name, w.message, w.properties
		}
		if err := t.record(r); err != nil {
			return err
		}
	}
	return t.ApplyReleases()
}

// recordedAnswer is accept for an answer from the journal.
func (t *Table) recordedAnswer(call *Call, r journal.Record) (answer, error) {
	a := answer{charged: max(0, r.Number), replayed: true}
	switch {
	case r.Call != call.id:
		return a, t.vm.End(t.Log.Diverged("waits for "+call.Name(), r))
	case r.Kind == journal.Answered:
		a.result = r.Value().Clone()
	case r.Kind == journal.Finished && call.stream != nil:
		a.finished = true
	case r.Kind == journal.Failed || r.Kind == journal.Rethrown:
		a.worded = &wording{name: r.Name, message: clip(r.Text), properties: r.Value(), rethrown: r.Kind == journal.Rethrown}
		a.err = errors.New(a.worded.message)
	default:
		return a, t.vm.End(t.Log.Diverged("waits for "+call.Name(), r))
	}
	t.fuel.Replay(a.charged)
	return a, t.applyRecordedReleases()
}

// Replay does what a record of the journal says of an open call.
func (t *Table) Replay(r journal.Record) error {
	call := t.byID[r.Call]
	if call == nil || !call.repeated || call.stream != nil && call.stream.asked == 0 && r.Kind != journal.CalledBack {
		return t.vm.End(t.Log.Diverged("waits", r))
	}
	if r.Kind == journal.CalledBack {
		return t.callRequested(call, &request{callback: r.Number, args: r.Values})
	}
	a, err := t.recordedAnswer(call, r)
	if err != nil {
		return err
	}
	return t.answerOpen(call, &a)
}
