package typedarray

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

type direction bool

const (
	forward  direction = false
	backward direction = true
)

// each visits n indexes of a typed array in a Loop, until visit says to stop. An
// element that is no longer there is undefined.
func each(vm *interp.VM, o interp.Value, n int64, dir direction, visit func(i int64, v interp.Value) (stop bool, err error)) error {
	const fuelPerElement = 2
	loop := vm.Loop()
	for i := range n {
		vm.Accrue(fuelPerElement)
		if err := loop.Next(); err != nil {
			return err
		}
		if dir == backward {
			i = n - 1 - i
		}
		v, err := buffer.Get(vm, o, i)
		if err != nil {
			return err
		}
		if stop, err := visit(i, v); stop || err != nil {
			return err
		}
	}
	return nil
}

// eachResult is each with what the method's callback makes of the element.
func eachResult(vm *interp.VM, c interp.Call, n int64, dir direction, visit func(i int64, v, result interp.Value) (stop bool, err error)) error {
	f, err := c.Function(0)
	if err != nil {
		return err
	}
	o, this := c.This(), c.Arg(1)
	return each(vm, o, n, dir, func(i int64, v interp.Value) (bool, error) {
		result, err := vm.Call(f, this, v, interp.Int(i), o)
		if err != nil {
			return false, err
		}
		return visit(i, v, result)
	})
}

// first returns the first element for which the callback's truth is as wanted, and
// its index, or else undefined and -1.
func first(vm *interp.VM, c interp.Call, n int64, dir direction, want bool) (index int64, element interp.Value, err error) {
	index, element = -1, interp.Undefined
	err = eachResult(vm, c, n, dir, func(i int64, v, result interp.Value) (bool, error) {
		if vm.Truthy(result) == want {
			index, element = i, v
		}
		return index >= 0, nil
	})
	return index, element, err
}

// quantify makes some, which one true result decides, or every.
func quantify(decisive bool) method {
	return func(vm *interp.VM, c interp.Call, _ interp.Value, n int64) (interp.Value, error) {
		i, _, err := first(vm, c, n, forward, decisive)
		return interp.Bool(i >= 0 == decisive), err
	}
}

func find(dir direction) method {
	return func(vm *interp.VM, c interp.Call, _ interp.Value, n int64) (interp.Value, error) {
		_, element, err := first(vm, c, n, dir, true)
		return element, err
	}
}

func findIndex(dir direction) method {
	return func(vm *interp.VM, c interp.Call, _ interp.Value, n int64) (interp.Value, error) {
		i, _, err := first(vm, c, n, dir, true)
		return interp.Int(i), err
	}
}

func forEach(vm *interp.VM, c interp.Call, _ interp.Value, n int64) (interp.Value, error) {
	return interp.Undefined, eachResult(vm, c, n, forward, func(int64, interp.Value, interp.Value) (bool, error) { return false, nil })
}

func mapElements(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	if _, err := c.Function(0); err != nil {
		return interp.Value{}, err
	}
	mapped, err := createSpecies(vm, o, n, interp.Int(n))
	if err != nil {
		return interp.Value{}, err
	}
	return mapped, eachResult(vm, c, n, forward, func(i int64, _, result interp.Value) (bool, error) {
		return false, buffer.Set(vm, mapped, i, result)
	})
}

func filter(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	kept, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	err = eachResult(vm, c, n, forward, func(_ int64, v, result interp.Value) (bool, error) {
		if !vm.Truthy(result) {
			return false, nil
		}
		return false, vm.Append(kept, v)
	})
	if err != nil {
		return interp.Value{}, err
	}
	count := vm.ArrayLen(kept)
	filtered, err := createSpecies(vm, o, count, interp.Int(count))
	if err != nil {
		return interp.Value{}, err
	}
	return filtered, assign(vm, filtered, 0, kept, count)
}

func reduce(dir direction) method {
	return func(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
		f, err := c.Function(0)
		if err != nil {
			return interp.Value{}, err
		}
		total, started := vm.Var(c.Arg(1)), c.Len() > 1
		if !started && n == 0 {
			return interp.Value{}, vm.TypeError("Reduce of empty array with no initial value")
		}
		err = each(vm, o, n, dir, func(i int64, v interp.Value) (stop bool, err error) {
			if started {
				if v, err = vm.Call(f, interp.Undefined, total.Get(), v, interp.Int(i), o); err != nil {
					return false, err
				}
			}
			started = true
			total.Set(v)
			return false, nil
		})
		return total.Get(), err
	}
}
