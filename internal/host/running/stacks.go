package running

import (
	"runtime"

	"github.com/djs-go/djs/internal/host/failure"
)

// onFreshStack lends the worker's turn to a new goroutine, and ends as that does. A run with no
// worker cannot pause anyway, and stays where it is for the sake of the host's functions.
func (r *run) onFreshStack(work func()) {
	if r.worker == nil {
		work()
		return
	}
	var fault *failure.Fault
	returned, over := false, make(chan struct{})
	go func() {
		defer close(over)
		defer func() {
			if value := recover(); value != nil {
				fault = failure.NewFault(value)
			}
		}()
		work()
		returned = true
	}()
	if <-over; fault != nil {
		panic(fault)
	} else if !returned {
		runtime.Goexit()
	}
}
