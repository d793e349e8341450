package djs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// Set gives scripts a [*HostFunc], or a copy of some data, under a dotted path such as
// "tools.search". It makes the objects on the way that are missing, and runs no script.
//
// Data is copied under encoding/json's rules for structs and tags, but a time.Time
// becomes a Date, a []byte a Uint8Array and a *big.Int a BigInt, and a json.RawMessage
// is parsed. An integer beyond ±2^53 is an error.
func (s *Sandbox) Set(path string, v any) error {
	if f, ok := v.(*HostFunc); ok && f != nil {
		return s.define(path, f, func(vm *interp.VM) (interp.Value, error) { return f.bind(vm, path) })
	}
	data, err := plain.FromGo(v, s.state.maxCopy)
	if err != nil {
		return fmt.Errorf("djs: %w", plain.Within(err, path))
	}
	return s.define(path, nil, func(vm *interp.VM) (interp.Value, error) { return transfer.Import(vm, data) })
}

// checkInput holds what is about to be set against the input schema, if that is about it.
func (s *sandbox) checkInput(names []string, value interp.Value) error {
	switch {
	case s.inputSchema == nil || names[0] != inputName:
		return nil
	case len(names) > 1:
		return errors.New("the input has a schema, so it is set as a whole")
	}
	return s.checkAgainstInput(value, inputName)
}

// checkAgainstInput goes by what has landed in the sandbox, where JSON text has been parsed.
func (s *sandbox) checkAgainstInput(value interp.Value, name string) error {
	data, err := transfer.Export(s.vm, value, min(s.maxHeap, largestCopy))
	if err != nil {
		return plain.Within(err, name)
	}
	return s.inputSchema.check(s.vm, data, name)
}

// SetJSON is Set for JSON text of any size: the only limit is that the text and the
// data fit under the cap together.
func (s *Sandbox) SetJSON(path, text string) error {
	return s.define(path, nil, func(vm *interp.VM) (interp.Value, error) { return transfer.ParseJSON(vm, text) })
}

func splitPath(path string) ([]string, error) {
	names := strings.Split(path, ".")
	if slices.Contains(names, "") {
		return nil, fmt.Errorf("djs: %q is not a dotted path such as tools.search", path)
	}
	return names, nil
}

// globalHolder returns the object that has a global variable, or would have it.
func globalHolder(vm *interp.VM, name string) (interp.Value, error) {
	key, err := vm.NewKey(name)
	if err != nil {
		return interp.Value{}, err
	}
	if lexical, err := vm.HasOwn(vm.GlobalLexicals(), key); lexical || err != nil {
		return vm.GlobalLexicals(), err
	}
	return vm.Intrinsic(interp.GlobalObject), nil
}

// define sets a path to what build makes, which stands for f if that is not nil.
func (s *Sandbox) define(path string, f *HostFunc, build func(*interp.VM) (interp.Value, error)) error {
	names, err := splitPath(path)
	if err != nil {
		return err
	}
	err = s.between(func(vm *interp.VM) error {
		value, err := build(vm)
		if err == nil {
			err = s.state.checkInput(names, value)
		}
		if err != nil {
			return err
		}
		holder, err := globalHolder(vm, names[0])
		for _, name := range names[:len(names)-1] {
			if err == nil {
				holder, err = innerObject(vm, holder, name)
			}
		}
		if err == nil {
			err = defineOwn(vm, holder, names[len(names)-1], value)
		}
		if err == nil {
			s.state.rebind(path, f)
		}
		return err
	})
	if err != nil && err != ErrBusy && err != ErrClosed {
		return fmt.Errorf("djs: cannot set %s: %w", path, err)
	}
	return err
}

// innerObject returns the object in a property, and makes one if the property is absent.
func innerObject(vm *interp.VM, holder interp.Value, name string) (interp.Value, error) {
	key, err := vm.NewKey(name)
	if err != nil {
		return interp.Value{}, err
	}
	// A host that names a function "crypto.hash" means a namespace of its own.
	var d interp.Descriptor
	var found bool
	if !vm.IsIntrinsic(holder, interp.GlobalObject) || !vm.IsUnclaimedGlobal(key) {
		d, found, err = vm.OrdinaryGetOwn(holder, key)
	}
	switch {
	case err != nil:
		return interp.Value{}, err
	case found && d.IsData() && d.Value.IsObject() && !vm.IsExotic(d.Value) && !vm.Is(d.Value, interp.ClassArray):
		return d.Value, nil
	case found && (d.IsAccessor() || !d.Value.IsUndefined()):
		return interp.Value{}, fmt.Errorf("%s is not a plain object", name)
	}
	made, err := vm.NewObject()
	if err != nil {
		return interp.Value{}, err
	}
	return made, defineOwn(vm, holder, name, made)
}

func defineOwn(vm *interp.VM, holder interp.Value, name string, value interp.Value) error {
	key, err := vm.NewKey(name)
	if err != nil {
		return err
	}
	attrs, found, err := vm.OwnAttrs(holder, key)
	if err != nil {
		return err
	}
	d := interp.Data(value, interp.Default)
	if found && attrs&interp.Configurable == 0 {
		d.Has = interp.HasValue
	}
	ok, err := vm.OrdinaryDefine(holder, key, d)
	if err == nil && !ok {
		return fmt.Errorf("%s is read-only", name)
	}
	return err
}

// Call calls the script's function at a dotted path with copies of args, as a run of
// its own, and returns the result, awaited.
func (s *Sandbox) Call(ctx context.Context, path string, args ...any) (Value, error) {
	names, err := splitPath(path)
	if err != nil {
		return Value{}, err
	}
	copies := make([]plain.Value, len(args))
	for i, arg := range args {
		if copies[i], err = plain.FromGo(arg, s.state.maxCopy); err != nil {
			return Value{}, fmt.Errorf("djs: %s: %w", path, plain.Within(err, "arguments["+strconv.Itoa(i)+"]"))
		}
	}
	return s.execute(ctx, func(vm *interp.VM) (interp.Value, error) {
		f, this, err := lookUpFunction(vm, names)
		if err != nil {
			return interp.Value{}, err
		}
		values := make([]interp.Value, len(copies))
		for i, data := range copies {
			if values[i], err = transfer.Import(vm, data); err != nil {
				return interp.Value{}, err
			}
		}
		if s.state.inputSchema != nil {
			if err := s.state.checkAgainstInput(append(values, interp.Undefined)[0], "argument"); err != nil {
				return interp.Value{}, err
			}
		}
		return vm.Call(f, this, values...)
	}, true)
}

func lookUpFunction(vm *interp.VM, names []string) (f, this interp.Value, err error) {
	if f, err = globalHolder(vm, names[0]); err != nil {
		return f, this, err
	}
	for i, name := range names {
		key, err := vm.NewKey(name)
		if err == nil {
			this = f
			f, err = vm.Get(this, key)
		}
		if err != nil {
			return f, this, err
		}
		if f.IsEmpty() || f.IsNullish() || i == len(names)-1 && !vm.IsCallable(f) {
			return f, this, vm.TypeError(strings.Join(names[:i+1], ".") + " is " + vm.Describe(f) + ", so " + strings.Join(names, ".") + " cannot be called")
		}
	}
	if len(names) == 1 {
		this = interp.Undefined
	}
	return f, this, nil
}
