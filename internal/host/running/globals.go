package running

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// Set puts a copy of some data under a dotted path.
func (s *Sandbox) Set(path string, v any) error {
	data, err := plain.FromGo(v, s.state.MaxCopy)
	if err != nil {
		return fmt.Errorf("djs: %w", plain.Within(err, path))
	}
	return s.using(func(s *sandbox) error {
		return s.setData(journal.Record{Kind: journal.Set, Name: path, Values: []plain.Value{data}})
	})
}

// SetJSON is Set for JSON text.
func (s *Sandbox) SetJSON(path, text string) error {
	return s.using(func(s *sandbox) error {
		return s.setData(journal.Record{Kind: journal.SetJSON, Name: path, Text: text})
	})
}

// defineData does what a step of kind Set or SetJSON says.
func (s *sandbox) defineData(step journal.Record) error {
	return s.define(step.Name, nil, func(vm *interp.VM) (interp.Value, error) {
		if step.Kind == journal.Set {
			return transfer.Import(vm, step.Value())
		}
		value, err := transfer.ParseJSON(vm, step.Text)
		if err == nil {
			err = plain.CheckNumbers(step.Text)
		}
		return value, err
	})
}

// SetFunc puts a host function under a dotted path.
func (s *Sandbox) SetFunc(path string, f *calls.Func) error {
	binding := &calls.Binding{Func: f, Name: path}
	return s.setUp(func(s *sandbox) error {
		return s.define(path, binding, func(vm *interp.VM) (interp.Value, error) {
			return binding.Bind(vm, path[strings.LastIndexByte(path, '.')+1:])
		})
	})
}

// SetModule makes host functions the exports of a module.
func (s *Sandbox) SetModule(specifier string, exports map[string]*calls.Func) error {
	names := slices.Sorted(maps.Keys(exports))
	bindings := make([]*calls.Binding, len(names))
	for i, name := range names {
		bindings[i] = &calls.Binding{Func: exports[name], Module: specifier, Name: name}
	}
	return s.setUp(func(s *sandbox) error {
		err := s.between(func(vm *interp.VM) error {
			functions, err := vm.NewArrayOfLength(int64(len(names)))
			for i := 0; err == nil && i < len(names); i++ {
				var f interp.Value
				if f, err = bindings[i].Bind(vm, names[i]); err == nil {
					vm.SetElement(functions, int64(i), f)
				}
			}
			if err != nil {
				return err
			}
			return vm.DefineModule(specifier, names, functions)
		})
		if err != nil {
			return fmt.Errorf("djs: cannot set the module %s: %w", specifier, err)
		}
		s.rebind(func(b *calls.Binding) bool { return b.Module == specifier }, bindings...)
		return nil
	})
}

func (s *sandbox) rebind(replaced func(*calls.Binding) bool, added ...*calls.Binding) {
	if slices.ContainsFunc(s.bindings, replaced) {
		s.setBindings(append(slices.DeleteFunc(slices.Clone(s.bindings), replaced), added...))
	} else if len(added) > 0 {
		s.setBindings(append(s.bindings, added...))
	}
}

func (s *sandbox) setBindings(bindings []*calls.Binding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bindings = bindings
}

// inputName is the global that the input's schema is about.
const inputName = "input"

// checkInput holds what is about to be set against the input schema, if that is about it.
func (s *sandbox) checkInput(names []string, value interp.Value) error {
	switch {
	case s.Input == nil || names[0] != inputName:
		return nil
	case len(names) > 1:
		return errors.New("the input has a schema, so it is set as a whole")
	}
	return s.checkAgainstInput(value, inputName)
}

// checkAgainstInput goes by what has landed in the sandbox, where JSON text has been parsed.
func (s *sandbox) checkAgainstInput(value interp.Value, name string) error {
	data, err := transfer.Export(s.vm, value, min(s.MaxHeap, LargestCopy))
	if err != nil {
		return plain.Within(err, name)
	}
	_, err = s.Input.Check(s.vm, data, name)
	return err
}

func checkPath(path string) error {
	for name := range strings.SplitSeq(path, ".") {
		if name == "" {
			return fmt.Errorf("djs: %q is not a dotted path such as tools.search", path)
		}
	}
	return nil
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

// define sets a path to what build makes, which is a host function if there is a binding.
func (s *sandbox) define(path string, binding *calls.Binding, build func(*interp.VM) (interp.Value, error)) error {
	if err := checkPath(path); err != nil {
		return err
	}
	var few [4]string
	names := slices.AppendSeq(few[:0], strings.SplitSeq(path, "."))
	err := s.between(func(vm *interp.VM) error {
		value, err := build(vm)
		if err == nil {
			err = s.checkInput(names, value)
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
		return err
	})
	if err != nil {
		return fmt.Errorf("djs: cannot set %s: %w", path, err)
	}
	replaced := func(b *calls.Binding) bool {
		rest, within := strings.CutPrefix(b.Name, path)
		return within && b.Module == "" && (rest == "" || rest[0] == '.')
	}
	if binding != nil {
		s.rebind(replaced, binding)
	} else {
		s.rebind(replaced)
	}
	return nil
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
