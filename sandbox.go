package djs

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A Sandbox is a JavaScript environment with its own globals and its own memory.
type Sandbox struct{ state *sandbox }

// sandbox is apart from Sandbox so that a paused run's goroutine does not keep alive
// the handle whose loss would clean it up.
type sandbox struct {
	settings
	vm *interp.VM

	mu sync.Mutex
	// inUse is set while a method works on the VM. Otherwise mu guards the VM.
	inUse    bool
	run      *run      // the one in progress
	dead     error     // why the sandbox can no longer be used
	stats    Stats     // of the latest run
	bindings []binding // the host functions that have been set
}

// New returns a sandbox with the standard builtins and nothing of the host's.
func New(opts ...Option) (*Sandbox, error) {
	fresh, err := freshSnapshot()
	if err != nil {
		return nil, err
	}
	return fresh.New(opts...)
}

func newSandbox(image *interp.Image, config settings) (*Sandbox, error) {
	s := &sandbox{settings: config}
	memory := heap.Config{Cap: s.maxHeap}
	if s.budget != nil {
		memory.Pool = &s.budget.memory
	}
	var err error
	s.vm, err = image.New(interp.Config{
		Heap: memory, FatalOOM: s.fatalOOM, ExactTypes: s.exactTypes, LinearRegex: s.linearRegex,
		Seed: s.seed, Location: s.location, Compile: compiler.Compile, Host: s.host(),
	})
	if err != nil {
		return nil, s.memoryLimit(err, 0)
	}
	handle := &Sandbox{s}
	if s.budget != nil {
		runtime.AddCleanup(handle, func(s *sandbox) { _ = s.close() }, s) // there is nobody to tell
	}
	return handle, nil
}

// memoryLimit converts heap.ErrFull or heap.ErrPool.
func (s *sandbox) memoryLimit(cause error, used int64) *LimitError {
	if cause == heap.ErrPool {
		return &LimitError{Resource: BudgetMemory, Limit: s.budget.memory.size, Used: s.budget.MemoryUsed()}
	}
	return &LimitError{Resource: Heap, Limit: s.maxHeap, Used: used}
}

// evalName is what positions call the source of Eval.
const evalName = "script.js"

// Eval compiles a source as [Compile] does by default, under the run's fuel and the
// cap, and runs it as [Sandbox.Run] does.
func (s *Sandbox) Eval(ctx context.Context, src string) (Value, error) {
	if size := int64(len(src)); size > defaultMaxSource {
		return Value{}, &LimitError{Resource: SourceSize, Limit: defaultMaxSource, Used: size}
	}
	return s.execute(ctx, func(vm *interp.VM) (interp.Value, error) {
		code, err := vm.Compile(bytecode.Source{Name: evalName, Text: src})
		if err != nil {
			return interp.Value{}, publicSyntaxError(err, src)
		}
		return runScript(vm, code, true)
	}, true)
}

// Run runs a program to its end and returns a copy of its result. The run is over
// when its result has settled and no timer is left. Host calls that are still open are
// then cancelled, unless the result is undefined: then the run waits for them too.
//
// It fails with an [*Exception], a [*LimitError], an [*AbortError], a [*PanicError],
// [ErrStalled] or an [*EngineError]. Only after the last is the sandbox unusable.
func (s *Sandbox) Run(ctx context.Context, p *Program) (Value, error) {
	start, err := s.state.entryOf(p)
	if err != nil {
		return Value{}, err
	}
	return s.execute(ctx, start, p.goal != bytecode.GoalScript)
}

// Start begins a run that the caller drives. It executes nothing yet. The sandbox is
// busy until the run is over.
func (s *Sandbox) Start(ctx context.Context, p *Program) (*Run, error) {
	start, err := s.state.entryOf(p)
	if err != nil {
		return nil, err
	}
	r, err := s.state.begin(ctx, start, p.goal != bytecode.GoalScript)
	if err != nil {
		return nil, err
	}
	handle := &Run{r, s}
	cleanup := runtime.AddCleanup(handle, func(r *run) { r.abort(errDropped) }, r)
	stop := context.AfterFunc(r.ctx, func() { r.abort(nil) })
	r.unwatch = func() {
		cleanup.Stop()
		stop()
	}
	r.release()
	return handle, nil
}

