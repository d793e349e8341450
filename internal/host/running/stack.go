package running

import (
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/interp"
)

// Stack returns where a run is paused, or where it waits.
func (r *Run) Stack() (frames []failure.Frame) {
	r.whileIdle(func(r *run) {
		if r.state == Waiting {
			r.vm.Heap().Unpack()
			frames = failure.Locate(r.waitingStack()).Stack
			r.vm.Heap().Pack()
		} else {
			frames = failure.Locate(r.vm.Stack()).Stack
		}
	})
	return frames
}

// waitingStack returns what holds the result up or, if that is not known or the result is
// there, what keeps the run from ending.
func (r *run) waitingStack() []interp.Location {
	defer r.vm.Drop(r.vm.Mark())
	if r.loop.promised {
		if stack := r.vm.Waiting(r.vm.Root(rootResult)); len(stack) > 0 {
			return stack
		}
	}
	if stack := r.calls.OldestSite(); len(stack) > 0 {
		return stack
	}
	return timers.Waiting(r.vm)
}
