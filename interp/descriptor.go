package interp

import "github.com/djs-go/djs/heap"

// A Descriptor describes a property, or a change to one.
type Descriptor struct {
	Value, Get, Set Value
	Attrs           Attrs
	// Has says which parts are given. The others mean nothing.
	Has Parts
}

// Parts is a set of a Descriptor's parts.
type Parts uint8

// The parts of a Descriptor.
const (
	HasWritable     = Parts(Writable)
	HasEnumerable   = Parts(Enumerable)
	HasConfigurable = Parts(Configurable)
	HasValue        = Parts(8)
	HasGet          = Parts(16)
	HasSet          = Parts(32)
)

const hasAllOfData = HasValue | HasWritable | HasEnumerable | HasConfigurable

// Data describes a data property in full.
func Data(v Value, attrs Attrs) Descriptor {
	return Descriptor{Value: v, Attrs: attrs, Has: hasAllOfData}
}

// Accessor describes an accessor property in full.
func Accessor(get, set Value, attrs Attrs) Descriptor {
	return Descriptor{Get: get, Set: set, Attrs: attrs &^ Writable, Has: HasGet | HasSet | HasEnumerable | HasConfigurable}
}

// IsAccessor reports whether d has a getter or a setter.
func (d Descriptor) IsAccessor() bool { return d.Has&(HasGet|HasSet) != 0 }

// IsData reports whether d has a value or says whether that is writable.
func (d Descriptor) IsData() bool { return d.Has&(HasValue|HasWritable) != 0 }

// over returns the full descriptor that results from applying d to current.
func (d Descriptor) over(current Descriptor) Descriptor {
	switch {
	case d.IsAccessor() && !current.IsAccessor():
		current = Accessor(Undefined, Undefined, current.Attrs)
	case d.IsData() && !current.IsData():
		current = Data(Undefined, current.Attrs)
	}
	given := Attrs(d.Has) & Default
	current.Attrs = current.Attrs&^given | d.Attrs&given
	if d.Has&HasValue != 0 {
		current.Value = d.Value
	}
	if d.Has&HasGet != 0 {
		current.Get = d.Get
	}
	if d.Has&HasSet != 0 {
		current.Set = d.Set
	}
	return current
}

// Complete fills in the parts that are not given with their defaults.
func (d Descriptor) Complete() Descriptor { return d.over(Data(Undefined, 0)) }

// IsCompatible reports whether a property that is now current may be changed by d.
// It runs no script.
func (vm *VM) IsCompatible(d, current Descriptor) (bool, error) {
	changed := (d.Attrs ^ current.Attrs) & Attrs(d.Has)
	switch {
	case current.Attrs&Configurable != 0:
		return true, nil
	case changed&(Configurable|Enumerable) != 0:
		return false, nil
	case current.IsAccessor():
		return !d.IsData() && (d.Has&HasGet == 0 || vm.Same(d.Get, current.Get)) &&
			(d.Has&HasSet == 0 || vm.Same(d.Set, current.Set)), nil
	case d.IsAccessor():
		return false, nil
	case current.Attrs&Writable != 0:
		return true, nil
	case changed&Writable != 0:
		return false, nil
	case d.Has&HasValue != 0:
		return vm.SameValue(d.Value, current.Value)
	}
	return true, nil
}

// GetOwn is [[GetOwnProperty]]: a full descriptor, and whether there is one.
func (vm *VM) GetOwn(o Value, key Key) (Descriptor, bool, error) {
	if e := vm.exoticFor(o, key); e != nil && e.GetOwn != nil {
		if err := vm.enterExotic(); err != nil {
			return Descriptor{}, false, err
		}
		defer vm.Leave()
		return e.GetOwn(vm, o, key)
	}
	return vm.OrdinaryGetOwn(o, key)
}

// OrdinaryGetOwn is GetOwn without an exotic object's override. It runs no script.
func (vm *VM) OrdinaryGetOwn(o Value, key Key) (Descriptor, bool, error) {
	vm.Accrue(fuelPerHop)
	at, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v))
	if at == 0 {
		return Descriptor{}, false, nil
	}
	if attrs&attrAccessor != 0 {
		pair := vm.h.Words[vm.h.Words[at].Ref():]
		return Accessor(vm.Handle(pair[accessorGetter]), vm.Handle(pair[accessorSetter]), attrs&Default), true, nil
	}
	value, err := vm.readData(place{holder: vm.Ref(o), at: at, attrs: attrs})
	return Data(value, attrs&Default), true, err
}

// OwnAttrs returns the attributes of an own property, and whether there is one.
func (vm *VM) OwnAttrs(o Value, key Key) (Attrs, bool, error) {
	if vm.exoticFor(o, key) != nil {
		d, found, err := vm.GetOwn(o, key)
		return d.Attrs, found, err
	}
	vm.Accrue(fuelPerHop)
	at, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v))
	return attrs & Default, at != 0, nil
}

// HasOwn is HasOwnProperty.
func (vm *VM) HasOwn(o Value, key Key) (bool, error) {
	_, found, err := vm.OwnAttrs(o, key)
	return found, err
}

