package iterator

import "github.com/djs-go/djs/interp"

// A wrapper gives the helpers to an iterator that does not inherit them.
var (
	wrapperPrototype = interp.NewPrototype(interp.IteratorPrototype)
	wrapperClass     = interp.NewClass("Iterator Wrapper", wrapperFields)
)

// The fields of a wrapper.
const (
	wrappedIterator = iota
	wrappedNext
	wrapperFields
)

var wrapperMethods = interp.Table([]interp.Builtin{
	{Name: "next", Fn: wrapperNext, Alloc: interp.AllocNone, Rest: tAny},
	{Name: "return", Fn: wrapperReturn, Alloc: interp.AllocConstant, Rest: tAny},
}...)

func from(vm *machine, c call) (value, error) {
	source := c.Arg(0)
	if !source.IsObject() && !source.IsString() {
		return value{}, vm.TypeError("Iterator.from needs an iterable or an iterator, not " + vm.Describe(source))
	}
	it, err := openFlattenable(vm, source)
	if err != nil {
		return value{}, err
	}
	iterator, next := it.Parts()
	if inherits, err := vm.Inherits(iterator, vm.Intrinsic(interp.IteratorPrototype)); inherits || err != nil {
		return iterator, err
	}
	wrapper, err := vm.NewWithProto(wrapperClass, vm.Intrinsic(wrapperPrototype))
	if err != nil {
		return value{}, err
	}
	vm.SetField(wrapper, wrappedIterator, iterator)
	vm.SetField(wrapper, wrappedNext, next)
	return wrapper, nil
}

func wrapperNext(vm *machine, c call) (value, error) {
	wrapper, err := c.ThisOf(wrapperClass)
	if err != nil {
		return value{}, err
	}
	return vm.Call(vm.Field(wrapper, wrappedNext), vm.Field(wrapper, wrappedIterator))
}

func wrapperReturn(vm *machine, c call) (value, error) {
	wrapper, err := c.ThisOf(wrapperClass)
	if err != nil {
		return value{}, err
	}
	iterator := vm.Field(wrapper, wrappedIterator)
	method, err := vm.GetMethod(iterator, interp.KeyReturn)
	if err != nil {
		return value{}, err
	}
	if method.IsUndefined() {
		return vm.NewResult(interp.Undefined, true)
	}
	return vm.Call(method, iterator)
}
