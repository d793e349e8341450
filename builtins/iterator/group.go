package iterator

import "github.com/djs-go/djs/interp"

var onlyFull, allowPartial = interp.Literal("only-full"), interp.Literal("allow-partial")

func chunks(vm *machine, c call) (value, error) {
	it, err := openReceiver(vm, c, func() error { return checkSize(vm, c) })
	if err != nil {
		return value{}, err
	}
	h, err := newHelperOver(vm, it, chunking, c.Arg(0))
	return h.o, err
}

func windows(vm *machine, c call) (value, error) {
	var choice int
	it, err := openReceiver(vm, c, func() (err error) {
		if err = checkSize(vm, c); err == nil {
			choice, err = choose(vm, c.Arg(1), `the second argument of windows must be "only-full" or "allow-partial"`, onlyFull, allowPartial)
		}
		return err
	})
	if err != nil {
		return value{}, err
	}
	window, err := vm.NewArray()
	if err != nil {
		return value{}, err
	}
	h, err := newHelperOver(vm, it, windowing, c.Arg(0))
	if err != nil {
		return value{}, err
	}
	h.set(helperHeld, window)
	h.set(helperOption, interp.Bool(choice == 1))
	return h.o, nil
}

// fillUp adds the source's values to a list until that has the helper's size, and
// reports whether there were enough.
func (h helper) fillUp(list value) (bool, error) {
	size := int64(h.get(helperOperand).Float())
	for loop := h.vm.Loop(); h.vm.ArrayLen(list) < size; {
		if err := loop.Next(); err != nil {
			return false, err
		}
		v, err := h.pull(helperSource)
		if err != nil || v.IsEmpty() {
			return false, err
		}
		if err := h.vm.Append(list, v); err != nil {
			return false, h.close(err)
		}
	}
	return true, nil
}

func (h helper) nextChunk() (value, error) {
	chunk, err := h.vm.NewArray()
	if err != nil {
		return value{}, h.close(err)
	}
	if _, err := h.fillUp(chunk); err != nil || h.vm.ArrayLen(chunk) == 0 {
		return interp.Empty, err
	}
	return chunk, nil
}

func (h helper) nextWindow() (value, error) {
	vm, window, first := h.vm, h.get(helperHeld), h.count() == 0
	if !first {
		vm.DropFirstElement(window)
	}
	full, err := h.fillUp(window)
	partial := first && h.get(helperOption).IsTrue() && vm.ArrayLen(window) > 0
	if err != nil || !full && !partial {
		return interp.Empty, err
	}
	result, err := vm.NewArrayOfLength(vm.ArrayLen(window))
	if err != nil {
		return value{}, h.close(err)
	}
	const wordBytes = 8
	return result, interp.Copy(vm, vm.Elements(result), vm.Elements(window), wordBytes)
}