// Define is [[DefineOwnProperty]]. It reports whether the object allowed it.
func (vm *VM) Define(o Value, key Key, d Descriptor) (bool, error) {
	if e := vm.exoticFor(o, key); e != nil && e.Define != nil {
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		return e.Define(vm, o, key, d)
	}
	return vm.OrdinaryDefine(o, key, d)
}

// OrdinaryDefine is Define without an exotic object's override. It knows arrays.
func (vm *VM) OrdinaryDefine(o Value, key Key, d Descriptor) (bool, error) {
	if vm.Raw(key.v) == KeyLength.v.bits && vm.ClassOf(o) == ClassArray {
		return vm.defineLength(o, d)
	}
	if d.Has == HasValue {
		// This is an assignment that has come through a Proxy or Reflect.set.
		if at, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v)); attrs&(Writable|attrAccessor|attrComputed) == Writable {
			heap.Store(&vm.h.Words[at], vm.Raw(d.Value))
			return true, vm.Charge(fuelPerHop)
		}
	}
	vm.Accrue(2 * fuelPerIteration)
	if d.Has == hasAllOfData {
		switch at, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v)); {
		case at == 0 && vm.canAdd(vm.Ref(o), key):
			return true, vm.addOwn(o, key, d.Value, d.Attrs&Default)
		case at != 0 && attrs == Default && d.Attrs == Default:
			heap.Store(&vm.h.Words[at], vm.Raw(d.Value))
			return true, nil
		}
	}
	current, found, err := vm.ownBefore(o, key, d)
	if err != nil {
		return false, err
	}
	if !found {
		if !vm.canAdd(vm.Ref(o), key) {
			return false, nil
		}
		current = Data(Undefined, 0)
	} else if ok, err := vm.IsCompatible(d, current); !ok || err != nil {
		return false, err
	}
	d = d.over(current)
	if d.IsAccessor() {
		if d.Value, err = vm.NewCell(d.Get, d.Set); err != nil {
			return false, err
		}
		d.Attrs |= attrAccessor
	}
	if found {
		return true, vm.replaceOwn(o, key, d.Value, d.Attrs)
	}
	return true, vm.addOwn(o, key, d.Value, d.Attrs)
}

// ownBefore is OrdinaryGetOwn, but does not compute a lazy value that d will replace.
func (vm *VM) ownBefore(o Value, key Key, d Descriptor) (Descriptor, bool, error) {
	if vm.IsIntrinsic(o, GlobalObject) && (d.Has&HasValue != 0 || d.IsAccessor()) {
		if _, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v)); attrs == Hidden|attrComputed {
			return Data(Undefined, Hidden), true, nil
		}
	}
	return vm.OrdinaryGetOwn(o, key)
}

// canAdd reports whether an object can take a new property.
func (vm *VM) canAdd(o heap.Ref, key Key) bool {
	header := vm.h.Words[o]
	if key.IsIndex() && Class(header.Class()) == ClassArray {
		if length := vm.h.Words[o+arrayLength]; !length.IsInt() && key.Index() >= uint32(length) {
			return false
		}
	}
	return header&flagSealed == 0
}

// DefineOrThrow is DefinePropertyOrThrow.
func (vm *VM) DefineOrThrow(o Value, key Key, d Descriptor) error {
	ok, err := vm.Define(o, key, d)
	if err != nil || ok {
		return err
	}
	if at, _ := vm.findOwn(vm.Ref(o), vm.Raw(key.v)); at == 0 && vm.h.Words[vm.Ref(o)]&flagSealed != 0 {
		return vm.TypeError("the object is not extensible, so " + vm.DescribeKey(key) + " cannot be defined")
	}
	return vm.TypeError("the property " + vm.DescribeKey(key) + " cannot be redefined")
}

// CreateData is CreateDataPropertyOrThrow.
func (vm *VM) CreateData(o Value, key Key, v Value) error {
	if r := vm.Ref(o); vm.exotic(o) == nil {
		vm.Accrue(fuelPerHop)
		if at, attrs := vm.findOwn(r, vm.Raw(key.v)); attrs == Default {
			heap.Store(&vm.h.Words[at], vm.Raw(v))
			return nil
		} else if at == 0 && vm.canAdd(r, key) {
			return vm.addOwn(o, key, v, Default)
		}
	}
	return vm.DefineOrThrow(o, key, Data(v, Default))
}

// Delete is [[Delete]]. It reports whether the property is gone.
func (vm *VM) Delete(o Value, key Key) (bool, error) {
	if e := vm.exoticFor(o, key); e != nil && e.Delete != nil {
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		return e.Delete(vm, o, key)
	}
	return vm.OrdinaryDelete(o, key)
}

// OrdinaryDelete is Delete without an exotic object's override.
func (vm *VM) OrdinaryDelete(o Value, key Key) (bool, error) {
	vm.Accrue(2 * fuelPerHop)
	at, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v))
	if at == 0 || attrs&Configurable == 0 {
		return at == 0, nil
	}
	return true, vm.removeOwn(o, key)
}

// DeleteOrThrow is DeletePropertyOrThrow.
func (vm *VM) DeleteOrThrow(o Value, key Key) error {
	ok, err := vm.Delete(o, key)
	if err == nil && !ok {
		return vm.notDeletable(key)
	}
	return err
}
