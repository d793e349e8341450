// Package running is the life cycle of sandboxes and their runs: who may use a VM and
// when, the event loop, the worker that lets a run pause, and how a run ends.
//
// # Invariants
//
//   - One goroutine at a time has a sandbox in use, and only that one, or the worker that it
//     waits for, touches the VM. Others reach a run through its context, its inbox and its
//     table of calls.
//   - Looking for the next event costs no fuel, so how often the host looks cannot matter.
//   - The host's code runs only through Outside or Here, never with a lock held, and its
//     panic ends one run. Any other panic retires the sandbox.
//   - With a journal, the VM is what a replay of the journal gives, or else it is marked
//     stale, and rebuilt before the next step.
//   - A closed sandbox's VM is reused only if the host never had a run or a call of it.
//   - Every error that leaves the package has passed through Face.Offer once.
package running

import (
	"errors"
	"runtime"
	"sync"
	"weak"

	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/interp"
)

// A Sandbox is the host's handle. If it is dropped while it draws on a budget, it is closed.
type Sandbox struct{ state *sandbox }

// sandbox is apart from Sandbox so that a paused run's goroutine does not keep the handle alive.
type sandbox struct {
	Settings
	vm *interp.VM
	// handle is set if losing it closes the sandbox, which closeIfLost does.
	handle      weak.Pointer[Sandbox]
	closeIfLost runtime.Cleanup
	runs        int64 // those before its snapshot included
	// exposedRuns counts those through which the host may still reach the VM.
	exposedRuns int64
	callbacks   calls.Callbacks
	history     *history // nil without a journal

	mu sync.Mutex
	// inUse is set while a method works on the VM. Otherwise mu guards the VM.
	inUse    bool
	run      *run             // the one in progress
	dead     error            // why the sandbox can no longer be used
	stats    Stats            // of the latest run
	bindings []*calls.Binding // shared with snapshots, which clip it, so only appended to
}

func (s *sandbox) startVM(image *interp.Image) (err error) {
	memory := heap.Config{Cap: s.MaxHeap, Stress: stressedAllocations}
	if s.Budget != nil {
		memory.Pool = s.Budget
	}
	s.vm, err = image.New(interp.Config{
		Heap: memory, FatalOOM: s.FatalOOM, ExactTypes: s.ExactTypes, LinearRegex: s.LinearRegex, StrongRefs: s.history != nil,
		Seed: s.Seed, Location: s.Location, Compile: compiler.Compile, Host: s.host(),
	})
	if err != nil {
		return s.Face.Offer(s.memoryLimit(err, 0))
	}
	s.vm.Idle()
	return nil
}

func (s *sandbox) newHandle() *Sandbox {
	handle := &Sandbox{s}
	if s.Budget != nil {
		s.handle = weak.Make(handle)
		s.closeIfLost = runtime.AddCleanup(handle, func(s *sandbox) { _ = s.close() }, s) // there is nobody to tell
	}
	return handle
}

// memoryLimit converts heap.ErrFull or heap.ErrPool.
func (s *sandbox) memoryLimit(cause error, used int64) *failure.Limit {
	if cause == heap.ErrPool {
		return &failure.Limit{Resource: failure.BudgetMemory, Limit: s.Budget.Bytes, Used: s.Budget.MemoryUsed()}
	}
	return &failure.Limit{Resource: failure.Heap, Limit: s.MaxHeap, Used: used}
}

// Stats returns the figures of the run in progress, or else of the latest one.
func (s *Sandbox) Stats() Stats {
	s.state.mu.Lock()
	defer s.state.mu.Unlock()
	return s.state.stats
}

// Bindings returns the host functions that have been set, which the caller must not change.
func (s *Sandbox) Bindings() []*calls.Binding {
	s.state.mu.Lock()
	defer s.state.mu.Unlock()
	return s.state.bindings
}

// Close ends any run that is paused or waiting, and gives the sandbox's memory back.
func (s *Sandbox) Close() error {
	err := s.state.close()
	if !errors.Is(err, failure.ErrBusy) {
		s.state.closeIfLost.Stop() // or it would keep the sandbox through one more of Go's collections
	}
	runtime.KeepAlive(s)
	return err
}

func (s *sandbox) close() (err error) {
	s.mu.Lock()
	if s.inUse {
		s.mu.Unlock()
		return failure.ErrBusy
	}
	r := s.run
	if r != nil {
		r.cancel(failure.ErrClosed)
		r.unwind()
	}
	if s.dead == nil {
		s.dead = failure.ErrClosed
		s.closeVM()
		// A failure of the journal's from before was reported then.
		if log := s.history.journal(); log.Err() == nil {
			err = log.Commit()
		}
	}
	s.mu.Unlock()
	if r != nil {
		r.calls.TraceUnanswered()
	}
	return err
}

func (s *sandbox) closeVM() {
	if s.exposedRuns > 0 {
		s.vm.Close()
		return
	}
	s.vm.Recycle()
	s.vm = nil
}

// acquire takes the sandbox for something new.
func (s *sandbox) acquire() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.inUse || s.run != nil:
		return failure.ErrBusy
	case s.dead != nil:
		return s.dead
	}
	s.inUse = true
	return nil
}

func (s *sandbox) letGo() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inUse = false
}

// retire gives up a VM that may be damaged. The caller holds mu.
func (s *sandbox) retire(fault error) {
	s.dead = fault
	s.vm.Heap().Abandon()
}

// using does work with the sandbox in use.
func (s *Sandbox) using(work func(*sandbox) error) error {
	defer runtime.KeepAlive(s)
	if err := s.state.acquire(); err != nil {
		return err
	}
	defer s.state.letGo()
	return work(s.state)
}

// between does work of the host's own between runs. It costs no fuel, and must run no script.
func (s *sandbox) between(work func(*interp.VM) error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.retire(s.Face.Offer(failure.NewFault(fault)))
			err = s.dead
		}
	}()
	vm := s.vm
	vm.Begin(interp.NoLimit, nil)
	err = work(vm)
	if thrown, ok := vm.Catch(err); ok {
		err = s.refusal(thrown)
	} else if _, cause := vm.Ending(); cause != nil {
		err = s.memoryLimit(cause, vm.Heap().Used())
	}
	vm.Finish()
	vm.Idle()
	return s.Face.Offer(err)
}

// refusal converts an error that the engine itself threw between runs.
func (s *sandbox) refusal(thrown interp.Value) error {
	if s.vm.IsIntrinsic(s.vm.Proto(thrown), interp.InternalErrorPrototype) {
		return s.memoryLimit(heap.ErrFull, s.vm.Heap().Used())
	}
	message, _ := s.vm.Peek(thrown, interp.KeyMessage)
	return errors.New(failure.OneLine(s.vm.Excerpt(message, failure.MaxMessage)))
}
