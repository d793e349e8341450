package main

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/djs-go/djs"
)

const sliceFuel, slicesPerPause = 10_000, 4

var errNoHandler = errors.New("there is no such handler")
var pauseThread = func() {} // see pause_linux.go

type tenant struct {
	cores  *queue
	turn   chan chan struct{} // its one place in the queue, or nil, which its requests pass around
	budget *djs.Budget        // the memory of all its requests together
	plugin atomic.Pointer[plugin]
}

// A plugin is a module that has run, and the handlers that it registered.
type plugin struct {
	snapshot *djs.Snapshot
	handlers map[string]djs.Callback
}

func newTenant(cores *queue) *tenant {
	t := &tenant{cores: cores, turn: make(chan chan struct{}, 1), budget: djs.NewBudget(djs.Unlimited, 64<<20)}
	t.turn <- nil
	return t
}

// install runs a module, which then takes the place of the tenant's earlier one.
func (t *tenant) install(ctx context.Context, source []byte) (_ djs.Value, err error) {
	sandbox, err := djs.New(djs.WithEval(djs.AsModule(), djs.AsTypeScript()), djs.WithClock(time.Now),
		djs.WithMaxFuel(2e7), djs.WithMaxHeap(4<<20), djs.WithFatalOOM(), djs.WithMaxCopy(maxBody), djs.WithBudget(t.budget))
	if err != nil {
		return djs.Value{}, err
	}
	defer func() { err = errors.Join(err, sandbox.Close()) }()
	p := &plugin{handlers: map[string]djs.Callback{}}
	on := djs.FuncOf(func(route string, handler djs.Callback) error {
		if p.snapshot != nil || len(route) > 100 {
			return errors.New("a route is registered while the module loads, and has at most 100 bytes")
		}
		p.handlers[route] = handler
		return nil
	})
	if err = sandbox.SetModule("host:http", map[string]*djs.HostFunc{"on": on}); err == nil {
		_, err = t.drive(sandbox.StartEval(ctx, string(source)))
	}
	if err == nil {
		p.snapshot, err = sandbox.Snapshot()
	}
	if err == nil {
		t.plugin.Store(p)
	}
	return djs.Value{}, err
}

// handle calls a handler in a sandbox of its own, so no request sees what another has left.
func (t *tenant) handle(ctx context.Context, route string, body []byte) (_ djs.Value, err error) {
	p := t.plugin.Load()
	if p == nil || p.handlers[route].ID() == 0 {
		return djs.Value{}, errNoHandler
	}
	sandbox, err := p.snapshot.New(djs.WithSeed(rand.Uint64()))
	if err != nil {
		return djs.Value{}, err
	}
	defer func() { err = errors.Join(err, sandbox.Close()) }()
	return t.drive(p.handlers[route].In(sandbox).Start(ctx, json.RawMessage(body)))
}

// drive takes a run to its end. It holds a core for one slice at a time, and none while it waits.
func (t *tenant) drive(run *djs.Run, err error) (djs.Value, error) {
	if err != nil {
		return djs.Value{}, err
	}
	for state, slices := djs.Runnable, 1; state != djs.Done; slices++ {
		place := <-t.turn
		if place == nil {
			place = t.cores.trade(0, true)
		}
		<-place
		state, _ = run.Slice(sliceFuel) // Wait has the error too
		t.turn <- t.cores.trade(1, state == djs.Runnable)
		if state == djs.Waiting {
			<-run.Ready()
		} else if state == djs.Runnable && slices%slicesPerPause == 0 {
			pauseThread()
		}
	}
	return run.Wait()
}

// A queue hands out cores by order of arrival.
type queue struct {
	mu      sync.Mutex
	free    int
	waiting []chan struct{} // a place is closed when it has a core
}

// trade gives back cores and joins the queue in one step, so that nobody gets two turns between.
func (q *queue) trade(cores int, join bool) (place chan struct{}) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if join {
		place = make(chan struct{})
		q.waiting = append(q.waiting, place)
	}
	for q.free += cores; q.free > 0 && len(q.waiting) > 0; q.free-- {
		close(q.waiting[0])
		q.waiting = q.waiting[1:]
	}
	return place
}
