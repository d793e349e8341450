package url

import (
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// The fields of an iterator.
const (
	iteratorParams = iota
	iteratorYields
	iteratorPosition // in the list
	iteratorFields
)

// What an iterator yields.
const (
	names = iota
	values
	entries
)

const iteratorName = "URLSearchParams Iterator"

var (
	iteratorClass     = interp.NewClass(iteratorName, iteratorFields)
	iteratorPrototype = family.NewPrototype(interp.IteratorPrototype)
	iteratorMethods   = family.Table(interp.Builtin{Name: "next", Fn: interp.NextOf(step), Step: step, Alloc: interp.AllocConstant})
)

func init() { traits.Set(iteratorClass, traits.Traits{Pairs: remaining, Clone: traits.AsObject}) }

func iterate(yields int) webidl.Fn {
	return method(func(p params, _ interp.Call) (interp.Value, error) {
		it, err := p.vm.NewWithProto(iteratorClass, p.vm.Intrinsic(iteratorPrototype))
		if err == nil {
			p.vm.SetField(it, iteratorParams, p.o)
			p.vm.SetField(it, iteratorYields, interp.Int(yields))
			p.vm.SetField(it, iteratorPosition, interp.Int(0))
		}
		return it, err
	})
}

func place(vm *interp.VM, it interp.Value) (list interp.Value, at int64) {
	list = vm.Field(vm.Field(it, iteratorParams), paramsList)
	return list, min(vm.Field(it, iteratorPosition).Int64(), vm.ArrayLen(list))
}

func step(vm *interp.VM, it interp.Value) (interp.Value, error) {
	if !vm.Is(it, iteratorClass) {
		return interp.Value{}, vm.TypeError("next needs a receiver of type " + iteratorName + ", not " + vm.Describe(it))
	}
	list, at := place(vm, it)
	if at == vm.ArrayLen(list) {
		return interp.Empty, nil
	}
	vm.SetField(it, iteratorPosition, interp.Int(at+2))
	if yields := vm.Field(it, iteratorYields).Int64(); yields != entries {
		return vm.Element(list, at+yields), nil
	}
	return vm.SubArray(list, at, at+2)
}

func remaining(vm *interp.VM, it interp.Value) (interp.Value, error) {
	list, at := place(vm, it)
	return vm.SubArray(list, at, vm.ArrayLen(list))
}
