package running

import (
	"sync"
	"sync/atomic"
	"time"
)

// An inbox is how other goroutines wake a run.
type inbox struct {
	mu     sync.Mutex
	ready  chan struct{}
	closed bool
	woken  atomic.Bool
}

func (in *inbox) wake() {
	in.woken.Store(true)
	in.nudge()
}

// nudge signals with no news for the run.
func (in *inbox) nudge() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.closed {
		select {
		case in.ready <- struct{}{}:
		default:
		}
	}
}

// open makes the channel, which a run that never waits does without.
func (in *inbox) open() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.ready = make(chan struct{}, 1)
}

// reset forgets a signal. The run then looks at all that could have sent it.
func (in *inbox) reset() {
	if in.ready == nil {
		in.open()
	}
	if in.woken.Load() {
		in.woken.Store(false)
	}
	select {
	case <-in.ready:
	default:
	}
}

func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.closed && in.ready != nil {
		in.closed = true
		close(in.ready)
	}
}

// An alarm wakes a run after some real time. The nil alarm never rings.
type alarm struct {
	timer *time.Timer
	rung  atomic.Bool
}

func (in *inbox) setAlarm(delay time.Duration) *alarm {
	a := &alarm{}
	a.timer = time.AfterFunc(delay, func() {
		a.rung.Store(true)
		in.wake()
	})
	return a
}

func (a *alarm) rang() bool { return a != nil && a.rung.Load() }

func (a *alarm) stop() {
	if a != nil {
		a.timer.Stop()
	}
}
