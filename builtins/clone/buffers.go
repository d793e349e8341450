package clone

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/interp"
)

var keyTransfer = interp.Name("transfer")

func transferList(vm *interp.VM, options interp.Value) (_ interp.Value, err error) {
	list := interp.Undefined
	if options.IsObject() {
		list, err = vm.Get(options, keyTransfer)
	} else if !options.IsNullish() {
		err = vm.TypeError("the options must be an object, not " + vm.Describe(options))
	}
	switch {
	case err != nil:
		return interp.Value{}, err
	case list.IsUndefined():
		return vm.NewArray()
	case !list.IsObject():
		return interp.Value{}, vm.TypeError("the option transfer must be a list of ArrayBuffers, not " + vm.Describe(list))
	}
	it, err := vm.Iterate(list)
	if err != nil {
		return interp.Value{}, err
	}
	return it.ToList()
}

// reserve makes the buffer that will get the contents of one that is transferred,
// once nothing else can fail.
func (c cloner) reserve(b interp.Value) error {
	vm := c.vm
	if !vm.Is(b, interp.ClassArrayBuffer) {
		return domerror.DataClone.Throw(vm, "only an ArrayBuffer can be transferred, not "+vm.Describe(b))
	}
	heir, err := collection.Get(vm, c.copies, b)
	if err != nil {
		return err
	}
	if heir.IsObject() {
		return domerror.DataClone.Throw(vm, "the transfer list has an ArrayBuffer twice")
	}
	if heir, err = buffer.New(vm, 0); err != nil {
		return err
	}
	return collection.Put(vm, c.copies, b, heir)
}

func (c cloner) transfer(b interp.Value) error {
	heir, err := collection.Get(c.vm, c.copies, b)
	if err != nil {
		return err
	}
	return buffer.Move(c.vm, heir, b)
}

func (c cloner) requireAttached(b interp.Value) error {
	if buffer.IsDetached(c.vm, b) {
		return c.refuse("an ArrayBuffer is detached and")
	}
	return nil
}

func (c cloner) view(o interp.Value) (interp.Value, error) {
	vm := c.vm
	b, err := c.value(vm.Field(o, interp.ViewBuffer))
	if err != nil {
		return interp.Value{}, err
	}
	if _, inBounds := buffer.Length(vm, o); !inBounds {
		return interp.Value{}, c.refuse("a view is out of bounds and")
	}
	kind, prototype := buffer.KindOf(vm, o), buffer.DataViewPrototype
	if vm.Is(o, interp.ClassTypedArray) {
		prototype = buffer.Types[kind].Prototype
	}
	twin, err := vm.NewWithProto(vm.ClassOf(o), vm.Intrinsic(prototype))
	if err == nil {
		buffer.InitView(vm, twin, b, kind, buffer.Offset(vm, o), buffer.FixedLength(vm, o))
	}
	return twin, err
}
