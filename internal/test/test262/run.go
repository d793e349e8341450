package test262

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime/debug"
	"strings"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/interp"
	"time"
)

const (
	budget  = 2_000_000_000
	heapCap = 512 << 20
	// stressedAllocations is how many of a test's allocations each move every cell.
	stressedAllocations = 2000
	// clockTick is how far each reading moves the clock, so that a busy wait ends.
	clockTick = 10 * time.Microsecond
)

// Mode says how tests are run.
type Mode struct {
	// Stress runs under the collector's stress mode, and verifies the heap afterwards.
	Stress bool
	// Slice, if positive, runs each test a second time in slices of that size, and
	// fails it unless that takes the same fuel.
	Slice int64
	// Reference runs each test again in the reference mode and in a guarded arena, and
	// fails it unless that passes for the same fuel.
	Reference bool
}

// A Result is how one file went.
type Result struct {
	// LeftOut is the feature for which the file was not run, if any.
	LeftOut string
	// Failure is nil if the file passed in every way that it asks to be run.
	Failure error
}

// Run runs one file.
func (s *Suite) Run(name string, mode Mode) Result {
	t, err := s.read(name)
	if err != nil {
		return Result{Failure: err}
	}
	if feature := s.whyLeftOut(t); feature != "" {
		return Result{LeftOut: feature}
	}
	for _, strict := range []bool{false, true} {
		if strict && (t.has("noStrict") || t.has("raw") || t.has("module")) || !strict && t.has("onlyStrict") {
			continue
		}
		if err := s.runOnce(t, strict, mode); err != nil {
			if strict {
				err = fmt.Errorf("strict: %w", err)
			}
			return Result{Failure: err}
		}
	}
	return Result{}
}

func (s *Suite) runOnce(t *test, strict bool, mode Mode) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("engine fault: %v\n%s", fault, debug.Stack())
		}
	}()
	source := bytecode.Source{Name: t.name, Text: t.source, Goal: bytecode.GoalScript}
	if t.has("module") {
		source.Goal = bytecode.GoalModule
	} else if strict {
		source.Text = `"use strict";` + t.source
	}
	program, err := compiler.Compile(source, meter.Free{})
	if _, isSyntax := errors.AsType[*bytecode.SyntaxError](err); isSyntax && t.errorPhase == "parse" {
		return nil
	} else if err != nil {
		return err
	} else if t.errorPhase == "parse" {
		return errors.New("it compiled, but must not")
	}
	config := interp.Config{Heap: heap.Config{Cap: heapCap, Deferred: mode.Reference}}
	if mode.Stress {
		config.Heap.Stress = stressedAllocations
	}
	fuel, err := s.execute(t, program, config, nil)
	if err == nil && mode.Reference {
		err = s.compareWithReference(t, program, config, fuel)
	}
	if err != nil || mode.Slice <= 0 {
		return err
	}
	sliced, err := s.execute(t, program, config, func(int64) (int64, error) { return mode.Slice, nil })
	if err == nil && sliced != fuel {
		return fmt.Errorf("it took %d fuel in slices and %d without", sliced, fuel)
	}
	return err
}

func (s *Suite) compareWithReference(t *test, program *bytecode.Program, config interp.Config, want int64) error {
	reference, guarded := config, config
	reference.Reference, guarded.Heap.Guarding = true, heap.GuardAll
	for name, config := range map[string]interp.Config{"in the reference mode": reference, "in a guarded arena": guarded} {
		fuel, err := s.execute(t, program, config, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		} else if fuel != want {
			return fmt.Errorf("it took %d fuel, but %s %d", want, name, fuel)
		}
	}
	return nil
}

// An execution is one run of a test, in a sandbox of its own.
type execution struct {
	suite   *Suite
	test    *test
	vm      *interp.VM
	printed strings.Builder
	now     time.Time
}

