package array

import "github.com/djs-go/djs/interp"

var constructor = interp.Declare(interp.Builtin{
	Name: "Array", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Rest: tAny, As: interp.ArrayConstructor,
})

var statics = interp.Table([]interp.Builtin{
	{Name: "from", Length: 1, Fn: from, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject|interp.TString, tFunction, tAny)},
	{Name: "fromAsync", Length: 1, Fn: fromAsync, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject|interp.TString, tFunction, tAny)},
	{Name: "isArray", Length: 1, Fn: isArray, Alloc: interp.AllocNone, Takes: interp.Takes(tAny), Rest: tAny, Inline: interp.InlineIsArray},
	{Name: "of", Fn: of, Alloc: interp.AllocShallow, Rest: tAny},
}...)

func construct(vm *machine, c call) (_ value, err error) {
	proto := vm.Intrinsic(interp.ArrayPrototype)
	if !vm.IsIntrinsic(c.NewTarget(), interp.ArrayConstructor) {
		if proto, err = vm.PrototypeFor(c.NewTarget(), interp.ArrayPrototype); err != nil {
			return value{}, err
		}
	}
	if length := c.Arg(0); c.Len() == 1 && length.IsNumber() {
		n, err := vm.ToUint32(length)
		if err != nil {
			return value{}, err
		}
		if float64(n) != length.Float() {
			return value{}, vm.RangeError("Invalid array length: " + vm.Describe(length) + " is not an integer from 0 to 2^32-1")
		}
		return vm.ArrayCreate(int64(n), proto)
	}
	result, err := vm.ArrayCreate(0, proto)
	if err == nil {
		err = vm.ResizeArray(result, int64(c.Len()))
	}
	if err != nil {
		return value{}, err
	}
	return result, putArguments(vm, vm.Elements(result), c, 0)
}

func isArray(vm *machine, c call) (value, error) {
	ok, err := vm.IsArray(c.Arg(0))
	return interp.Bool(ok), err
}

// isCustom reports whether a static method's receiver makes its result.
func isCustom(vm *machine, class value) bool {
	return !vm.IsIntrinsic(class, interp.ArrayConstructor) && vm.IsConstructor(class)
}

// newGrowing makes the result of a static method that does not know its length.
func newGrowing(vm *machine, class value) (value, error) {
	if isCustom(vm, class) {
		return vm.Construct(class, class)
	}
	return vm.NewArray()
}

// newSized makes the result of a static method that does.
func newSized(vm *machine, class value, length int64) (value, error) {
	if isCustom(vm, class) {
		return vm.Construct(class, class, interp.Int(length))
	}
	return newFull(vm, length)
}

func of(vm *machine, c call) (value, error) {
	result, err := newSized(vm, c.This(), int64(c.Len()))
	if err != nil {
		return value{}, err
	}
	for i, loop := 0, vm.Loop(); i < c.Len(); i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if err := vm.CreateIndex(result, int64(i), c.Arg(i)); err != nil {
			return value{}, err
		}
	}
	return result, setLength(vm, result, int64(c.Len()))
}

// checkSource checks the operands of from and fromAsync.
func checkSource(vm *machine, c call) error {
	if !c.Arg(1).IsUndefined() {
		if _, err := c.Function(1); err != nil {
			return err
		}
	}
	if c.Arg(0).IsNullish() {
		return vm.TypeError("Array." + c.Name() + " needs an iterable or an array-like object, but " + vm.Describe(c.Arg(0)) + " is not iterable")
	}
	return nil
}

func from(vm *machine, c call) (value, error) {
	if err := checkSource(vm, c); err != nil {
		return value{}, err
	}
	source := c.Arg(0)
	if !isCustom(vm, c.This()) && c.Arg(1).IsUndefined() && vm.IteratesPlainly(source) {
		it, err := vm.Iterate(source)
		if err != nil {
			return value{}, err
		}
		return it.ToList()
	}
	method, err := vm.GetMethod(source, interp.SymbolIterator)
	if err != nil {
		return value{}, err
	}
	if method.IsUndefined() {
		return fromArrayLike(vm, c)
	}
	result, err := newGrowing(vm, c.This())
	if err != nil {
		return value{}, err
	}
	it, err := vm.IterateWith(source, method)
	if err != nil {
		return value{}, err
	}
	if !isCustom(vm, c.This()) && c.Arg(1).IsUndefined() {
		return result, it.AppendTo(result)
	}
	var length int64
	err = it.Each(func(element value) error {
		length++
		return createMapped(vm, c, result, length-1, element)
	})
	if err != nil {
		return value{}, err
	}
	return result, setLength(vm, result, length)
}

// openArrayLike returns the source of from or fromAsync as an object, its length, and
// the object for the result.
func openArrayLike(vm *machine, c call) (source value, length int64, result value, err error) {
	if source, err = vm.ToObject(c.Arg(0)); err == nil {
		length, err = vm.LengthOf(source)
	}
	if err == nil {
		result, err = newSized(vm, c.This(), length)
	}
	return source, length, result, err
}

func fromArrayLike(vm *machine, c call) (value, error) {
	source, length, result, err := openArrayLike(vm, c)
	if err != nil {
		return value{}, err
	}
	mapper, this, isList := c.Arg(1), c.Arg(2), !isCustom(vm, c.This())
	for i, loop := int64(0), vm.Loop(); i < length; i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		element, err := vm.GetIndex(source, i)
		if err == nil && !mapper.IsUndefined() {
			element, err = vm.Call(mapper, this, element, interp.Int(i))
		}
		if err == nil && isList {
			vm.SetElement(result, i, element)
		} else if err == nil {
			err = vm.CreateIndex(result, i, element)
		}
		if err != nil {
			return value{}, err
		}
	}
	return result, setLength(vm, result, length)
}

func createMapped(vm *machine, c call, result value, index int64, element value) (err error) {
	if mapper := c.Arg(1); !mapper.IsUndefined() {
		if element, err = vm.Call(mapper, c.Arg(2), element, interp.Int(index)); err != nil {
			return err
		}
	}
	return vm.CreateIndex(result, index, element)
}
