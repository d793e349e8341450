// Package upstream keeps one MCP server in reach: it starts it, follows its list of tools,
// and starts it again after it has died or hung.
//
// One goroutine does that work, in rounds. A round makes sure of the connection and lists
// the tools. Whoever needs either waits for a round, under its own context, so a server
// that is slow holds up only those who asked for it. A call is never sent twice, and
// nothing leaves the package before the secrets have been taken out of it.
package upstream

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs/codemode/internal/secrets"
	"github.com/djs-go/djs/codemode/internal/tool"
)

const (
	// The least time from one round to the next, so that no script can make a server
	// start or list its tools without pause.
	roundGap, failedRoundGap = 50 * time.Millisecond, 500 * time.Millisecond
	// How long Refresh waits: for the first round, from its start, and for a later one.
	firstPatience, laterPatience = 10 * time.Second, time.Second
	// probeTimeout is how long a server that let a call time out has to show that it is alive.
	probeTimeout = 2 * time.Second
)

var (
	errStarting = errors.New("it is still starting")
	errClosed   = errors.New("code mode has been closed")
)

// Config has one of Dial and Session.
type Config struct {
	Name string
	Dial func() mcp.Transport
	// Session is the host's, so it is neither closed nor replaced.
	Session *mcp.ClientSession
	Client  *mcp.Implementation
	// Timeout bounds a call, a start and a listing, each.
	Timeout time.Duration
	Secrets secrets.Set
	Log     *slog.Logger
	// Changed is called when Known has something else to say.
	Changed func()
}

// A Server is a tool.Source.
type Server struct {
	Config
	ctx     context.Context // ends with Close
	stop    context.CancelFunc
	began   time.Time
	first   *round
	wake    chan struct{}
	workers sync.WaitGroup

	mu            sync.Mutex
	conn          *connection // nil while the server is down
	tools         tool.List
	listing       string // what tools was made from
	failure       error  // of the latest round
	running, next *round
	doubted       bool // the next round has to probe the connection
	outdated      bool // the list or the connection is not to be trusted before a round has ended
}

type round struct {
	done chan struct{}
	err  error
}

// Start begins the first round, and does not wait for it.
func Start(config Config) *Server {
	s := &Server{Config: config, began: time.Now(), wake: make(chan struct{}, 1), failure: errStarting}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.first = s.nextRound()
	s.workers.Go(s.work)
	return s
}

// Close ends the calls under way, and returns when the server has stopped.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.workers.Wait()
}

// nextRound returns a round that has not begun. It needs mu.
func (s *Server) nextRound() *round {
	if s.next == nil {
		s.next = &round{done: make(chan struct{})}
		s.wake <- struct{}{}
	}
	return s.next
}

// dueRound returns the round to wait for before a call, if there is one. It needs mu.
func (s *Server) dueRound() *round {
	switch {
	case s.conn != nil && !s.outdated:
		return nil
	case s.running != nil && (s.conn == nil || s.next == nil):
		return s.running
	}
	return s.nextRound()
}

func (s *Server) Known() (tool.List, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tools, s.failure
}

func (s *Server) Current(ctx context.Context) (tool.List, error) { return s.after(ctx, s.dueRound) }

func (s *Server) Relisted(ctx context.Context) (tool.List, error) { return s.after(ctx, s.nextRound) }

func (s *Server) after(ctx context.Context, choose func() *round) (tool.List, error) {
	s.mu.Lock()
	r := choose()
	s.mu.Unlock()
	if r != nil {
		select {
		case <-r.done:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-s.ctx.Done():
			return nil, errClosed
		}
		if r.err != nil {
			return nil, fmt.Errorf("the server %q is not available: %w; the next call tries it again", s.Name, r.err)
		}
	}
	tools, _ := s.Known()
	return tools, nil
}

func (s *Server) Refresh(ctx context.Context) {
	deadline := time.Now().Add(laterPatience)
	select {
	case <-s.first.done:
	default:
		deadline = s.began.Add(firstPatience)
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	_, _ = s.after(ctx, func() *round { // Known has the error
		if s.conn != nil && !s.conn.notifies {
			return s.nextRound()
		}
		return s.dueRound()
	})
}

// outdate asks for a round, which calls then wait for.
func (s *Server) outdate(doubt bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outdated, s.doubted = true, s.doubted || doubt
	s.nextRound()
}

func (s *Server) work() {
	for {
		select {
		case <-s.wake:
		case <-s.ctx.Done():
			return
		}
		gap := roundGap
		if s.runRound() != nil {
			gap = failedRoundGap
		}
		select {
		case <-time.After(gap):
		case <-s.ctx.Done():
			return
		}
	}
}

func (s *Server) runRound() error {
	s.mu.Lock()
	r, conn, doubted := s.next, s.conn, s.doubted
	s.running, s.next, s.doubted = r, nil, false
	s.mu.Unlock()

	if conn != nil && doubted {
		s.probe(conn, min(probeTimeout, s.Timeout))
	}
	conn, listed, err := s.connectAndList()
	r.err = s.Secrets.HideInError(err)
	changed := s.publish(conn, listed, r.err)
	if r.err != nil && changed && s.ctx.Err() == nil {
		s.Log.Warn("the server is not available", "server", s.Name, "error", r.err.Error())
	}
	if changed {
		s.Changed()
	}
	close(r.done)
	return r.err
}

func (s *Server) connectAndList() (conn *connection, listed listing, err error) {
	s.mu.Lock()
	conn = s.conn
	s.mu.Unlock()
	if conn != nil {
		if listed, err = s.list(conn); err == nil {
			return conn, listed, nil
		}
		s.retire(conn, err)
	}
	if conn, err = s.connect(); err != nil {
		return nil, listed, err
	}
	if listed, err = s.list(conn); err != nil {
		conn.end(err)
		return nil, listed, err
	}
	return conn, listed, nil
}

// publish ends a round. After a failure the old list stays, for the server that comes back.
func (s *Server) publish(conn *connection, listed listing, failure error) (changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed = fmt.Sprint(failure) != fmt.Sprint(s.failure)
	if failure == nil && listed.text != s.listing {
		s.tools, s.listing, changed = listed.tools, listed.text, true
	}
	if s.conn = conn; conn != nil && conn.retired {
		s.conn = nil
	}
	s.failure, s.running = failure, nil
	s.outdated = s.outdated && s.next != nil
	return changed
}
