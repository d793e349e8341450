package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

func test(vm *interp.VM, c call) (_ value, err error) {
	rx, s := c.This(), c.Arg(0)
	if !rx.IsObject() || !s.IsString() || vm.Heap().Words[c.RawArg(0).Ref()].Kind() == heap.KindRope {
		if rx, s, err = operands(vm, c); err != nil {
			return value{}, err
		}
	}
	if isRawIntact(vm, c.RawThis(), execSlots) {
		spans, err := findNext(vm, rx, s)
		return interp.Bool(spans != nil), err
	}
	result, err := callExec(vm, rx, s)
	return interp.Bool(!result.IsNull()), err
}

func match(vm *interp.VM, c call) (value, error) {
	rx, s, err := operands(vm, c)
	if err != nil {
		return value{}, err
	}
	if isIntact(vm, rx, flagSlots) {
		return matchIntact(vm, rx, s)
	}
	_, flags, err := claimedFlags(vm, rx)
	if err != nil {
		return value{}, err
	}
	if !flags.Has(regex.Global) {
		return callExec(vm, rx, s)
	}
	list, err := execAll(vm, rx, s, flags, true)
	if err != nil || vm.ArrayLen(list) == 0 {
		return interp.Null, err
	}
	return list, nil
}

func matchIntact(vm *interp.VM, rx, s value) (value, error) {
	program := programOf(vm, vm.Raw(rx))
	if !program.Flags().Has(regex.Global) {
		return builtinExec(vm, rx, s)
	}
	*lastIndexOf(vm, rx) = heap.Int(0)
	spans, err := findWith(vm, program, rx, s, 0)
	if spans == nil {
		return interp.Null, err
	}
	search := searchOf(vm, rx, s)
	list, err := vm.NewArray()
	for loop := vm.Loop(); spans != nil && err == nil; {
		if err = loop.Next(); err == nil {
			err = str.AppendSubstring(vm, list, s, int(spans[0]), int(spans[1]))
		}
		if err == nil {
			spans, err = search.find(search.after(spans), search.has(regex.Sticky))
		}
	}
	return list, err
}

func indexOfMatch(vm *interp.VM, c call) (value, error) {
	rx, s, err := operands(vm, c)
	if err != nil {
		return value{}, err
	}
	if isIntact(vm, rx, execSlots) {
		spans, err := findWith(vm, programOf(vm, vm.Raw(rx)), rx, s, 0)
		if spans == nil {
			return interp.Int(-1), err
		}
		return interp.Int(spans[0]), nil
	}
	previous, err := swapLastIndex(vm, rx, interp.Int(0))
	if err != nil {
		return value{}, err
	}
	result, err := callExec(vm, rx, s)
	if err == nil {
		_, err = swapLastIndex(vm, rx, previous)
	}
	if err != nil || result.IsNull() {
		return interp.Int(-1), err
	}
	return vm.Get(result, keyIndex)
}

// swapLastIndex sets lastIndex unless it has that value already, and returns what it was.
func swapLastIndex(vm *interp.VM, rx, to value) (value, error) {
	previous, err := vm.Get(rx, interp.KeyLastIndex)
	if err != nil {
		return value{}, err
	}
	same, err := vm.SameValue(previous, to)
	if err == nil && !same {
		err = vm.Set(rx, interp.KeyLastIndex, to)
	}
	return previous, err
}
