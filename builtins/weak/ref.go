package weak

import (
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

var refPrototype = family.NewPrototype(interp.ObjectPrototype)

var refConstructor = family.Declare(interp.Builtin{
	Name: "WeakRef", Length: 1, Fn: constructRef, Constructor: true, Alloc: interp.AllocConstant, Takes: interp.Takes(holdable),
})

var refMethods = family.Table(interp.Builtin{Name: "deref", Fn: deref, Alloc: interp.AllocConstant})

// kept is a Set of the targets that a script has seen since the job queue was last empty.
var kept = interp.NewRunRoot()

// ReleaseKept lets the targets of WeakRefs die. Call it when the job queue is empty.
func ReleaseKept(vm *interp.VM) { vm.SetRoot(kept, interp.Undefined) }

func keep(vm *interp.VM, target interp.Value) (err error) {
	set := vm.Root(kept)
	if set.IsUndefined() {
		if set, err = collection.NewSet(vm); err != nil {
			return err
		}
		vm.SetRoot(kept, set)
	}
	return collection.Put(vm, set, target, interp.Undefined)
}

// newWeakCell makes a cell whose first field is Empty once the target has died.
func newWeakCell(vm *interp.VM, target interp.Value, fields int64) (interp.Value, error) {
	kind := heap.KindWeakCell
	if vm.Config().StrongRefs {
		kind = heap.KindVector
	}
	cell, err := vm.NewVector(kind, fields, interp.Undefined)
	if err == nil {
		vm.CellSet(cell, 0, target)
	}
	return cell, err
}

func constructRef(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	target, err := holdableArg(vm, c, 0)
	if err != nil {
		return interp.Value{}, err
	}
	ref, err := vm.NewFromConstructor(refClass, c.NewTarget(), refPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	cell, err := newWeakCell(vm, target, 1)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(ref, 0, cell)
	return ref, keep(vm, target)
}

func deref(vm *interp.VM, c interp.Call) (interp.Value, error) {
	ref, err := c.ThisOf(refClass)
	if err != nil {
		return interp.Value{}, err
	}
	target := vm.CellGet(vm.Field(ref, 0), 0)
	if target.IsEmpty() {
		return interp.Undefined, nil
	}
	return target, keep(vm, target)
}
