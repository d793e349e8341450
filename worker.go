package djs

import (
	"errors"
	"runtime/debug"

	"github.com/djs-go/djs/interp"
)

// A worker is the goroutine that a sliced run's work is on, so that it can pause at any
// depth. It and the run's driver take turns, and never run at once.
type worker struct {
	// requests hands the turn to the driver: to run a function and hand it back or, with
	// nil, to keep it. It is closed when the worker is gone.
	requests chan func()
	resume   chan struct{}
}

func (w *worker) ask(request func()) {
	w.requests <- request
	<-w.resume
}

// slice lets the run work up to its horizon.
func (r *run) slice() {
	switch {
	case r.vm.FuelUsed() > r.fuel.horizon && r.ctx.Err() == nil:
		r.state = Runnable // the fuel went to pay debt
		return
	case r.worker != nil:
		r.worker.resume <- struct{}{}
	default:
		w := &worker{make(chan func()), make(chan struct{})}
		r.worker, r.state = w, Runnable
		go func() {
			r.advance()
			close(w.requests)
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
		r.guard(request)
		r.worker.resume <- struct{}{}
	}
}

// wait takes the run to its end. Unless it is paused already, that needs no worker.
func (r *run) wait() (Value, error) {
	for {
		if r.fuel.horizon = interp.NoLimit; r.worker != nil {
			r.slice()
		} else {
			r.advance()
		}
		if r.state == Done {
			return r.result, r.err
		}
		select {
		case <-r.inbox.ready:
		case <-r.ctx.Done():
		}
	}
}

// unwind finishes a run whose context has ended. It runs none of the host's code, so
// the caller may hold the sandbox's mu, and must.
func (r *run) unwind() {
	if r.worker != nil {
		r.slice()
	} else {
		r.advance()
	}
	r.publish()
}

// outside runs the host's code on the goroutine that drives the run.
func (r *run) outside(work func()) error {
	if _, ending := r.vm.Ending(); ending != nil {
		return interp.ErrEnded
	}
	switch {
	case r.ctx.Err() != nil:
	case r.worker != nil:
		r.worker.ask(work)
	default:
		r.guard(work)
	}
	if err := r.interruption(); err != nil {
		return r.vm.End(err)
	}
	return nil
}

var errGoexit = errors.New("runtime.Goexit was called")

// guard turns a panic in the host's code into the end of the run.
func (r *run) guard(work func()) {
	returned := false
	defer func() {
		if value := recover(); !returned {
			if value == nil {
				value = errGoexit
			}
			r.fail(&PanicError{value, string(debug.Stack())})
		}
	}()
	work()
	returned = true
}
