package main

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/djs-go/djs"
)

const sliceFuel = 10_000

var errNoHandler = errors.New("there is no such handler")

type tenant struct {
	cores  *queue
	turn   chan place  // its one place in the queue, or nil, which its requests pass around
	budget *djs.Budget // the memory of all its requests together
	plugin atomic.Pointer[plugin]
}

// A plugin is a module that has run, and the handlers that it registered.
type plugin struct {
	snapshot *djs.Snapshot
	handlers map[string]djs.Callback
}

func newTenant(cores *queue) *tenant {
	t := &tenant{cores: cores, turn: make(chan place, 1), budget: djs.NewBudget(djs.Unlimited, 64<<20)}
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
	for state := djs.Runnable; state != djs.Done; {
		next := <-t.turn
		if next == nil {
			next = t.cores.trade(0, true)
		}
		<-next
		state, _ = run.Slice(sliceFuel) // Wait has the error too
		t.turn <- t.cores.trade(1, state == djs.Runnable)
		if state == djs.Waiting {
			<-run.Ready()
		}
	}
	return run.Wait()
}
