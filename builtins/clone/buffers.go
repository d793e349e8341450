package clone

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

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
