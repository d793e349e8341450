package djs

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// WithFrozenBuiltins freezes the builtins and all that they lead to, and makes their
// global names read-only, so that no script changes them for a library or a later run.
// Given to [Snapshot.New], it also freezes what was added to them before the snapshot.
// An object that inherits from a builtin can still be assigned its own name or toString.
func WithFrozenBuiltins() Option { return Option{func(s *settings) { s.frozenBuiltins = true }} }

// freezeBuiltins returns a frozen copy of an image. It runs no script.
func freezeBuiltins(image *interp.Image) (frozen *interp.Image, err error) {
	config := defaultSettings()
	config.maxHeap = heap.MaxCap
	scratch, err := newSandbox(image, config)
	if err != nil {
		return nil, err
	}
	defer func() { _ = scratch.Close() }() // nobody else has it, so it is not busy
	err = scratch.between(func(vm *interp.VM) (err error) {
		f := freezer{vm: vm}
		if f.queue, err = vm.NewArray(); err == nil {
			err = f.run()
		}
		if err == nil {
			vm.AllowOverrides()
			vm.Finish()
			frozen, err = vm.Snapshot()
		}
		return err
	})
	return frozen, err
}

type freezer struct {
	vm    *interp.VM
	queue interp.Value // a list of what is yet to be frozen
	seen  map[uint32]bool
}

func (f *freezer) run() error {
	vm, global := f.vm, f.vm.Intrinsic(interp.GlobalObject)
	f.seen = map[uint32]bool{}
	// Declarations and the host make enumerable globals, so the others are the builtins.
	err := f.properties(global, func(key interp.Key, d interp.Descriptor) error {
		if d.Attrs&interp.Enumerable != 0 {
			return nil
		}
		d.Attrs = 0
		if _, err := vm.OrdinaryDefine(global, key, d); err != nil {
			return err
		}
		return f.visit(key, d)
	})
	loop := vm.Loop()
	for i := 0; err == nil && i < len(vm.Intrinsics()); i++ {
		if err = loop.Next(); err == nil {
			err = f.enqueue(vm.Handle(vm.Intrinsics()[i]))
		}
	}
	for i := int64(0); err == nil && i < vm.ArrayLen(f.queue); i++ {
		if err = loop.Next(); err == nil {
			err = f.freeze(vm.Element(f.queue, i))
		}
	}
	return err
}

func (f *freezer) enqueue(values ...interp.Value) error {
	vm := f.vm
	for _, v := range values {
		if !v.IsObject() || vm.IsIntrinsic(v, interp.GlobalObject) || vm.Same(v, vm.GlobalLexicals()) || vm.IsExotic(v) && !vm.Is(v, interp.ClassString) {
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

func (f *freezer) visit(_ interp.Key, d interp.Descriptor) error {
	if d.IsAccessor() {
		return f.enqueue(d.Get, d.Set)
	}
	return f.enqueue(d.Value)
}

func (f *freezer) freeze(o interp.Value) error {
	if _, err := f.vm.Seal(o, true); err != nil {
		return err
	}
	if err := f.enqueue(f.vm.Proto(o)); err != nil {
		return err
	}
	return f.properties(o, f.visit)
}

func (f *freezer) properties(o interp.Value, visit func(interp.Key, interp.Descriptor) error) error {
	keys, err := f.vm.OrdinaryOwnKeys(o, 0)
	if err != nil {
		return err
	}
	loop := f.vm.Loop()
	for i := range f.vm.ArrayLen(keys) {
		if err := loop.Next(); err != nil {
			return err
		}
		key := f.vm.KeyAt(keys, i)
		d, _, err := f.vm.OrdinaryGetOwn(o, key)
		if err == nil {
			err = visit(key, d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
