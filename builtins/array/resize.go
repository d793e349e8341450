package array

import "github.com/djs-go/djs/interp"

func push(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	if c.Len() == 1 && isDense(vm, o, length) {
		return interp.Int(length + 1), vm.Append(o, c.Arg(0))
	}
	return insert(vm, c, o, edit{length: length, start: length, added: int64(c.Len())})
}

func unshift(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	return insert(vm, c, o, edit{length: length, added: int64(c.Len())})
}

func insert(vm *machine, c call, o value, e edit) (value, error) {
	if err := checkLength(vm, c, e.newLength()); err != nil {
		return value{}, err
	}
	return interp.Int(e.newLength()), e.apply(vm, c, o)
}

func pop(vm *machine, c call) (value, error) {
	if elements, _ := vm.Dense(c.This()); len(elements) > 0 {
		last := len(elements) - 1
		return vm.Handle(orUndefined(elements[last])), vm.ResizeArray(c.This(), int64(last))
	}
	return remove(vm, c, backwards)
}

func shift(vm *machine, c call) (value, error) {
	if elements, _ := vm.Dense(c.This()); len(elements) > 0 {
		first := vm.Handle(orUndefined(elements[0]))
		vm.DropFirstElement(c.This())
		return first, nil
	}
	return remove(vm, c, forwards)
}

// remove takes out the element that is first in this order, and returns it.
func remove(vm *machine, c call, order direction) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	if length == 0 {
		return interp.Undefined, setLength(vm, o, 0)
	}
	element, err := vm.GetIndex(o, order.first(length))
	if err != nil {
		return value{}, err
	}
	return element, edit{length: length, start: order.first(length), removed: 1}.apply(vm, c, o)
}

func splice(vm *machine, c call) (removed value, err error) {
	o, e, err := readEdit(vm, c)
	if err != nil {
		return value{}, err
	}
	if removed, err = derive(vm, o, e.length, e.start, e.start+e.removed); err != nil {
		return value{}, err
	}
	return removed, e.apply(vm, c, o)
}

// An edit replaces a range of elements with a call's last arguments.
type edit struct{ length, start, removed, added int64 }

func (e edit) newLength() int64 { return e.length - e.removed + e.added }

// tail returns the number of elements after the range.
func (e edit) tail() int64 { return e.length - e.start - e.removed }

func (e edit) firstArgument(c call) int { return c.Len() - int(e.added) }

// readEdit converts the operands of splice and toSpliced.
func readEdit(vm *machine, c call) (o value, e edit, err error) {
	if o, e.length, err = receiver(vm, c); err == nil {
		e.start, err = vm.ToRelative(c.Arg(0), e.length, 0)
	}
	switch {
	case err != nil:
	case c.Len() == 1:
		e.removed = e.length - e.start
	case c.Len() > 1:
		e.added = int64(c.Len() - 2)
		e.removed, err = vm.ToClamped(c.Arg(1), 0, e.length-e.start)
	}
	if err == nil {
		err = checkLength(vm, c, e.newLength())
	}
	return o, e, err
}

func (e edit) apply(vm *machine, c call, o value) (err error) {
	if isDense(vm, o, e.length) {
		return e.applyDense(vm, c, o)
	}
	to, from := e.start+e.added, e.start+e.removed
	if to > from {
		err = moveProperties(vm, o, to, from, e.tail(), backwards)
	} else if to < from {
		if err = moveProperties(vm, o, to, from, e.tail(), forwards); err == nil {
			err = deleteRange(vm, o, e.newLength(), e.length, backwards)
		}
	}
	if err == nil {
		err = setArguments(vm, o, e.start, c, e.firstArgument(c))
	}
	if err != nil {
		return err
	}
	return setLength(vm, o, e.newLength())
}

// editFuel is the price of an edit, apart from the elements that it moves.
const editFuel = 8

func (e edit) applyDense(vm *machine, c call, o value) error {
	if e.start == 0 && e.removed == 1 && e.added == 0 {
		vm.DropFirstElement(o)
		return nil
	}
	vm.Accrue(editFuel)
	if e.added > e.removed {
		if err := vm.ResizeArray(o, e.newLength()); err != nil {
			return err
		}
	}
	elements := vm.Elements(o)
	if err := moveElements(vm, elements, e.start+e.added, e.start+e.removed, e.tail()); err != nil {
		return err
	}
	if err := putArguments(vm, elements[e.start:], c, e.firstArgument(c)); err != nil {
		return err
	}
	return vm.ResizeArray(o, e.newLength())
}
