package codemode

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/clip"
)

var errSetAside = errors.New("the run was set aside")

// drive makes the calls of a durable run until it is over, or can only wait: for a person, or for a timer
// that is due after ctx has ended. It then aborts the run, which its journal outlives, and says what for.
func (h *Host) drive(ctx context.Context, run *djs.Run) (awaited string) {
	deadline, _ := ctx.Deadline()
	isHeld := map[*djs.HostCall]bool{} // of the calls that are open
	held := make(chan *djs.HostCall)
	for {
		state, _ := run.Slice(djs.Unlimited)
		if state == djs.Done {
			return awaited // a slow call may have used up the time
		} else if state != djs.Waiting {
			continue
		}
		open, wasHeld := run.Pending(), isHeld
		isHeld = make(map[*djs.HostCall]bool, len(open))
		for _, call := range open {
			var isMade bool
			if isHeld[call], isMade = wasHeld[call]; !isMade {
				go h.answer(run, call, held)
			}
		}
		onHold := slices.DeleteFunc(slices.Clone(open), func(call *djs.HostCall) bool { return !isHeld[call] })
		awaited = describeHeld(onHold)
		if due, has := run.Due(); len(open) == 0 && has && due.After(deadline) {
			awaited = "a timer that is due at " + due.UTC().Format(time.RFC3339)
		}
		if awaited != "" && len(onHold) == len(open) {
			select {
			case <-run.Ready(): // an answer came just now
				continue
			default:
				run.Abort(errSetAside)
				return awaited
			}
		}
		select {
		case <-run.Ready():
		case call := <-held:
			isHeld[call] = true
		}
	}
}

func describeHeld(calls []*djs.HostCall) string {
	if len(calls) == 0 {
		return ""
	}
	var names []string
	for _, call := range calls {
		names = append(names, fmt.Sprintf("%s at line %d", readCall(call.Args()).path(), call.Position().Line))
	}
	return "a person to approve or reject " + clip.Text(strings.Join(names, ", "), longestHint, "")
}

// answer settles a call, or reports that it is held.
func (h *Host) answer(run *djs.Run, call *djs.HostCall, held chan<- *djs.HostCall) {
	defer func() {
		if value := recover(); value != nil {
			run.Abort(&djs.PanicError{Value: value, GoStack: string(debug.Stack())})
		}
	}()
	result, err := h.call(call.Context(), call.Args(), true)
	switch {
	case err == errHeld:
		select {
		case held <- call:
		case <-call.Context().Done():
		}
	case err != nil && (h.ctx.Err() != nil || call.Context().Err() != nil):
		// The call failed because it was cut off, which is no answer to record.
	default:
		_ = call.Settle(result, err) // the script gets the error too
	}
}
