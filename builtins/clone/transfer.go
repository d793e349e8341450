package clone

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/interp"
)

// reserve makes the object that will get the contents of one that is transferred,
// once nothing else can fail.
func (c cloner) reserve(o interp.Value) error {
	vm := c.vm
	heir, err := collection.Get(vm, c.copies, o)
	switch {
	case err != nil:
	case heir.IsObject():
		err = domerror.DataClone.Throw(vm, "the transfer list has "+vm.Describe(o)+" twice")
	case vm.Is(o, interp.ClassArrayBuffer):
		heir, err = buffer.New(vm, 0)
	case o.IsObject() && traits.Of(vm, o).Heir != nil:
		if heir, err = traits.Of(vm, o).Heir(vm, o); err == nil {
			err = vm.Append(c.heirs, heir)
		}
	default:
		err = domerror.DataClone.Throw(vm, "only an ArrayBuffer or a MessagePort can be transferred, not "+vm.Describe(o))
	}
	if err != nil {
		return err
	}
	return collection.Put(vm, c.copies, o, heir)
}

func (c cloner) transfer(o interp.Value) error {
	heir, err := collection.Get(c.vm, c.copies, o)
	if err != nil {
		return err
	}
	if move := traits.Of(c.vm, o).Move; move != nil {
		move(c.vm, heir, o)
		return nil
	}
	return buffer.Move(c.vm, heir, o)
}

func (c cloner) requireAttached(o interp.Value) error {
	if buffer.Is(c.vm, o) && buffer.IsDetached(c.vm, o) {
		return c.refuse("an ArrayBuffer is detached and")
	}
	return nil
}
