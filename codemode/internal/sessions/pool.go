// Package sessions keeps state between calls, under a client's name and a name that the
// client picks.
//
// A session has one user at a time, and others queue. Only one that nobody uses or waits
// for is ever closed: when it has been idle too long, when its client has left, or to make
// room. Room is taken from the client that has the most sessions, so one client's flood
// closes its own.
package sessions

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// A Key names a session.
type Key struct{ Client, Name string }

// ErrClosed says that the pool has been closed.
var ErrClosed = errors.New("code mode has been closed")

// A Pool holds sessions whose state is a *T.
type Pool[T any] struct {
	limit   int
	idle    time.Duration
	discard func(*T)

	mu       sync.Mutex
	sessions map[Key]*Session[T]
	held     map[string]int // by client
	releases uint64
	closed   bool
}

// A Session is held from Acquire to Release.
type Session[T any] struct {
	// State is nil at first. Whoever holds the session may replace it.
	State *T

	key  Key
	turn chan struct{}
	// The pool's mu guards these.
	users    int
	released uint64 // the pool's count at the time
	expiry   *time.Timer
}

// NewPool returns a pool of up to limit sessions, which calls discard for the state of each that ends.
func NewPool[T any](limit int, idle time.Duration, discard func(*T)) *Pool[T] {
	return &Pool[T]{limit: limit, idle: idle, discard: discard, sessions: map[Key]*Session[T]{}, held: map[string]int{}}
}

// Acquire waits for its turn in a session, which it starts if there is none.
func (p *Pool[T]) Acquire(ctx context.Context, key Key) (*Session[T], error) {
	s, err := p.join(key)
	if err != nil {
		return nil, err
	}
	select {
	case s.turn <- struct{}{}:
		return s, nil
	case <-ctx.Done():
		p.leave(s)
		return nil, fmt.Errorf("an earlier script still runs in this session: %w", context.Cause(ctx))
	}
}

// Discard drops the state of a session that the caller holds.
func (p *Pool[T]) Discard(s *Session[T]) {
	if s.State != nil {
		p.discard(s.State)
		s.State = nil
	}
}

// Release gives the next user its turn.
func (p *Pool[T]) Release(s *Session[T]) {
	<-s.turn
	p.leave(s)
}

func (p *Pool[T]) join(key Key) (*Session[T], error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.sessions[key]
	switch {
	case p.closed:
		return nil, ErrClosed
	case s == nil && len(p.sessions) >= p.limit && !p.evict():
		return nil, fmt.Errorf("all %d sessions are in use; try again, or leave the session out", p.limit)
	case s == nil:
		s = &Session[T]{key: key, turn: make(chan struct{}, 1)}
		p.sessions[key] = s
		p.held[key.Client]++
	case s.expiry != nil:
		s.expiry.Stop()
	}
	s.users++
	return s, nil
}

func (p *Pool[T]) leave(s *Session[T]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.users--; s.users > 0 {
		return
	}
	if p.sessions[s.key] != s || s.State == nil {
		p.remove(s)
		return
	}
	p.releases++
	released := p.releases
	s.released = released
	s.expiry = time.AfterFunc(p.idle, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if s.users == 0 && s.released == released {
			p.remove(s)
		}
	})
}

// remove leaves the state of a session that is in use to its last user. It needs mu.
func (p *Pool[T]) remove(s *Session[T]) {
	if p.sessions[s.key] == s {
		delete(p.sessions, s.key)
		if p.held[s.key.Client]--; p.held[s.key.Client] == 0 {
			delete(p.held, s.key.Client)
		}
	}
	if s.expiry != nil {
		s.expiry.Stop()
	}
	if s.users == 0 {
		p.Discard(s)
	}
}

// evict closes the stalest idle session of the client that has the most. It needs mu.
func (p *Pool[T]) evict() bool {
	var victim *Session[T]
	for _, s := range p.sessions {
		if s.users > 0 {
			continue
		}
		if victim == nil {
			victim = s
		} else if more := p.held[s.key.Client] - p.held[victim.key.Client]; more > 0 || more == 0 && s.released < victim.released {
			victim = s
		}
	}
	if victim != nil {
		p.remove(victim)
	}
	return victim != nil
}

// EvictLargest closes the idle session for which size is greatest, and reports whether there was one.
func (p *Pool[T]) EvictLargest(size func(*T) int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	var victim *Session[T]
	for _, s := range p.sessions {
		if s.users == 0 && (victim == nil || size(s.State) > size(victim.State)) {
			victim = s
		}
	}
	if victim != nil {
		p.remove(victim)
	}
	return victim != nil
}

// Forget ends the sessions of a client.
func (p *Pool[T]) Forget(client string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for key, s := range p.sessions {
		if key.Client == client {
			p.remove(s)
		}
	}
}

// Close ends every session.
func (p *Pool[T]) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	for _, s := range p.sessions {
		p.remove(s)
	}
}
