package running

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/source"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// A Task is what a run is to do, or the reason why it cannot begin.
type Task struct {
	// step says it all, as a journal has it.
	step journal.Record
	code *bytecode.Program // of a Program
	// token is zero in the replay of a callback.
	token calls.Token
	err   error
}

func (t *Task) has(mode source.Mode) bool {
	return (t.step.Kind == journal.Eval || t.step.Kind == journal.Program) && source.Mode(t.step.Number)&mode != 0
}

// evalName is what positions call the source of Eval.
const evalName = "script.js"

// Eval returns the task of compiling a text and running it.
func (s *Sandbox) Eval(text string) Task {
	options := s.state.Eval
	return Task{step: journal.Record{Kind: journal.Eval, Name: evalName, Text: text, Number: int64(options.Mode)}, err: options.Admit(text)}
}

// Program returns the task of running a program.
func (s *Sandbox) Program(p *source.Program) Task {
	if p == nil {
		return Task{err: errors.New("djs: the Program did not come from Compile")}
	}
	return s.state.programTask(p)
}

func (s *sandbox) programTask(p *source.Program) Task {
	t := Task{step: journal.Record{Kind: journal.Program, Name: p.Name, Text: p.Text.Text, Number: int64(p.Mode)}, code: p.Code}
	if s.LinearRegex {
		t.code, t.err = p.Linear()
	}
	return t
}

// Call returns the task of calling the function at a path.
func (s *Sandbox) Call(path string, args []any) Task {
	t := Task{step: journal.Record{Kind: journal.CallPath, Name: path}}
	if t.err = checkPath(path[strings.LastIndexByte(path, '#')+1:]); t.err == nil || strings.HasSuffix(path, "#") {
		t.step.Values, t.err = s.state.copyArguments(path, args)
	}
	return t
}

// Iterate is Call for a function whose result the host takes item by item.
func (s *Sandbox) Iterate(path string, args []any) Task {
	t := s.Call(path, args)
	t.step.Kind = journal.IteratePath
	return t
}

func (s *sandbox) copyArguments(callee string, args []any) (copies []plain.Value, err error) {
	copies = make([]plain.Value, len(args))
	for i, arg := range args {
		if copies[i], err = plain.FromGo(arg, s.MaxCopy); err != nil {
			return nil, fmt.Errorf("djs: %s: %w", callee, plain.Within(err, "arguments["+strconv.Itoa(i)+"]"))
		}
	}
	return copies, nil
}

// perform is the first thing that a run does. It returns the run's result, which may be a promise.
func (r *run) perform(t *Task) (interp.Value, error) {
	switch t.step.Kind {
	case journal.Eval:
		code, err := source.Text{Name: t.step.Name, Text: t.step.Text, Mode: source.Mode(t.step.Number)}.CompileWith(r.vm.Compile)
		if err != nil {
			return interp.Value{}, err
		}
		return runProgram(r.vm, code, true)
	case journal.Program:
		return runProgram(r.vm, t.code, false)
	case journal.CallRef:
		return r.callReference(t)
	}
	return r.callPath(t.step.Name, t.step.Values)
}

func runProgram(vm *interp.VM, code *bytecode.Program, owned bool) (interp.Value, error) {
	if code.Module != nil {
		return vm.RunModule(code, owned)
	}
	main, err := vm.Load(code, owned)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Call(main, interp.Undefined)
}

func (r *run) callPath(path string, args []plain.Value) (interp.Value, error) {
	f, this, err := lookUpFunction(r.vm, path)
	if err != nil {
		return interp.Value{}, err
	}
	values, err := transfer.ImportAll(r.vm, make([]interp.Value, 0, 4), args)
	if err == nil && r.box.Input != nil {
		err = r.box.checkAgainstInput(append(values, interp.Undefined)[0], "argument")
	}
	if err != nil {
		return interp.Value{}, err
	}
	return r.vm.Call(f, this, values...)
}

func lookUpFunction(vm *interp.VM, path string) (f, this interp.Value, err error) {
	f, start, err := pathHolder(vm, path)
	if err != nil {
		return f, this, err
	}
	end := start - 1
	for name := range strings.SplitSeq(path[start:], ".") {
		key, err := vm.NewKey(name)
		if err == nil {
			this = f
			f, err = vm.Get(this, key)
		}
		if err != nil {
			return f, this, err
		}
		if end += 1 + len(name); !f.IsEmpty() && !f.IsNullish() && (end < len(path) || vm.IsCallable(f)) {
			continue
		}
		why := path[:end] + " is " + vm.Describe(f)
		if mark := strings.LastIndexByte(path, '#'); mark >= start {
			why = "no module named " + path[:mark] + " has run in this sandbox"
		}
		return f, this, vm.TypeError(why + ", so " + path + " cannot be called")
	}
	if !strings.Contains(path[start:], ".") {
		this = interp.Undefined
	}
	return f, this, nil
}

// pathHolder returns the object that has a path's first name, and where that name starts.
func pathHolder(vm *interp.VM, path string) (holder interp.Value, start int, err error) {
	if mark := strings.LastIndexByte(path, '#'); mark >= 0 {
		if holder, err = vm.ModuleNamespace(path[:mark]); err != nil || holder.IsObject() {
			return holder, mark + 1, err
		}
	}
	first, _, _ := strings.Cut(path, ".")
	holder, err = globalHolder(vm, first)
	return holder, 0, err
}
