package running

import (
	"context"
	"sync/atomic"
	"time"
)

// napAfter is how long a run that has had quick answers waits before its heap is packed.
const napAfter = 20 * time.Millisecond

// napState decides when a waiting run's heap is packed, which nothing but Go's memory shows.
// Packing and unpacking take about as long as a few calls do, so a run does it at once only
// while its waits are long.
type napState struct {
	// since is when the latest wait began, and zero before the first.
	since time.Time
	brief bool // the wait before it
	timer *time.Timer
	armed bool
}

// wakeUp is called before any work on a run that may have waited.
func (r *run) wakeUp() {
	if r.state == Waiting {
		r.vm.Heap().Unpack()
		r.nap.brief = !r.nap.since.IsZero() && time.Since(r.nap.since) < napAfter
	}
}

// doze is called as the host lets go of a run that waits. The caller holds the sandbox's mu.
func (r *run) doze() {
	n := &r.nap
	switch n.since = time.Now(); {
	case !n.brief && !r.loop.items.onOffer() && len(r.inbox.ready) == 0:
		r.vm.Heap().Pack()
	case n.timer == nil:
		n.timer, n.armed = time.AfterFunc(napAfter, r.napIfIdle), true
	case !n.armed:
		n.armed = true
		n.timer.Reset(napAfter)
	}
}

func (r *run) napIfIdle() {
	s, n := r.box, &r.nap
	s.mu.Lock()
	defer s.mu.Unlock()
	switch n.armed = false; {
	case s.inUse || s.run != r || r.state != Waiting:
	case time.Since(n.since) >= napAfter:
		r.vm.Heap().Pack()
	default:
		n.armed = true
		n.timer.Reset(napAfter)
	}
}

// A blocker is how the host's goroutine waits for a run. It receives from one channel, which
// takes half the time of a select.
type blocker struct {
	unwatch func() bool
	timer   *time.Timer
	rung    atomic.Bool
	// waits counts those since the timer was set, which it is unless waits is zero.
	waits int
}

func newBlocker(r *run) *blocker {
	b := &blocker{unwatch: context.AfterFunc(r.ctx, r.inbox.wake), waits: 1}
	b.timer = time.AfterFunc(napAfter, func() {
		b.rung.Store(true)
		r.inbox.nudge()
	})
	return b
}

// block returns when the run can go on.
func (b *blocker) block(r *run) {
	if b.waits++; b.waits == 1 {
		b.timer.Reset(napAfter)
	}
	for !r.inbox.woken.Load() {
		switch {
		case !b.rung.Load() || !b.rung.Swap(false):
		case b.waits == 1:
			r.vm.Heap().Pack()
			b.waits = 0
		default:
			b.waits = 1
			b.timer.Reset(napAfter)
		}
		<-r.inbox.ready
	}
}

func (b *blocker) stop() {
	b.unwatch()
	b.timer.Stop()
}
