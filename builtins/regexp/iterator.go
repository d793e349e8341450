package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

var iteratorMethods = interp.Table(
	interp.Builtin{Name: "next", Fn: interp.NextOf(step), Step: step, Alloc: interp.AllocProduct},
)

// The fields of the iterator that matchAll returns.
const (
	iteratorRegExp = iota // undefined once it is done
	iteratorSubject
	iteratorFlags
	iteratorFields
)

var (
	iteratorClass     = interp.NewClass("RegExp String Iterator", iteratorFields)
	iteratorPrototype = interp.NewPrototype(interp.IteratorPrototype)
	iteratorRecord    = interp.DeclareRecord(iteratorClass, iteratorPrototype)
)

func matchAll(vm *interp.VM, c call) (value, error) {
	vm.Accrue(fuelToConstruct / 2)
	rx, s, err := operands(vm, c)
	if err != nil {
		return value{}, err
	}
	duplicate, flags, err := copyBySpecies(vm, rx)
	if err != nil {
		return value{}, err
	}
	start, err := getLastIndex(vm, rx)
	if err == nil {
		err = setLastIndex(vm, duplicate, start)
	}
	if err != nil {
		return value{}, err
	}
	iterator, err := vm.NewRecord(iteratorRecord)
	if err != nil {
		return value{}, err
	}
	vm.SetField(iterator, iteratorRegExp, duplicate)
	vm.SetField(iterator, iteratorSubject, s)
	vm.SetField(iterator, iteratorFlags, interp.Int(int(flags)))
	return iterator, nil
}

func copyBySpecies(vm *interp.VM, rx value) (duplicate value, flags regex.Flags, err error) {
	species, err := vm.SpeciesConstructor(rx, str.RegExpConstructor)
	if err != nil {
		return value{}, 0, err
	}
	if copiesUnseen(vm, species, rx) {
		duplicate, err = Clone(vm, rx)
		return duplicate, Flags(vm, rx), err
	}
	letters, flags, err := claimedFlags(vm, rx)
	if err == nil {
		duplicate, err = vm.Construct(species, species, rx, letters)
	}
	return duplicate, flags, err
}

func step(vm *interp.VM, iterator value) (result value, err error) {
	if !vm.Is(iterator, iteratorClass) {
		return value{}, vm.TypeError("next was called on " + vm.Describe(iterator) + ", which is not a RegExp String Iterator")
	}
	rx, s := vm.Field(iterator, iteratorRegExp), vm.Field(iterator, iteratorSubject)
	if rx.IsUndefined() {
		return interp.Empty, nil
	}
	flags := regex.Flags(vm.Field(iterator, iteratorFlags).Int())
	if flags.Has(regex.Global) {
		result, _, err = execGlobal(vm, rx, s, flags)
	} else {
		result, err = callExec(vm, rx, s)
	}
	if err != nil {
		return value{}, err
	}
	if result.IsNull() || !flags.Has(regex.Global) {
		vm.SetField(iterator, iteratorRegExp, interp.Undefined)
		vm.SetField(iterator, iteratorSubject, interp.Undefined)
	}
	if result.IsNull() {
		return interp.Empty, nil
	}
	return result, nil
}
