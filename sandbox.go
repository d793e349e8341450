package djs

import (
	"context"
	"fmt"
	"iter"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/declarations"
	"github.com/djs-go/djs/internal/host/running"
)

// A Sandbox is a JavaScript environment with its own globals and its own memory.
type Sandbox struct{ inner *running.Sandbox }

// New returns a sandbox with the standard builtins and nothing of the host's.
func New(opts ...Option) (*Sandbox, error) {
	fresh, err := freshSnapshot()
	if err != nil {
		return nil, err
	}
	return fresh.New(opts...)
}

// Set gives scripts a [*HostFunc], or a copy of some data, under a dotted path such as
// "tools.search". It makes the objects on the way that are missing, and runs no script.
//
// Data is copied under encoding/json's rules for structs and tags, but a time.Time
// becomes a Date, a []byte a Uint8Array and a *big.Int a BigInt, and a json.RawMessage
// is parsed. An integer beyond ±2^53 is an error.
func (s *Sandbox) Set(path string, v any) error {
	if f, ok := v.(*HostFunc); ok && f != nil {
		return s.inner.SetFunc(path, &f.inner)
	}
	return s.inner.Set(path, v)
}

// SetJSON is Set for JSON text of any size: the only limit is that the text and the
// data fit under the cap together.
func (s *Sandbox) SetJSON(path, text string) error { return s.inner.SetJSON(path, text) }

// SetModule offers functions as the exports of a module, which a script imports by exactly
// this specifier, such as "host:kv". It needs no [WithModules], and comes before any file.
func (s *Sandbox) SetModule(specifier string, exports map[string]*HostFunc) error {
	functions := make(map[string]*calls.Func, len(exports))
	for name, f := range exports {
		if f == nil {
			return fmt.Errorf("djs: cannot set the module %s: its export %s is nil", specifier, name)
		}
		functions[name] = &f.inner
	}
	return s.inner.SetModule(specifier, functions)
}

// Eval compiles a source under the run's fuel and the cap, as [Compile] does by default or
// as [WithEval] says, and runs it as [Sandbox.Run] does.
func (s *Sandbox) Eval(ctx context.Context, src string) (Value, error) {
	return offerValue(s.inner.Execute(ctx, s.inner.Eval(src)))
}

// Run runs a program to its end and returns a copy of its result. The run is over
// when its result has settled and no timer is left. Host calls that are still open are
// then cancelled, unless the result is undefined: then the run waits for them too.
//
// It fails with an [*Exception], a [*LimitError], an [*AbortError], a [*PanicError],
// [ErrStalled] or an [*EngineError]. Only after the last is the sandbox unusable.
func (s *Sandbox) Run(ctx context.Context, p *Program) (Value, error) {
	return offerValue(s.inner.Execute(ctx, s.inner.Program(p.compiled())))
}

// Call calls the script's function at a dotted path with copies of args, as a run of
// its own, and returns the result, awaited. The path "plugin.ts#handle" means an export
// of the module plugin.ts, which must have run in this sandbox or before its snapshot.
func (s *Sandbox) Call(ctx context.Context, path string, args ...any) (Value, error) {
	return offerValue(s.inner.Execute(ctx, s.inner.Call(path, args)))
}

// Iterate is [Sandbox.Call] for a function that returns something iterable, such as a
// generator. All of the loop is one run, and an item is made only when the loop asks for it.
// Leaving the loop early runs the generator's finally blocks. An error is the last pair.
func (s *Sandbox) Iterate(ctx context.Context, path string, args ...any) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		run, err := s.inner.Start(ctx, s.inner.Iterate(path, args))
		if err != nil {
			yield(Value{}, err)
			return
		}
		defer run.Abort(nil) // if the loop's body panics
		for {
			item, ok, err := run.Next()
			if err != nil {
				yield(Value{}, err)
			}
			if !ok || !yield(Value(item), nil) {
				_, _ = run.Wait() // a loop that has been left takes no error
				return
			}
		}
	}
}

// Start begins a run that the caller drives. It executes nothing yet. The sandbox is
// busy until the run is over.
func (s *Sandbox) Start(ctx context.Context, p *Program) (*Run, error) {
	return offerRun(s.inner.Start(ctx, s.inner.Program(p.compiled())))
}

// StartEval is [Sandbox.Start] for [Sandbox.Eval]. Compiling is part of the run, and is sliced too.
func (s *Sandbox) StartEval(ctx context.Context, src string) (*Run, error) {
	return offerRun(s.inner.Start(ctx, s.inner.Eval(src)))
}

// StartCall is [Sandbox.Start] for [Sandbox.Call].
func (s *Sandbox) StartCall(ctx context.Context, path string, args ...any) (*Run, error) {
	return offerRun(s.inner.Start(ctx, s.inner.Call(path, args)))
}

// StartIterate is [Sandbox.Start] for [Sandbox.Iterate]. The run is [Waiting] at each item
// until [Run.Item] takes it. [Run.Wait] leaves the loop.
func (s *Sandbox) StartIterate(ctx context.Context, path string, args ...any) (*Run, error) {
	return offerRun(s.inner.Start(ctx, s.inner.Iterate(path, args)))
}

// Complete returns, in order, up to 1,000 dotted paths that complete the last name of
// path: for "Math.ab", "Math.abs". It runs no script, so it does not see past a getter
// or into a Proxy.
func (s *Sandbox) Complete(path string) (paths []string, err error) { return s.inner.Complete(path) }

// Declarations describes the host functions that have been set, as TypeScript
// declarations for a model's prompt. The comments come from [FuncDoc] and from the
// jsonschema tags of fields.
func (s *Sandbox) Declarations() string {
	return declarations.Declare(each(s.inner.Bindings(), (*calls.Binding).Declaration))
}

// Stats returns the figures of the run in progress, or else of the latest one.
func (s *Sandbox) Stats() Stats { return Stats(s.inner.Stats()) }

// Close ends any run that is paused or waiting, and gives the sandbox's memory back.
// While a script is executing it fails with [ErrBusy]. Closing twice is harmless.
func (s *Sandbox) Close() error { return s.inner.Close() }

// each converts a list, and keeps an empty one nil.
func each[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}
