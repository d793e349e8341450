// Package clone is structuredClone. It is part of the engine's insides.
//
// A Map in the arena leads from each object to its copy, which keeps cycles and
// sharing. Buffers are transferred last, once nothing else can refuse the copy.
package clone

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

var globals = interp.Table(interp.Builtin{
	Name: "structuredClone", Length: 1, Fn: structuredClone, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TAny, interp.TObject|interp.TNull),
})

// Install adds the family to a realm.
func Install(in *interp.Installer) { in.Methods(in.Intrinsic(interp.GlobalObject), globals) }

// A cloner makes one copy.
type cloner struct {
	vm *interp.VM
	// copies is a Map from each object met so far to its copy.
	copies interp.Value
	// heirs is a list of the stand-ins of what is transferred, but for ArrayBuffers.
	heirs interp.Value
}

func structuredClone(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if c.Len() == 0 {
		return interp.Value{}, vm.TypeError("structuredClone needs a value")
	}
	transfer, err := webidl.Option(vm, c.Arg(1), "transfer")
	if err != nil {
		return interp.Value{}, err
	}
	result, _, err := Copy(vm, c.Arg(0), transfer)
	return result, err
}

// Copy clones a value. Transfer is undefined, or a script's list of what to move instead.
// It also lists the heirs of those that are not ArrayBuffers.
func Copy(vm *interp.VM, v, transfer interp.Value) (result, heirs interp.Value, err error) {
	const fuelToStart = 24
	vm.Accrue(fuelToStart)
	cl := cloner{vm: vm}
	if transfer.IsUndefined() {
		transfer, err = vm.NewArray()
	} else {
		transfer, err = webidl.List(vm, transfer, "the option transfer")
	}
	if err == nil {
		cl.heirs, err = vm.NewArray()
	}
	if err == nil {
		cl.copies, err = collection.NewMap(vm)
	}
	if err == nil {
		err = webidl.Each(vm, transfer, cl.reserve)
	}
	if err == nil {
		result, err = cl.value(v)
	}
	if err == nil {
		// A getter may have detached one since. If so, none is transferred.
		err = webidl.Each(vm, transfer, cl.requireAttached)
	}
	if err == nil {
		err = webidl.Each(vm, transfer, cl.transfer)
	}
	return result, cl.heirs, err
}

func (c cloner) refuse(what string) error {
	return domerror.DataClone.Throw(c.vm, what+" could not be cloned")
}

func (c cloner) value(v interp.Value) (interp.Value, error) {
	switch {
	case v.IsSymbol():
		return interp.Value{}, c.refuse(c.vm.Describe(v))
	case !v.IsObject():
		return v, nil
	}
	twin, err := collection.Get(c.vm, c.copies, v)
	if err != nil || twin.IsObject() {
		return twin, err
	}
	const fuelPerObject = 12
	c.vm.Accrue(fuelPerObject)
	if err := c.vm.Enter(); err != nil {
		return interp.Value{}, err
	}
	defer c.vm.Leave()
	if twin, err = c.shell(v); err != nil {
		return interp.Value{}, err
	}
	if err := collection.Put(c.vm, c.copies, v, twin); err != nil {
		return interp.Value{}, err
	}
	return twin, c.fill(twin, v)
}

// shell copies all of an object that cannot lead back to it.
func (c cloner) shell(o interp.Value) (interp.Value, error) {
	vm := c.vm
	switch class := vm.ClassOf(o); class {
	case interp.ClassObject:
		return vm.NewObject()
	case interp.ClassArray:
		return vm.ArrayCreate(vm.ArrayLen(o), vm.Intrinsic(interp.ArrayPrototype))
	case interp.ClassBoolean, interp.ClassNumber, interp.ClassString, interp.ClassBigInt:
		return vm.ToObject(vm.Field(o, 0))
	case date.Class:
		return date.New(vm, vm.Field(o, 0).Float())
	case interp.ClassRegExp:
		twin, err := vm.NewRecord(interp.RegExpRecord, interp.Int(0))
		if err == nil {
			vm.SetField(twin, interp.RegExpProgram, vm.Field(o, interp.RegExpProgram))
			vm.SetField(twin, interp.RegExpSource, vm.Field(o, interp.RegExpSource))
		}
		return twin, err
	case collection.MapClass:
		return collection.NewMap(vm)
	case collection.SetClass:
		return collection.NewSet(vm)
	case interp.ClassError:
		return errorShell(vm, o)
	case interp.ClassArrayBuffer, buffer.SharedClass:
		if err := c.requireAttached(o); err != nil {
			return interp.Value{}, err
		}
		return buffer.Clone(vm, o)
	case interp.ClassTypedArray, buffer.DataViewClass:
		return c.view(o)
	}
	if clone := traits.Of(vm, o).Clone; clone != nil {
		return clone(vm, o)
	}
	return interp.Value{}, c.refuse(vm.Describe(o))
}

// fill copies the rest.
func (c cloner) fill(twin, o interp.Value) error {
	switch c.vm.ClassOf(twin) {
	case interp.ClassObject, interp.ClassArray:
		return c.properties(twin, o)
	case collection.MapClass, collection.SetClass:
		return c.entries(twin, o)
	case interp.ClassError:
		return c.cause(twin, o)
	}
	return nil
}

func (c cloner) properties(twin, o interp.Value) error {
	keys, err := c.vm.Enumerate(o, false)
	if err != nil {
		return err
	}
	for {
		key, more, err := keys.Next()
		if err != nil || !more {
			return err
		}
		v, err := keys.Value(key)
		if err == nil {
			v, err = c.value(v)
		}
		if err == nil {
			err = c.vm.CreateData(twin, key, v)
		}
		if err != nil {
			return err
		}
	}
}

// entries copies what a Map or a Set has now, whatever getters do to it meanwhile.
func (c cloner) entries(twin, o interp.Value) error {
	vm := c.vm
	pairs, err := vm.NewArrayOfLength(2 * int64(collection.Size(vm, o)))
	if err != nil {
		return err
	}
	var count int64
	err = collection.Each(vm, o, func(k, v interp.Value) error {
		vm.SetElement(pairs, count, k)
		vm.SetElement(pairs, count+1, v)
		count += 2
		return nil
	})
	loop := vm.Loop()
	for i := int64(0); i < count && err == nil; i += 2 {
		if err = loop.Next(); err == nil {
			err = c.entry(twin, vm.Element(pairs, i), vm.Element(pairs, i+1))
		}
	}
	return err
}

func (c cloner) entry(twin, key, v interp.Value) (err error) {
	if key, err = c.value(key); err != nil {
		return err
	}
	if v, err = c.value(v); err != nil {
		return err
	}
	return collection.Put(c.vm, twin, key, v)
}
