package collection

import (
	"errors"
	"math"

	"github.com/djs-go/djs/interp"
)

// A setLike is the argument of union and its kin: any object with size, has and keys.
type setLike struct {
	vm                *interp.VM
	object, has, keys interp.Value
	size              float64
}

var keySize, keyHas, keyKeys = interp.Name("size"), interp.Name("has"), interp.Name("keys")

func withSetLike(operation func(*interp.VM, interp.Value, setLike) (interp.Value, error)) func(*interp.VM, interp.Call) (interp.Value, error) {
	return on(SetClass, func(vm *interp.VM, c interp.Call, s interp.Value) (interp.Value, error) {
		other, err := readSetLike(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		return operation(vm, s, other)
	})
}

func readSetLike(vm *interp.VM, c interp.Call) (other setLike, err error) {
	other.vm, other.object = vm, c.Arg(0)
	refuse := func() error {
		return vm.TypeError(c.Name() + " needs a Set, or an object with size, has and keys, not " +
			vm.Describe(other.object) + "; convert an array with new Set(x)")
	}
	method := func(key interp.Key) (interp.Value, error) {
		f, err := vm.Get(other.object, key)
		if err == nil && !vm.IsCallable(f) {
			err = refuse()
		}
		return f, err
	}
	if !other.object.IsObject() {
		return other, refuse()
	}
	size, err := vm.Get(other.object, keySize)
	if err == nil {
		other.size, err = vm.ToNumber(size)
	}
	switch other.size = math.Trunc(other.size); {
	case err != nil:
		return other, err
	case math.IsNaN(other.size):
		return other, refuse()
	case other.size < 0:
		return other, vm.RangeError(c.Name() + " needs a size that is not negative")
	}
	if other.has, err = method(keyHas); err == nil {
		other.keys, err = method(keyKeys)
	}
	return other, err
}

func (other setLike) smallerThan(s interp.Value) bool { return other.size < float64(Size(other.vm, s)) }

// A memberVisit is shown a key of one operand, and whether the other has it.
type memberVisit func(key interp.Value, inBoth bool) error

// askAbout goes through the keys of s, and asks the other about each.
func (other setLike) askAbout(s interp.Value, visit memberVisit) error {
	return Each(other.vm, s, func(key, _ interp.Value) error {
		answer, err := other.vm.Call(other.has, other.object, key)
		if err != nil {
			return err
		}
		return visit(key, other.vm.Truthy(answer))
	})
}

// lookUpIn goes through the other's keys, and looks each up in s.
func (other setLike) lookUpIn(s interp.Value, visit memberVisit) error {
	iterator, err := other.vm.IterateWith(other.object, other.keys)
	if err == nil {
		err = lookUpEach(other.vm, iterator, s, visit)
	}
	if err == errDecided {
		if err := iterator.Close(nil); err != nil {
			return err
		}
	}
	return err
}

func lookUpEach(vm *interp.VM, iterator interp.Iterator, s interp.Value, visit memberVisit) error {
	return iterator.Each(func(key interp.Value) error {
		found, err := contains(vm, s, key)
		if err != nil {
			return err
		}
		return visit(key, found)
	})
}

// walkSmaller goes through the keys of the smaller operand.
func (other setLike) walkSmaller(s interp.Value, visit memberVisit) error {
	if other.smallerThan(s) {
		return other.lookUpIn(s, visit)
	}
	return other.askAbout(s, visit)
}

// errDecided stops a walk at the key that settles a question.
var errDecided = errors.New("decided")

// all reports whether every key of a walk is in both operands, or else whether none is.
func all(walk func(interp.Value, memberVisit) error, s interp.Value, wantInBoth bool) (interp.Value, error) {
	err := walk(s, func(_ interp.Value, inBoth bool) error {
		if inBoth != wantInBoth {
			return errDecided
		}
		return nil
	})
	if err == errDecided {
		return interp.False, nil
	}
	return interp.True, err
}

func isDisjointFrom(_ *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	return all(other.walkSmaller, s, false)
}

func isSubsetOf(_ *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	if other.smallerThan(s) {
		return interp.False, nil
	}
	return all(other.askAbout, s, true)
}

func isSupersetOf(vm *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	if other.size > float64(Size(vm, s)) {
		return interp.False, nil
	}
	return all(other.lookUpIn, s, true)
}

func difference(vm *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	result, err := copySet(vm, s)
	if err != nil {
		return interp.Value{}, err
	}
	return result, other.walkSmaller(result, func(key interp.Value, inBoth bool) (err error) {
		if inBoth {
			_, err = remove(vm, result, key)
		}
		return err
	})
}

func intersection(vm *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	result, err := NewSet(vm)
	if err != nil {
		return interp.Value{}, err
	}
	return result, other.walkSmaller(s, func(key interp.Value, inBoth bool) error {
		if !inBoth {
			return nil
		}
		return Put(vm, result, key, interp.Undefined)
	})
}

// openAndCopy starts on the other's keys and then copies s, which that may have changed.
func (other setLike) openAndCopy(s interp.Value) (iterator interp.Iterator, copied interp.Value, err error) {
	if iterator, err = other.vm.IterateWith(other.object, other.keys); err == nil {
		copied, err = copySet(other.vm, s)
	}
	return iterator, copied, err
}

func symmetricDifference(vm *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	iterator, result, err := other.openAndCopy(s)
	if err != nil {
		return interp.Value{}, err
	}
	return result, lookUpEach(vm, iterator, s, func(key interp.Value, inBoth bool) error {
		if !inBoth {
			return Put(vm, result, key, interp.Undefined)
		}
		_, err := remove(vm, result, key)
		return err
	})
}

func union(vm *interp.VM, s interp.Value, other setLike) (interp.Value, error) {
	iterator, result, err := other.openAndCopy(s)
	if err != nil {
		return interp.Value{}, err
	}
	return result, iterator.Each(func(key interp.Value) error { return Put(vm, result, key, interp.Undefined) })
}
