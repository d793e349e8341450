package running

import (
	"errors"
	"runtime/debug"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/interp"
)

// A worker is the goroutine that a sliced run's work is on, so that it can pause at any
// depth. It and the run's driver take turns, and never run at once.
type worker struct {
	// requests hands the turn to the driver: to run a function and hand it back or, with
	// nil, to keep it. It is closed when the worker is gone.
	requests chan func()
	resume   chan struct{}
	// hosted counts the host's functions on the worker's stack.
	hosted int
}

func (w *worker) ask(request func()) {
	w.requests <- request
	<-w.resume
}

// growStack makes a new goroutine's stack grow while it has one frame to copy, and not thirty.
//
//go:noinline
func growStack(at int) byte {
	var room [6 << 10]byte
	return room[at]
}

// slice lets the run work up to its horizon.
func (r *run) slice() {
	r.wakeUp()
	switch {
	case r.vm.FuelUsed() > r.horizon && r.ctx.Err() == nil:
		r.state = Runnable // the fuel went to pay debt
		return
	case r.worker != nil:
		r.worker.resume <- struct{}{}
	default:
		w := &worker{requests: make(chan func()), resume: make(chan struct{})}
		r.worker, r.state = w, Runnable
		go func() {
			defer close(w.requests)
			growStack(0)
			r.advance()
		}()
	}
	for {
		request, alive := <-r.worker.requests
		if !alive {
			r.worker = nil
		}
		if request == nil {
			return
		}
		r.Guard(request)
		r.worker.resume <- struct{}{}
	}
}

// proceed works until the run is Waiting or Done. Unless it is paused already, that needs no worker.
func (r *run) proceed() {
	if r.worker != nil {
		r.slice()
	} else {
		r.wakeUp()
		r.advance()
	}
}

// wait takes the run to its end.
func (r *run) wait() {
	r.loop.items.unwanted = true
	r.waitForItem()
}

// waitForItem takes the run to its end, or to an item for the host.
func (r *run) waitForItem() {
	var b *blocker
	for r.loop.blocks = true; ; {
		r.horizon = interp.NoLimit
		if r.proceed(); r.state == Done || r.loop.items.onOffer() {
			return
		}
		if b == nil {
			b = newBlocker(r)
			defer b.stop()
		}
		b.block(r)
	}
}

// unwind finishes a run whose context has ended. The caller holds the sandbox's mu, which
// is let go meanwhile only if the run is paused inside a host function.
func (r *run) unwind() {
	if s := r.box; r.worker != nil && r.worker.hosted > 0 {
		wasInUse := s.inUse
		s.inUse, r.unwound = true, make(chan struct{})
		s.mu.Unlock()
		r.proceed()
		s.mu.Lock()
		s.inUse = wasInUse
		defer close(r.unwound)
	} else {
		r.proceed()
	}
	r.publish()
}

// Outside runs the host's code on the goroutine that drives the run.
func (r *run) Outside(work func()) error {
	if _, ending := r.vm.Ending(); ending != nil {
		return interp.ErrEnded
	}
	switch {
	case r.ctx.Err() != nil:
	case r.worker != nil:
		r.worker.ask(work)
	default:
		r.Guard(work)
	}
	return r.endIfInterrupted()
}

// Here runs the host's code on the goroutine that the script is on.
func (r *run) Here(work func()) error {
	if _, ending := r.vm.Ending(); ending != nil || r.worker == nil || r.ctx.Err() != nil {
		return r.Outside(work)
	}
	w := r.worker
	w.hosted++
	r.Guard(work)
	w.hosted--
	return r.endIfInterrupted()
}

func (r *run) hasEnded() bool {
	_, ending := r.vm.Ending()
	return ending != nil || r.endIfInterrupted() != nil
}

func (r *run) endIfInterrupted() error {
	if r.ctx.Err() == nil {
		return nil
	}
	return r.vm.End(r.interruption())
}

var errGoexit = errors.New("runtime.Goexit was called")

// Guard turns a panic in the host's code into the end of the run.
func (r *run) Guard(work func()) {
	returned := false
	defer func() {
		if value := recover(); !returned {
			if value == nil {
				value = errGoexit
			}
			r.Fail(&failure.Panic{Value: value, GoStack: string(debug.Stack())})
		}
	}()
	work()
	returned = true
}
