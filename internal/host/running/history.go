package running

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/source"
	"github.com/djs-go/djs/interp"
)

// history ties a sandbox to its journal.
//
// Where a run is cut off depends on fuel or on real time, so no replay could stop at the
// same place. Such a run therefore counts as having changed nothing: a replay skips it, and
// the sandbox that ran it goes back to its origin and replays the steps before.
type history struct {
	log    *journal.Log
	origin *Snapshot
	start  time.Time // of a virtual clock
	// setups are what no journal can hold, and applied counts those that the VM has.
	setups  []setup
	applied int
	// done counts the steps that the host has had.
	done int64
	// stale is set if the VM is not what those steps give.
	stale bool
}

// A setup gives the sandbox host functions, after a number of steps.
type setup struct {
	after int64
	apply func(*sandbox) error
}

func (h *history) journal() *journal.Log {
	if h == nil {
		return nil
	}
	return h.log
}

func (s *sandbox) openJournal(from *Snapshot) error {
	own := s.header()
	log, err := journal.Open(s.Journal, s.MaxJournal, own)
	if err == nil {
		err = s.follow(log, own, from)
	}
	s.history = &history{log: log, origin: from, start: s.VirtualNow}
	return err
}

func (s *Sandbox) setUp(apply func(*sandbox) error) error {
	return s.using(func(s *sandbox) error {
		err := apply(s)
		if h := s.history; err == nil && h != nil {
			h.setups = append(h.setups, setup{h.done, apply})
			h.applied = len(h.setups)
		}
		return err
	})
}

// setData does a step of kind Set or SetJSON. One that is refused is not recorded.
func (s *sandbox) setData(step journal.Record) error {
	h := s.history
	if h == nil {
		return s.defineData(step)
	}
	err := s.restore(context.Background())
	if err == nil {
		err = s.defineData(step)
	}
	if err != nil {
		return err
	}
	err = h.log.Begin(step)
	h.done, h.stale = h.log.Steps, err != nil
	return s.Face.Offer(err)
}

// beginStep enters a run in the journal, or finds it there.
func (s *sandbox) beginStep(ctx context.Context, t *Task) error {
	err := s.restore(ctx)
	// A replay could not tell another sandbox's callback from this one's.
	if err == nil && t.step.Kind == journal.CallRef {
		err = s.between(func(vm *interp.VM) error { return s.callbacks.Check(vm, t.token) })
	}
	if h := s.history; err == nil {
		err = s.Face.Offer(h.log.Begin(t.step))
		h.done = h.log.Steps
	}
	return err
}

// restore makes the VM what the steps so far give.
func (s *sandbox) restore(ctx context.Context) error {
	h := s.history
	if h == nil || !h.stale {
		return h.journal().Err()
	}
	if err := s.rewind(); err != nil {
		return err
	}
	return s.replayTo(ctx, h.done)
}

// rewind puts the sandbox back before its first step.
func (s *sandbox) rewind() error {
	h := s.history
	if err := h.log.Commit(); err != nil {
		return err
	}
	log, err := journal.Open(s.Journal, s.MaxJournal, h.log.Header)
	if err != nil {
		return err
	}
	s.vm.Close()
	h.log, h.applied, s.VirtualNow = log, 0, h.start
	if err = s.startFrom(h.origin); err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.dead = err
	}
	return err
}

// replayTo replays steps until this many have been.
func (s *sandbox) replayTo(ctx context.Context, steps int64) error {
	h := s.history
	for h.stale = true; ; {
		isLast := h.log.Steps >= steps || len(h.log.Upcoming()) == 0
		for ; h.applied < len(h.setups) && (isLast || h.setups[h.applied].after <= h.log.Steps); h.applied++ {
			next := &h.setups[h.applied]
			next.after = h.log.Steps
			if err := next.apply(s); err != nil {
				return err
			}
		}
		if isLast {
			h.done, h.stale = h.log.Steps, false
			return nil
		}
		if err := s.replayStep(ctx, h.log.Upcoming()[0]); err != nil {
			return err
		}
	}
}

