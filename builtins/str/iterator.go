package str

import (
	"unicode"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

var iterableMethods = interp.Table(
	interp.Builtin{Name: "[Symbol.iterator]", Fn: iterate, Alloc: interp.AllocConstant, This: tString},
)

var iteratorMethods = interp.Table(
	interp.Builtin{Name: "next", Fn: interp.NextOf(step), Step: step, RawStep: rawStep, Alloc: interp.AllocConstant},
)

// The fields of a string iterator.
const (
	iteratorString = iota // flat
	iteratorIndex
	iteratorFields
)

var (
	iteratorClass     = interp.NewClass("String Iterator", iteratorFields)
	iteratorPrototype = interp.NewPrototype(interp.IteratorPrototype)
	iteratorRecord    = interp.DeclareRecord(iteratorClass, iteratorPrototype)
)

func iterate(vm *interp.VM, c call) (value, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	iterator, err := vm.NewRecord(iteratorRecord)
	if err != nil {
		return value{}, err
	}
	vm.SetField(iterator, iteratorString, s)
	vm.SetField(iterator, iteratorIndex, interp.Int(0))
	return iterator, nil
}

// rawStep is step for a Latin-1 character.
func rawStep(vm *interp.VM, iterator heap.Value) (heap.Value, bool) {
	if !vm.RawIs(iterator, iteratorClass) {
		return 0, false
	}
	fields := (*[iteratorFields]heap.Value)(vm.Heap().Words[iterator.Ref()+heap.ObjectFields:])
	text, i := vm.RawView(fields[iteratorString]), int(fields[iteratorIndex])
	if i >= text.Len() || text.At(i) > unicode.MaxLatin1 {
		return 0, false
	}
	vm.Accrue(scanFuel)
	fields[iteratorIndex]++
	return vm.Raw(interp.Char(byte(text.At(i)))), true
}

func step(vm *interp.VM, iterator value) (value, error) {
	if !vm.Is(iterator, iteratorClass) {
		return value{}, vm.TypeError("next was called on " + vm.Describe(iterator) + ", which is not a String Iterator")
	}
	s, i := vm.Field(iterator, iteratorString), vm.Field(iterator, iteratorIndex).Int()
	if i >= vm.StringLen(s) {
		vm.SetField(iterator, iteratorString, interp.EmptyString)
		return interp.Empty, nil
	}
	vm.Accrue(2 * scanFuel)
	_, size := vm.View(s).CodePointAt(i)
	char, err := vm.Substring(s, i, i+size)
	if err == nil {
		vm.SetField(iterator, iteratorIndex, interp.Int(i+size))
	}
	return char, err
}
