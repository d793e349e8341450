package djs

import (
	"slices"
	"sync"
	"time"

	"github.com/djs-go/djs/internal/host/plain"
)

// An inbox is how other goroutines reach a run.
type inbox struct {
	mu      sync.Mutex
	ready   chan struct{}
	closed  bool
	pending []*HostCall
	answers []*HostCall
	alarm   *time.Timer
	rang    bool
}

func (in *inbox) signal() {
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

// expect starts a call's time-out, and shows it to the host if it is external.
func (in *inbox) expect(c *HostCall) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if c.f.mode == externalFunc {
		in.pending = append(in.pending, c)
	}
	if c.f.timeout > 0 {
		c.deadline = time.AfterFunc(c.f.timeout, func() { in.post(c, plain.Value{}, errTimedOut) })
	}
}

// post queues a call's answer, and reports whether it is the first.
func (in *inbox) post(c *HostCall, result plain.Value, err error) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if c.answered {
		return false
	}
	if in.closed {
		return true
	}
	c.answered, c.result, c.err = true, result, err
	if c.deadline != nil {
		c.deadline.Stop()
	}
	if i := slices.Index(in.pending, c); i >= 0 {
		in.pending = slices.Delete(in.pending, i, i+1)
	}
	in.answers = append(in.answers, c)
	in.signal()
	return true
}

// take returns the oldest answer, if there is one, and whether the alarm has rung.
func (in *inbox) take() (c *HostCall, rang bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	select {
	case <-in.ready:
	default:
	}
	if len(in.answers) > 0 {
		c, in.answers[0] = in.answers[0], nil
		in.answers = in.answers[1:]
	}
	return c, in.rang
}

func (in *inbox) setAlarm(delay time.Duration) *time.Timer {
	in.mu.Lock()
	defer in.mu.Unlock()
	var alarm *time.Timer
	alarm = time.AfterFunc(delay, func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		if in.alarm == alarm {
			in.rang = true
			in.signal()
		}
	})
	in.alarm = alarm
	return alarm
}

func (in *inbox) stopAlarm(alarm *time.Timer) {
	in.mu.Lock()
	defer in.mu.Unlock()
	alarm.Stop()
	in.alarm, in.rang = nil, false
}

func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.closed {
		in.closed, in.pending, in.answers = true, nil, nil
		close(in.ready)
	}
}