var errDropped = errors.New("the run was dropped")

// An entry is the first thing that a run does. It returns the run's result.
type entry func(*interp.VM) (interp.Value, error)

func (s *sandbox) entryOf(p *Program) (_ entry, err error) {
	if p == nil || p.code == nil {
		return nil, errors.New("djs: the Program did not come from Compile")
	}
	code := p.code
	if s.linearRegex {
		if code, err = p.linear(); err != nil {
			return nil, err
		}
	}
	if code.Module != nil {
		return func(vm *interp.VM) (interp.Value, error) { return vm.RunModule(code, false) }, nil
	}
	return func(vm *interp.VM) (interp.Value, error) { return runScript(vm, code, false) }, nil
}

func runScript(vm *interp.VM, code *bytecode.Program, owned bool) (interp.Value, error) {
	main, err := vm.Load(code, owned)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Call(main, interp.Undefined)
}

func (s *Sandbox) execute(ctx context.Context, start entry, await bool) (Value, error) {
	defer runtime.KeepAlive(s)
	r, err := s.state.begin(ctx, start, await)
	if err != nil {
		return Value{}, err
	}
	defer r.release()
	return r.wait()
}

// Stats returns the figures of the run in progress, or else of the latest one.
func (s *Sandbox) Stats() Stats {
	s.state.mu.Lock()
	defer s.state.mu.Unlock()
	return s.state.stats
}

// Close ends any run that is paused or waiting, and gives the sandbox's memory back.
// While a script is executing it fails with [ErrBusy]. Closing twice is harmless.
func (s *Sandbox) Close() error { return s.state.close() }

func (s *sandbox) close() error {
	s.mu.Lock()
	if s.inUse {
		s.mu.Unlock()
		return ErrBusy
	}
	r := s.run
	if r != nil {
		r.cancel(ErrClosed)
		r.unwind()
	}
	if s.dead == nil {
		s.dead = ErrClosed
		s.vm.Close()
	}
	s.mu.Unlock()
	if r != nil {
		r.traceUnanswered()
	}
	return nil
}

// acquire takes the sandbox for something new.
func (s *sandbox) acquire() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.inUse || s.run != nil:
		return ErrBusy
	case s.dead != nil:
		return s.dead
	}
	s.inUse = true
	return nil
}

// retire gives up a VM that may be damaged. The caller holds mu.
func (s *sandbox) retire(fault *EngineError) {
	s.dead = fault
	s.vm.Heap().Abandon()
}

// between does work of the host's own between runs. It costs no fuel, and must run no script.
func (s *Sandbox) between(work func(*interp.VM) error) (err error) {
	defer runtime.KeepAlive(s)
	state, vm := s.state, s.state.vm
	if err := state.acquire(); err != nil {
		return err
	}
	defer func() {
		state.mu.Lock()
		defer state.mu.Unlock()
		if fault := recover(); fault != nil {
			state.retire(newEngineError(fault))
			err = state.dead
		}
		state.inUse = false
	}()
	vm.Begin(interp.NoLimit, nil)
	err = work(vm)
	if thrown, ok := vm.Catch(err); ok {
		err = state.refusal(thrown)
	} else if _, cause := vm.Ending(); cause != nil {
		err = state.memoryLimit(cause, vm.Heap().Used())
	}
	vm.Finish()
	return err
}

// refusal converts an error that the engine itself threw between runs.
func (s *sandbox) refusal(thrown interp.Value) error {
	if s.vm.IsIntrinsic(s.vm.Proto(thrown), interp.InternalErrorPrototype) {
		return s.memoryLimit(heap.ErrFull, s.vm.Heap().Used())
	}
	message, _ := s.vm.Peek(thrown, interp.KeyMessage)
	return errors.New(oneLine(s.vm.Excerpt(message, maxMessage)))
}
