package iterator

import (
	"math"

	"github.com/djs-go/djs/interp"
)

func receiver(c call) (value, error) {
	if !c.This().IsObject() {
		return value{}, c.WrongThis("Iterator")
	}
	return c.This(), nil
}

// openReceiver returns a method's receiver as an iterator once check has accepted the
// arguments. If it does not, the iterator is closed.
func openReceiver(vm *machine, c call, check func() error) (interp.Iterator, error) {
	this, err := receiver(c)
	if err != nil {
		return interp.Iterator{}, err
	}
	if err := check(); err != nil {
		return interp.Iterator{}, vm.IteratorOf(this, interp.Undefined).Close(err)
	}
	return vm.IterateDirect(this)
}

// openForCallback is openReceiver for a method that takes a function.
func openForCallback(vm *machine, c call) (interp.Iterator, error) {
	return openReceiver(vm, c, func() error {
		_, err := c.Function(0)
		return err
	})
}

// openFlattenable opens an iterable, or takes an object that is not one for an iterator.
func openFlattenable(vm *machine, v value) (interp.Iterator, error) {
	method, err := vm.GetMethod(v, interp.SymbolIterator)
	switch {
	case err != nil:
		return interp.Iterator{}, err
	case !method.IsUndefined():
		return vm.IterateWith(v, method)
	case !v.IsObject():
		return interp.Iterator{}, vm.TypeError(vm.Describe(v) + " is not iterable")
	}
	return vm.IterateDirect(v)
}

// openObject is openFlattenable for an iterator that no script will see. It refuses
// strings, with a message that starts with need.
func openObject(vm *machine, v value, need string) (interp.Iterator, error) {
	switch {
	case !v.IsObject():
		return interp.Iterator{}, vm.TypeError(need + " an iterable object or an iterator, not " + vm.Describe(v))
	case vm.IteratesPlainly(v):
		return vm.Iterate(v)
	}
	return openFlattenable(vm, v)
}

// toCount checks a number of values to take or to pass over. No run lasts long enough
// to tell infinity from the largest finite count.
func toCount(vm *machine, c call, n float64) (int64, error) {
	if math.IsInf(n, 1) {
		return interp.MaxSafeInteger, nil
	}
	if !(n > -1 && n <= interp.MaxSafeInteger) {
		return 0, vm.RangeError(c.Name() + " needs a count from 0 to 2^53-1, or Infinity, not " + vm.Describe(interp.Number(n)))
	}
	return int64(n), nil
}

func isWholeOrInfinite(v value) bool { return v.IsNumber() && v.Float() == math.Trunc(v.Float()) }

// checkSize checks the size of a chunk or a window.
func checkSize(vm *machine, c call) error {
	switch size := c.Arg(0); {
	case !isWholeOrInfinite(size) || math.IsInf(size.Float(), 0):
		return vm.TypeError(c.Name() + " needs an integer as its size, not " + vm.Describe(size))
	case size.Float() < 1 || size.Float() > math.MaxUint32:
		return vm.RangeError(c.Name() + " needs a size from 1 to 2^32-1, not " + vm.Describe(size))
	}
	return nil
}

// choose returns the position of an option among its choices. Undefined is the first.
func choose(vm *machine, option value, complaint string, choices ...value) (int, error) {
	if option.IsUndefined() {
		return 0, nil
	}
	for i, choice := range choices {
		if same, err := vm.StrictEquals(option, choice); same || err != nil {
			return i, err
		}
	}
	return 0, vm.TypeError(complaint + ", not " + vm.Describe(option))
}
