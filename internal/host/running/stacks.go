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
		growDeepStack(false)
		work()
		returned = true
	}()
	if <-over; fault != nil {
		panic(fault)
	} else if !returned {
		runtime.Goexit()
	}
}

// growDeepStack is growStack for a whole stretch of recursion. It touches none of the room.
//
//go:noinline
func growDeepStack(read bool) byte {
	if !read {
		return 0
	}
	var room [250 << 10]byte
	return lastOf(room[:])
}

//go:noinline
func lastOf(room []byte) byte { return room[len(room)-1] }
