package iterator

import "github.com/djs-go/djs/interp"

// withCallback returns the method that makes a helper of a function.
func withCallback(k kind) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		it, err := openForCallback(vm, c)
		if err != nil {
			return value{}, err
		}
		h, err := newHelperOver(vm, it, k, c.Arg(0))
		return h.o, err
	}
}

// withCount returns the method that makes a helper of a count.
func withCount(k kind) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		var count int64
		it, err := openReceiver(vm, c, func() error {
			n, err := vm.ToNumber(c.Arg(0))
			if err == nil {
				count, err = toCount(vm, c, n)
			}
			return err
		})
		if err != nil {
			return value{}, err
		}
		h, err := newHelperOver(vm, it, k, interp.Int(count))
		return h.o, err
	}
}

// pullAndCall returns the source's next value and the callback's answer to it, or
// Empty for both.
func (h helper) pullAndCall() (v, answer value, err error) {
	if v, err = h.pull(helperSource); err != nil || v.IsEmpty() {
		return v, v, err
	}
	if answer, err = h.vm.Call(h.get(helperOperand), interp.Undefined, v, interp.Int(h.count())); err != nil {
		err = h.close(err)
	}
	return v, answer, err
}

func (h helper) nextMapped() (value, error) {
	_, answer, err := h.pullAndCall()
	return answer, err
}

func (h helper) nextFiltered() (value, error) {
	for loop := h.vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if v, answer, err := h.pullAndCall(); err != nil || v.IsEmpty() || h.vm.Truthy(answer) {
			return v, err
		}
	}
}

func (h helper) nextFlatMapped() (value, error) {
	for loop := h.vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		switch v, err := h.pull(helperInner); {
		case err != nil:
			return value{}, h.close(err)
		case !v.IsEmpty():
			return v, nil
		}
		_, answer, err := h.pullAndCall()
		if err != nil || answer.IsEmpty() {
			return answer, err
		}
		inner, err := openObject(h.vm, answer, "flatMap's callback must return")
		if err != nil {
			return value{}, h.close(err)
		}
		h.keep(helperInner, inner)
	}
}

func (h helper) nextTaken() (value, error) {
	if h.count() >= h.get(helperOperand).Int64() {
		return interp.Empty, h.close(nil)
	}
	return h.pull(helperSource)
}

func (h helper) nextUndropped() (value, error) {
	for loop := h.vm.Loop(); h.count() < h.get(helperOperand).Int64(); {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if more, err := pass(h.vm, h.iterator(helperSource)); err != nil || !more {
			return interp.Empty, err
		}
	}
	return h.pull(helperSource)
}

// pass advances an iterator without asking its result for the value, and reports
// whether there was one.
func pass(vm *machine, it interp.Iterator) (bool, error) {
	iterator, next := it.Parts()
	if b := vm.BuiltinOf(next); !vm.IsCallable(next) || b != nil && b.Step != nil {
		v, err := it.Next()
		return !v.IsEmpty(), err
	}
	result, err := vm.Call(next, iterator)
	if err != nil {
		return false, err
	}
	if !result.IsObject() {
		return false, vm.TypeError("an iterator's result must be an object, not " + vm.Describe(result))
	}
	done, err := vm.Get(result, interp.KeyDone)
	return err == nil && !vm.Truthy(done), err
}
