package iterator

import "github.com/djs-go/djs/interp"

// seek returns the first value that test accepts and closes the iterator, or returns
// Empty at the end.
func seek(vm *machine, it interp.Iterator, test func(v value, index int64) (bool, error)) (value, error) {
	for index, loop := int64(0), vm.Loop(); ; index++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		v, err := it.Next()
		if err != nil || v.IsEmpty() {
			return interp.Empty, err
		}
		if found, err := test(v, index); found || err != nil {
			return v, it.Close(err)
		}
	}
}

// seekAnswer seeks a value for which the method's callback gives a wanted answer.
func seekAnswer(vm *machine, c call, wanted func(truthy bool) bool) (value, error) {
	it, err := openForCallback(vm, c)
	if err != nil {
		return value{}, err
	}
	return seek(vm, it, func(v value, index int64) (bool, error) {
		answer, err := vm.Call(c.Arg(0), interp.Undefined, v, interp.Int(index))
		return err == nil && wanted(vm.Truthy(answer)), err
	})
}

func isTrue(truthy bool) bool { return truthy }

func every(vm *machine, c call) (value, error) {
	v, err := seekAnswer(vm, c, func(truthy bool) bool { return !truthy })
	return interp.Bool(v.IsEmpty()), err
}

func some(vm *machine, c call) (value, error) {
	v, err := seekAnswer(vm, c, isTrue)
	return interp.Bool(!v.IsEmpty()), err
}

func find(vm *machine, c call) (value, error) {
	v, err := seekAnswer(vm, c, isTrue)
	if v.IsEmpty() {
		return interp.Undefined, err
	}
	return v, err
}

func forEach(vm *machine, c call) (value, error) {
	_, err := seekAnswer(vm, c, func(bool) bool { return false })
	return interp.Undefined, err
}

func includes(vm *machine, c call) (value, error) {
	var first int64
	it, err := openReceiver(vm, c, func() (err error) {
		switch skipped := c.Arg(1); {
		case isWholeOrInfinite(skipped):
			first, err = toCount(vm, c, skipped.Float())
		case !skipped.IsUndefined():
			err = vm.TypeError("includes needs an integer as the count of values to skip, not " + vm.Describe(skipped))
		}
		return err
	})
	if err != nil {
		return value{}, err
	}
	v, err := seek(vm, it, func(v value, index int64) (bool, error) {
		if index < first {
			return false, nil
		}
		return vm.SameValueZero(v, c.Arg(0))
	})
	return interp.Bool(!v.IsEmpty()), err
}

func reduce(vm *machine, c call) (value, error) {
	it, err := openForCallback(vm, c)
	if err != nil {
		return value{}, err
	}
	total, index := vm.Var(c.Arg(1)), int64(0)
	err = it.Each(func(v value) (err error) {
		if index > 0 || c.Len() > 1 {
			if v, err = vm.Call(c.Arg(0), interp.Undefined, total.Get(), v, interp.Int(index)); err != nil {
				return err
			}
		}
		total.Set(v)
		index++
		return nil
	})
	if err == nil && index == 0 && c.Len() < 2 {
		err = vm.TypeError("reduce of an empty iterator needs an initial value as its second argument")
	}
	return total.Get(), err
}

func toArray(vm *machine, c call) (value, error) {
	it, err := openReceiver(vm, c, func() error { return nil })
	if err != nil {
		return value{}, err
	}
	return it.ToList()
}
