package interp

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// The fields of a namespace object.
const (
	namespaceModule = iota
	// namespaceBindings is a table of the exports, and namespaceNames a sorted list
	// of their names. Both are made at first use.
	namespaceBindings
	namespaceNames
	namespaceFields
)

// classNamespace is the class of a module's namespace object.
var classNamespace = NewClass("Module", namespaceFields)

var textModule = Literal("Module")

func init() {
	classNamespace.Info().Exotic = &Exotic{
		GetOwn: (*VM).describeExport,
		Define: func(vm *VM, o Value, key Key, d Descriptor) (bool, error) {
			current, found, err := vm.describeExport(o, key)
			if !found || err != nil || (d.Attrs^current.Attrs)&Attrs(d.Has)&Writable != 0 {
				return false, err
			}
			// An export claims to be writable, but accepts only what a constant would.
			current.Attrs, d.Has = current.Attrs&^Writable, d.Has&^HasWritable
			return vm.IsCompatible(d, current)
		},
		Has: (*VM).hasExport,
		Set: func(*VM, Value, Key, Value, Value) (bool, error) { return false, nil },
		Delete: func(vm *VM, o Value, key Key) (bool, error) {
			found, err := vm.hasExport(o, key)
			return !found, err
		},
		OwnKeys: (*VM).exportKeys,
	}
}

func (m module) newNamespace() (Value, error) {
	vm := m.vm
	o, err := vm.NewWithProto(classNamespace, Null)
	if err == nil {
		err = vm.addOwn(o, SymbolToStringTag, textModule, 0)
	}
	if err != nil {
		return Value{}, err
	}
	vm.SetField(o, namespaceModule, m.cell)
	vm.OrdinaryPreventExtensions(o)
	return o, nil
}

// exportBinding returns the binding behind a namespace's property, or undefined.
func (vm *VM) exportBinding(o Value, key Key) (Value, error) {
	if err := vm.fillNamespace(o); err != nil {
		return Value{}, err
	}
	return vm.Get(vm.Field(o, namespaceBindings), key)
}

func (vm *VM) hasExport(o Value, key Key) (bool, error) {
	binding, err := vm.exportBinding(o, key)
	return binding.IsCell() || vm.SameKey(key, SymbolToStringTag), err
}

func (vm *VM) describeExport(o Value, key Key) (Descriptor, bool, error) {
	binding, err := vm.exportBinding(o, key)
	if err != nil {
		return Descriptor{}, false, err
	}
	if !binding.IsCell() {
		return vm.OrdinaryGetOwn(o, key)
	}
	value := vm.boundValue(binding)
	if value == heap.Hole {
		return Descriptor{}, false, vm.ReferenceError("the export " + vm.DescribeKey(key) + " cannot be used before its declaration has run")
	}
	return Data(vm.Handle(value), Writable|Enumerable), true, nil
}

func (vm *VM) exportKeys(o Value) (Value, error) {
	if err := vm.fillNamespace(o); err != nil {
		return Value{}, err
	}
	names := vm.Field(o, namespaceNames)
	count := vm.ArrayLen(names)
	keys, err := vm.NewArrayOfLength(count + 1)
	if err != nil {
		return Value{}, err
	}
	vm.SetElement(keys, count, SymbolToStringTag.v)
	loop := vm.Loop()
	for i := range count {
		if err := loop.Next(); err != nil {
			return Value{}, err
		}
		key, err := vm.stringKey(vm.Element(names, i))
		if err != nil {
			return Value{}, err
		}
		vm.SetElement(keys, i, key.v)
	}
	return keys, nil
}

// fillNamespace resolves every name that a module or its star exports offer, unless
// that has been done.
func (vm *VM) fillNamespace(o Value) error {
	if vm.RawField(o, namespaceBindings).IsRef() {
		return nil
	}
	m := module{vm, vm.Field(o, namespaceModule)}
	bindings, err := vm.newLookup()
	if err != nil {
		return err
	}
	names, err := vm.NewArray()
	if err != nil {
		return err
	}
	offering, err := vm.NewArray()
	if err == nil {
		err = m.addTo(offering)
	}
	if err != nil {
		return err
	}
	err = vm.eachModule(offering, func(from module) error {
		compiled := from.program().Module
		err := eachEntry(vm, compiled.StarExports, func(_, request int32) error { return from.required(request).addTo(offering) })
		if err != nil {
			return err
		}
		return eachEntry(vm, compiled.Exports, func(_ int32, e bytecode.Export) error { return m.addExport(bindings, names, e.Name) })
	})
	if err == nil {
		err = vm.sortAtoms(vm.Elements(names))
	}
	if err == nil {
		vm.SetField(o, namespaceBindings, bindings)
		vm.SetField(o, namespaceNames, names)
	}
	return err
}

// addExport enters a name in bindings if it is new, and in names if it also resolves.
func (m module) addExport(bindings, names Value, name string) error {
	vm := m.vm
	atom, err := vm.newAtom(name)
	if err != nil {
		return err
	}
	key, err := vm.stringKey(atom)
	if err != nil {
		return err
	}
	if known, err := vm.HasOwn(bindings, key); known || err != nil {
		return err
	}
	binding, err := m.resolveExport(key)
	if err == nil && binding.IsCell() {
		err = vm.Append(names, atom)
	}
	if err != nil {
		return err
	}
	return vm.CreateData(bindings, key, binding)
}

func (vm *VM) sortAtoms(atoms []heap.Value) error {
	return vm.sortRaw(atoms, func(a, b heap.Value) (int, error) { return vm.CompareText(vm.view(a.Ref()), vm.view(b.Ref())) })
}

// sortRaw sorts with a comparison that does not allocate. After an error all values
// are equal, which brings the sort to a quick end.
func (vm *VM) sortRaw(values []heap.Value, compare func(a, b heap.Value) (int, error)) (err error) {
	slices.SortFunc(values, func(a, b heap.Value) (order int) {
		if err == nil {
			err = vm.Charge(fuelPerIteration)
		}
		if err == nil {
			order, err = compare(a, b)
		}
		return order
	})
	return err
}
