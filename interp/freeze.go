package interp

import (
	"slices"

	"github.com/djs-go/djs/heap"
)

// FreezeBuiltins freezes the builtins and all that they lead to, and makes their global
// names read-only. A family that is not installed yet is frozen when it is. It runs no
// script.
func (vm *VM) FreezeBuiltins() error {
	f, err := vm.newFreezer()
	if err != nil {
		return err
	}
	global := vm.Intrinsic(GlobalObject)
	err = f.eachKey(global, func(key Key) error {
		// Declarations and the host make enumerable globals, so the others are the builtins.
		at, attrs := vm.findOwn(vm.Ref(global), vm.Raw(key.v))
		if family, _ := vm.lazyGlobalNamed(key); attrs&Enumerable != 0 || family != nil && !family.reserved {
			return nil
		}
		if vm.h.Words[at] != heap.Lazy {
			if err := f.enqueueProperty(global, key); err != nil {
				return err
			}
		}
		return vm.changeAttrsOf(global, key, func(attrs Attrs) Attrs { return attrs &^ Default })
	})
	for i := 0; err == nil && i < len(intrinsicParents); i++ {
		if !isRegistry(Intrinsic(i)) {
			err = f.enqueue(vm.Intrinsic(Intrinsic(i)))
		}
	}
	if err == nil {
		err = f.drain()
	}
	vm.frozenBuiltins = err == nil
	return err
}

func (family *Family) freeze(vm *VM) error {
	f, err := vm.newFreezer()
	f.sparePinned = true
	for i := 0; err == nil && i < len(family.intrinsics); i++ {
		err = f.enqueue(vm.Intrinsic(family.intrinsics[i]))
	}
	if err != nil {
		return err
	}
	return f.drain()
}

// overridable reports whether an object may be assigned a property that it inherits,
// read-only, from holder. Without that, freezing Error.prototype would break
// `this.name = "MyError"`.
func (vm *VM) overridable(holder heap.Ref) bool {
	if !vm.frozenBuiltins || vm.h.Pinned(holder) || Class(vm.h.Words[holder].Class()) == ClassNative {
		return vm.frozenBuiltins
	}
	vm.Accrue(int64(len(intrinsicParents)) * wordBytes / BytesPerFuel)
	return slices.Contains(vm.Intrinsics(), heap.Box(heap.TagObject, holder))
}

type freezer struct {
	vm    *VM
	queue Value // a list of what is yet to be frozen
	seen  map[uint32]bool
	// sparePinned skips the image, which was frozen before.
	sparePinned bool
}

func (vm *VM) newFreezer() (*freezer, error) {
	queue, err := vm.NewArray()
	return &freezer{vm: vm, queue: queue, seen: map[uint32]bool{}}, err
}

func (f *freezer) enqueue(values ...Value) error {
	vm := f.vm
	for _, v := range values {
		if !v.IsObject() || vm.IsIntrinsic(v, GlobalObject) || vm.IsIntrinsic(v, globalLexicals) ||
			vm.IsExotic(v) && !vm.Is(v, ClassString) || f.sparePinned && vm.h.Pinned(vm.Ref(v)) {
			continue
		}
		identity, err := vm.Identity(v)
		if err == nil && !f.seen[identity] {
			f.seen[identity] = true
			err = vm.Append(f.queue, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *freezer) enqueueProperty(o Value, key Key) error {
	d, _, err := f.vm.OrdinaryGetOwn(o, key)
	switch {
	case err != nil:
		return err
	case d.IsAccessor():
		return f.enqueue(d.Get, d.Set)
	}
	return f.enqueue(d.Value)
}

func (f *freezer) drain() error {
	vm := f.vm
	loop := vm.Loop()
	for i := int64(0); i < vm.ArrayLen(f.queue); i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		o := vm.Element(f.queue, i)
		_, err := vm.Seal(o, true)
		if err == nil {
			err = f.enqueue(vm.Proto(o))
		}
		if err == nil {
			err = f.eachKey(o, func(key Key) error { return f.enqueueProperty(o, key) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *freezer) eachKey(o Value, visit func(Key) error) error {
	keys, err := f.vm.OrdinaryOwnKeys(o, 0)
	if err != nil {
		return err
	}
	loop := f.vm.Loop()
	for i := int64(0); err == nil && i < f.vm.ArrayLen(keys); i++ {
		if err = loop.Next(); err == nil {
			err = visit(f.vm.KeyAt(keys, i))
		}
	}
	return err
}
