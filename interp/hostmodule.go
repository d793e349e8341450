package interp

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// hostModules is the registry of DefineModule, by specifier.
var hostModules = NewIntrinsic()

// DefineModule makes a module that any import of exactly this specifier gets. Its
// exports are the named values, which are the elements of a list.
func (vm *VM) DefineModule(specifier string, names []string, values Value) error {
	program := &bytecode.Program{Name: specifier, Module: &bytecode.Module{Slots: int32(len(names))}}
	for slot, name := range names {
		program.Module.Exports = append(program.Module.Exports, bytecode.Export{Name: name, Slot: int32(slot), Request: -1})
	}
	m, err := vm.newModule(program, false)
	if err != nil {
		return err
	}
	for slot := range names {
		heap.Store(m.variable(int32(slot)), vm.Elements(values)[slot])
	}
	m.setStatus(moduleEvaluated)
	registry, key, err := vm.registryEntry(hostModules, specifier)
	if err != nil {
		return err
	}
	return vm.Set(registry, key, m.cell)
}

// registered returns the module that a registry has under a name, if it has one.
func (vm *VM) registered(registry Intrinsic, name string) (m module, found bool, err error) {
	if !vm.intrinsic(registry).IsRef() {
		return m, false, nil
	}
	lookup, key, err := vm.registryEntry(registry, name)
	if err != nil {
		return m, false, err
	}
	known, err := vm.Get(lookup, key)
	return module{vm, known}, err == nil && known.IsCell(), err
}

// ModuleNamespace returns the namespace of the module with this name, or undefined if
// the sandbox has none. It throws unless the module has run to its end.
func (vm *VM) ModuleNamespace(name string) (Value, error) {
	m, found, err := vm.registered(scriptModules, name)
	if !found {
		return Undefined, err
	}
	if m.status() != moduleEvaluated {
		return Value{}, vm.TypeError("the module " + quoted(name) + " has not run to its end")
	}
	return m.namespace(), nil
}

// isRegistry reports whether an intrinsic holds modules, which freezing must leave alone.
func isRegistry(i Intrinsic) bool {
	return slices.Contains([]Intrinsic{scriptModules, jsonModules, hostModules}, i)
}
