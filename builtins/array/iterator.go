package array

import (
	"math"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A Kind says what an array iterator gives.
type Kind int32

// The kinds of iterator.
const (
	Keys Kind = iota
	Values
	Entries
)

// The fields of an array iterator.
const (
	iteratorSource = iota // undefined once it is done
	iteratorIndex
	iteratorKind
	iteratorFields
)

var (
	iteratorClass  = interp.NewClass("Array Iterator", iteratorFields)
	iteratorRecord = interp.DeclareRecord(iteratorClass, interp.ArrayIteratorPrototype)
)

var iteratorMethods = interp.Table(interp.Builtin{
	Name: "next", Fn: interp.NextOf(step), Step: step, RawStep: rawStep, Alloc: interp.AllocConstant, Rest: tAny, As: interp.ArrayIteratorNext,
})

// NewIterator makes an iterator over an array, a typed array or an array-like object.
func NewIterator(vm *interp.VM, o interp.Value, kind Kind) (interp.Value, error) {
	it, err := vm.NewRecord(iteratorRecord)
	if err == nil {
		*fieldsOf(vm, vm.Raw(it)) = [...]heap.Value{iteratorSource: vm.Raw(o), iteratorIndex: 0, iteratorKind: heap.Value(kind)}
	}
	return it, err
}

func fieldsOf(vm *machine, it heap.Value) *[iteratorFields]heap.Value {
	return (*[iteratorFields]heap.Value)(vm.Heap().Words[it.Ref()+heap.ObjectFields:])
}

func iterate(kind Kind) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		o, err := receiverObject(vm, c)
		if err != nil {
			return value{}, err
		}
		return NewIterator(vm, o, kind)
	}
}

// stepFuel is the price of reading an iterator's fields and advancing it.
const stepFuel = 4

// rawStep is step for an array's index, an element in its vector, or a number in a typed array.
func rawStep(vm *machine, it heap.Value) (heap.Value, bool) {
	if !vm.RawIs(it, iteratorClass) {
		return 0, false
	}
	fields := fieldsOf(vm, it)
	source, index, kind := fields[iteratorSource], fields[iteratorIndex], Kind(fields[iteratorKind])
	var item heap.Value
	var ok bool
	switch {
	case index >= math.MaxInt32:
	case !vm.RawIs(source, interp.ClassArray):
		item, ok = vm.RawTypedElement(source, int64(index))
	case kind == Keys:
		ok = int64(index) < vm.RawLength(source)
	default:
		item = vm.RawElement(source, int64(index))
		ok = item != heap.Hole
	}
	if kind == Keys {
		item = index
	} else if kind == Entries && ok {
		item, ok = vm.RawPair(index, item)
	}
	if ok {
		vm.Accrue(stepFuel)
		fields[iteratorIndex]++
	}
	return item, ok
}

func step(vm *machine, it value) (value, error) {
	if item, ok := rawStep(vm, vm.Raw(it)); ok {
		return vm.Handle(item), nil
	}
	if !vm.Is(it, iteratorClass) {
		return value{}, vm.TypeError("next needs a receiver of type Array Iterator, not " + vm.Describe(it))
	}
	source, index := vm.Field(it, iteratorSource), vm.Field(it, iteratorIndex).Int64()
	if source.IsUndefined() {
		return interp.Empty, nil
	}
	vm.Accrue(stepFuel)
	length, isTyped, err := buffer.TypedLength(vm, source)
	if err == nil && !isTyped {
		length, err = vm.LengthOf(source)
	}
	if err != nil {
		return value{}, err
	}
	if index >= length {
		vm.SetField(it, iteratorSource, interp.Undefined)
		return interp.Empty, nil
	}
	vm.SetField(it, iteratorIndex, interp.Int(index+1))
	kind := Kind(vm.RawField(it, iteratorKind).Int())
	if kind == Keys {
		return interp.Int(index), nil
	}
	element, err := vm.GetIndex(source, index)
	if err != nil || kind == Values {
		return element, err
	}
	return vm.NewArray(interp.Int(index), element)
}