func (s *sandbox) replayStep(ctx context.Context, step journal.Step) error {
	h := s.history
	if err := h.log.Begin(step.Begin); err != nil {
		return err
	}
	switch {
	case !step.Begin.Kind.BeginsRun():
		step.Begin.Name = strings.Clone(step.Begin.Name)
		return s.defineData(step.Begin)
	case step.End.Kind != journal.Ended:
		s.runs++
		if h.log.Skip(); step.End.Kind == 0 {
			return h.log.End(journal.Record{Kind: journal.Abandoned})
		}
		return nil
	}
	t := s.recordedTask(step.Begin)
	if t.err != nil {
		return s.Face.Offer(t.err)
	}
	done, r := h.done, s.newRun(ctx, &t)
	r.wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	r.publish()
	// Whatever else the run ended with, it did so the first time too.
	if h.done = done; r.faulty || h.log.Replaying() || h.log.Err() != nil {
		return r.err
	}
	return nil
}

func (s *sandbox) recordedTask(step journal.Record) Task {
	// Or the program would keep all of the journal.
	step.Name, step.Text = strings.Clone(step.Name), strings.Clone(step.Text)
	if step.Kind != journal.Program {
		return Task{step: step}
	}
	options := source.Options{Mode: source.Mode(step.Number), MaxSize: journal.MaxSize, MaxMemory: s.Eval.MaxMemory}
	p, err := source.Compile(step.Name, step.Text, options)
	if err != nil {
		return Task{err: err}
	}
	return s.programTask(p)
}

// Resume replays the journal up to its last step. If that is a run, it begins it.
func (s *Sandbox) Resume(ctx context.Context) (*Run, error) {
	if s.state.history == nil {
		return nil, errors.New("djs: Resume takes a sandbox with WithJournal")
	}
	if err := s.state.acquire(); err != nil {
		return nil, err
	}
	r, err := s.state.resume(ctx)
	if r == nil {
		s.state.letGo()
		return nil, err
	}
	return s.handOver(r), nil
}

func (s *sandbox) resume(ctx context.Context) (*run, error) {
	h := s.history
	if h.stale {
		if err := s.rewind(); err != nil {
			return nil, err
		}
	}
	steps := h.log.Upcoming()
	all := h.log.Steps + int64(len(steps))
	if len(steps) == 0 || !steps[len(steps)-1].Begin.Kind.BeginsRun() {
		return nil, cmp.Or(s.replayTo(ctx, all), h.log.Err())
	}
	if err := s.replayTo(ctx, all-1); err != nil {
		return nil, err
	}
	last := steps[len(steps)-1].Begin
	t := s.recordedTask(last)
	if t.err != nil {
		return nil, s.Face.Offer(t.err)
	}
	if err := h.log.Begin(last); err != nil {
		return nil, err
	}
	h.done = all
	return s.newRun(ctx, &t), nil
}

func (r *run) isSkipped() bool {
	return r.recorded == journal.Stopped || r.recorded == journal.Abandoned
}

var errAbandoned = errors.New("it was cut short, and a later step took its place")

// skip returns the error of a run that the journal says was cut off.
func (r *run) skip() error {
	end := r.log.Outcome()
	if r.log.Skip(); end.Kind == journal.Abandoned {
		return &failure.Abort{Cause: errAbandoned}
	}
	limit := &failure.Limit{Resource: failure.Resource(end.Call), Limit: end.Number, Used: end.Number, Function: end.Name}
	if !isFinal(limit) {
		return r.log.Fail("its step %d ends at a limit that makes no sense", r.log.Steps)
	}
	if end.At.Line > 0 {
		limit.Stack = []failure.Frame{end.At}
	}
	return limit
}

// isFinal reports whether a limit is the run's own. After any other, it can be resumed.
func isFinal(limit *failure.Limit) bool {
	switch limit.Resource {
	case failure.Fuel, failure.Heap, failure.HostCalls, failure.FuncCalls, failure.ConsoleBytes:
		return true
	}
	return false
}

// recordEnd tells the journal how a run has ended. It returns the run's error, or the journal's.
func (r *run) recordEnd(err error, cutOff bool) error {
	h := r.box.history
	switch limit, _ := err.(*failure.Limit); {
	case !cutOff:
		return cmp.Or(r.log.End(journal.Record{Kind: journal.Ended}), err)
	case r.isSkipped() && !r.log.Replaying():
		return err
	case r.recorded != 0:
		h.done-- // its replay was cut off, so the host may try the step again
	case limit != nil && isFinal(limit) && r.log.Peek() == 0:
		end := journal.Record{Kind: journal.Stopped, Call: int64(limit.Resource), Number: limit.Limit, Name: limit.Function}
		if len(limit.Stack) > 0 {
			end.At = limit.Stack[0]
		}
		err = cmp.Or(r.log.End(end), err)
	}
	h.stale = true
	return cmp.Or(r.log.Commit(), err)
}
