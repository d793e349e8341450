package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

var keyDefault = Name("default")

// link loads and links a module and all that it needs. It runs no script, so after a
// failure it can simply be done again.
func (m module) link() error {
	if m.status() != moduleUnlinked {
		return nil
	}
	vm := m.vm
	unlinked, err := vm.NewArray()
	if err == nil {
		err = m.addTo(unlinked)
	}
	for _, pass := range [...]func(module) error{
		func(m module) error { return m.loadRequests(unlinked) },
		module.initialise,
		func(m module) error { m.setStatus(moduleLinked); return nil },
	} {
		if err == nil {
			err = vm.eachModule(unlinked, pass)
		}
	}
	return err
}

// initialise checks the module's re-exports, and sets its imports, vars and functions.
func (m module) initialise() error {
	vm, compiled := m.vm, m.program().Module
	err := eachEntry(vm, compiled.Exports, func(_ int32, e bytecode.Export) (err error) {
		// What TypeScript passes on may be a type, so only an import of it can fail.
		if e.Request >= 0 && !e.Namespace && !m.program().TypeScript {
			_, err = m.resolveImport(e.Request, e.ImportName, e.Offset)
		}
		return err
	})
	if err != nil {
		return err
	}
	err = eachEntry(vm, compiled.Imports, func(_ int32, i bytecode.Import) (err error) {
		value := m.required(i.Request).namespace()
		if !i.Namespace {
			value, err = m.resolveImport(i.Request, i.Name, i.Offset)
		}
		if err == nil {
			heap.Store(m.variable(i.Slot), vm.Raw(value))
		}
		return err
	})
	if err == nil {
		_, err = m.call(compiled.Init)
	}
	return err
}

// resolveImport returns the binding for a name that the module asks of another.
func (m module) resolveImport(request int32, name string, offset int32) (Value, error) {
	vm, program := m.vm, m.program()
	key, err := vm.NewKey(name)
	if err != nil {
		return Value{}, err
	}
	binding, err := m.required(request).resolveExport(key)
	if err != nil || binding.IsCell() {
		return binding, err
	}
	problem := " has no export named " + quoted(name)
	if binding.IsNull() {
		problem = " gets more than one export named " + quoted(name) + " through export *"
	}
	return Value{}, m.throwUnlinked(offset, "the module "+quoted(program.Module.Requests[request].Specifier)+problem)
}

func (m module) newBinding(slot int32) (Value, error) {
	return m.vm.NewCell(m.get(moduleScope), Int(slot))
}

func (vm *VM) boundValue(binding Value) heap.Value {
	b := vm.h.Words[vm.Ref(binding):]
	return vm.h.Words[b[bindingScope].Ref()+scopeSlots+b[bindingSlot].Ref()]
}

func (m module) listExports() (Value, error) {
	vm := m.vm
	exports, err := vm.newLookup()
	if err != nil {
		return Value{}, err
	}
	return exports, eachEntry(vm, m.program().Module.Exports, func(i int32, e bytecode.Export) error {
		entry := Int(i)
		key, err := vm.NewKey(e.Name)
		if err == nil && e.Request < 0 {
			entry, err = m.newBinding(e.Slot)
		}
		if err != nil {
			return err
		}
		return vm.CreateData(exports, key, entry)
	})
}

// An exportSearch follows a name through re-exports to the variables at their ends.
type exportSearch struct {
	vm *VM
	// asked is a list of the questions, each a cell of a module and a name.
	asked Value
	// seen has a table for each name, of the modules that were asked for it.
	seen Value
}

// resolveExport returns the binding that the module exports under a name: undefined
// if there is none, and null if there are several.
func (m module) resolveExport(name Key) (Value, error) {
	vm := m.vm
	own, err := vm.Get(m.get(moduleExports), name)
	if err != nil || own.IsCell() {
		return own, err
	}
	s := exportSearch{vm: vm}
	if s.asked, err = vm.NewArray(); err == nil {
		s.seen, err = vm.newLookup()
	}
	if err == nil {
		err = s.ask(m, name)
	}
	found, loop := vm.Var(Undefined), vm.Loop()
	for i := int64(0); err == nil && i < vm.ArrayLen(s.asked); i++ {
		if err = loop.Next(); err != nil {
			break
		}
		var binding Value
		question := vm.Element(s.asked, i)
		if binding, err = s.answer(module{vm, vm.CellGet(question, 0)}, Key{vm.CellGet(question, 1)}); err != nil || !binding.IsCell() {
			continue
		}
		if found.Raw().IsRef() && [2]heap.Value(vm.Cell(binding)) != [2]heap.Value(vm.Cell(found.Get())) {
			return Null, nil
		}
		found.Set(binding)
	}
	return found.Get(), err
}

func (s exportSearch) ask(m module, name Key) error {
	vm, id := s.vm, Key{m.get(moduleID)}
	modules, err := vm.Get(s.seen, name)
	if err == nil && !modules.IsObject() {
		if modules, err = vm.newLookup(); err == nil {
			err = vm.CreateData(s.seen, name, modules)
		}
	}
	if err != nil {
		return err
	}
	if again, err := vm.HasOwn(modules, id); again || err != nil {
		return err
	}
	if err := vm.CreateData(modules, id, True); err != nil {
		return err
	}
	question, err := vm.NewCell(m.cell, name.v)
	if err != nil {
		return err
	}
	return vm.Append(s.asked, question)
}

// answer returns a binding, or else passes the question on to other modules.
func (s exportSearch) answer(m module, name Key) (Value, error) {
	vm, compiled := s.vm, m.program().Module
	entry, err := vm.Get(m.get(moduleExports), name)
	if err != nil || entry.IsCell() || entry.IsUndefined() && vm.SameKey(name, keyDefault) {
		return entry, err
	}
	if entry.IsUndefined() {
		return Undefined, eachEntry(vm, compiled.StarExports, func(_, request int32) error { return s.ask(m.required(request), name) })
	}
	e := compiled.Exports[entry.Int()]
	from := m.required(e.Request)
	if e.Namespace {
		return from.newBinding(from.namespaceSlot())
	}
	if name, err = vm.NewKey(e.ImportName); err != nil {
		return Value{}, err
	}
	return Undefined, s.ask(from, name)
}