func (s *Suite) execute(t *test, program *bytecode.Program, config interp.Config, yield interp.Yield) (int64, error) {
	image, err := builtins.Image()
	if err != nil {
		return 0, err
	}
	x := &execution{suite: s, test: t, now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	config.Compile, config.Host = compiler.Compile, interp.Host{
		Now: func() time.Time {
			x.now = x.now.Add(clockTick)
			return x.now
		},
		Print: func(_ *interp.VM, _ string, text []byte) error {
			x.printed.Write(text)
			return nil
		},
		ResolveModule: func(referrer *bytecode.Program, specifier string) (string, error) {
			return path.Join(path.Dir(referrer.Name), specifier), nil
		},
		ReadModule: func(name string) (string, error) {
			text, err := fs.ReadFile(s.files, "test/"+name)
			return string(text), err
		},
	}
	if x.vm, err = image.New(config); err != nil {
		return 0, err
	}
	x.vm.Begin(budget, yield)
	err = x.judge(program)
	fuel := x.vm.FuelUsed()
	if x.vm.Finish(); config.Heap.Stress > 0 && err == nil {
		err = x.vm.Heap().Verify()
	}
	x.vm.Close()
	return fuel, err
}

func (x *execution) judge(program *bytecode.Program) error {
	t := x.test
	if err := x.prepare(); err != nil {
		return fmt.Errorf("in the harness: %w", x.explain(err))
	}
	phase, err := x.run(program)
	if err != nil {
		err = x.explain(err)
	}
	thrown, _ := errors.AsType[*exception](err)
	switch {
	case t.errorType != "" && thrown != nil && thrown.name == t.errorType && phase == t.errorPhase:
		return nil
	case err != nil:
		return err
	case t.errorType != "":
		return fmt.Errorf("it did not throw a %s", t.errorType)
	case t.has("async") && x.printed.String() != "Test262:AsyncTestComplete":
		return fmt.Errorf("it did not complete: %q", x.printed.String())
	}
	return nil
}

func (x *execution) prepare() error {
	if _, err := installHost(x.vm); err != nil || x.test.has("raw") {
		return err
	}
	names := []string{"assert.js", "sta.js"}
	if x.test.has("async") {
		names = append(names, "doneprintHandle.js")
	}
	for _, name := range append(names, x.test.includes...) {
		program, err := x.suite.harnessFile(name)
		if err == nil {
			err = x.runScript(program)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (x *execution) runScript(program *bytecode.Program) error {
	script, err := x.vm.Load(program, false)
	if err == nil {
		_, err = x.vm.Call(script, interp.Undefined)
	}
	return err
}

// run runs the test itself, and says in which phase it failed.
func (x *execution) run(program *bytecode.Program) (phase string, err error) {
	vm := x.vm
	if program.Module == nil {
		if err := x.runScript(program); err != nil {
			return "runtime", err
		}
		return "runtime", x.drain()
	}
	if _, err := vm.LoadModule(program, false); err != nil {
		return "resolution", err
	}
	promise, err := vm.RunModule(program, false)
	if err == nil {
		err = x.drain()
	}
	if err != nil {
		return "runtime", err
	}
	switch state, reason := vm.PromiseResult(promise); state {
	case interp.Rejected:
		err = vm.Throw(reason)
	case interp.Pending:
		err = errors.New("the module never finished")
	}
	return "runtime", err
}

func (x *execution) drain() error {
	for mark := x.vm.Mark(); ; x.vm.Drop(mark) {
		if err := builtins.Drain(x.vm); err != nil {
			return err
		}
		due, ok := timers.Next(x.vm)
		if !ok {
			return nil
		}
		x.now = due
		if err := timers.RunNext(x.vm); err != nil {
			return err
		}
	}
}

// An exception is what a test threw.
type exception struct{ name, text string }

func (e *exception) Error() string { return e.name + ": " + e.text }

// explain turns an error of the VM into one that says what happened.
func (x *execution) explain(err error) error {
	vm := x.vm
	if _, cause := vm.Ending(); cause != nil {
		return cause
	}
	thrown, ok := vm.Catch(err)
	if !ok {
		return err
	}
	e := &exception{text: vm.Describe(thrown)}
	if !thrown.IsObject() {
		return e
	}
	if constructor, _ := vm.Peek(thrown, interp.KeyConstructor); constructor.IsObject() {
		if name, _ := vm.Peek(constructor, interp.KeyName); name.IsString() {
			e.name = vm.Excerpt(name, 100)
		}
	}
	if message, _ := vm.Peek(thrown, interp.KeyMessage); message.IsString() {
		e.text = vm.Excerpt(message, 300)
	}
	if vm.Is(thrown, interp.ClassError) {
		for _, at := range vm.ErrorStack(thrown) {
			line, _ := at.Program.LineColumn(at.Offset)
			e.text += fmt.Sprintf(" @%s:%d", path.Base(at.Program.Name), line)
		}
	}
	return e
}
