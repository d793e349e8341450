package str

import (
	"bytes"
	"math"

	"github.com/djs-go/djs/interp"
)

var takesNeedle = interp.Takes(tString, tNumber)

var searchMethods = interp.Table([]interp.Builtin{
	{Name: "indexOf", Length: 1, Fn: indexOf, Alloc: interp.AllocNone, This: tString, Takes: takesNeedle},
	{Name: "lastIndexOf", Length: 1, Fn: lastIndexOf, Alloc: interp.AllocNone, This: tString, Takes: takesNeedle},
	{Name: "includes", Length: 1, Fn: includes, Alloc: interp.AllocNone, This: tString, Takes: takesNeedle},
	{Name: "startsWith", Length: 1, Fn: startsWith, Alloc: interp.AllocNone, This: tString, Takes: takesNeedle},
	{Name: "endsWith", Length: 1, Fn: endsWith, Alloc: interp.AllocNone, This: tString, Takes: takesNeedle},
}...)

// IsRegExp reports whether a value asks to be treated as a regular expression.
func IsRegExp(vm *interp.VM, v value) (bool, error) {
	if !v.IsObject() {
		return false, nil
	}
	matcher, err := vm.Get(v, interp.SymbolMatch)
	if err != nil || !matcher.IsUndefined() {
		return err == nil && vm.Truthy(matcher), err
	}
	return vm.Is(v, interp.ClassRegExp), nil
}

// searchOperands returns the receiver and the first argument as flat strings.
func searchOperands(vm *interp.VM, c call, refuseRegExp bool) (s, needle value, err error) {
	if s, err = flatReceiver(vm, c); err != nil {
		return s, needle, err
	}
	if needle = c.Arg(0); refuseRegExp && needle.IsObject() {
		isRegExp, err := IsRegExp(vm, needle)
		if isRegExp {
			err = vm.TypeError(c.Name() + " takes a string, not a regular expression; use the expression's test method")
		}
		if err != nil {
			return s, needle, err
		}
	}
	needle, err = vm.ToFlatString(needle)
	return s, needle, err
}

func searchForward(vm *interp.VM, c call, refuseRegExp bool) (int, error) {
	if text, sought, ok := rawOperands(vm, c); ok && len(sought) > 0 {
		if from, ok := rawPosition(c.RawArg(1), len(text), 0); ok {
			return indexShort(vm, text, sought, from)
		}
	}
	s, needle, err := searchOperands(vm, c, refuseRegExp)
	if err != nil {
		return 0, err
	}
	from, err := position(vm, c.Arg(1), vm.StringLen(s), 0)
	if err != nil {
		return 0, err
	}
	return index(vm, s, needle, from)
}

func indexOf(vm *interp.VM, c call) (value, error) {
	i, err := searchForward(vm, c, false)
	return interp.Int(i), err
}

func includes(vm *interp.VM, c call) (value, error) {
	i, err := searchForward(vm, c, true)
	return interp.Bool(i >= 0), err
}

func lastIndexOf(vm *interp.VM, c call) (value, error) {
	s, needle, err := searchOperands(vm, c, false)
	if err != nil {
		return value{}, err
	}
	limit, err := vm.ToNumber(c.Arg(1))
	if err != nil {
		return value{}, err
	}
	from := vm.StringLen(s)
	if !math.IsNaN(limit) {
		from = int(min(max(limit, 0), float64(from)))
	}
	i, err := lastIndex(vm, s, needle, from)
	return interp.Int(i), err
}

func startsWith(vm *interp.VM, c call) (value, error) {
	if text, sought, ok := rawOperands(vm, c); ok {
		if from, ok := rawPosition(c.RawArg(1), len(text), 0); ok {
			vm.Accrue(scanFuel)
			return interp.Bool(bytes.HasPrefix(text[from:], sought)), nil
		}
	}
	s, needle, err := searchOperands(vm, c, true)
	if err != nil {
		return value{}, err
	}
	from, err := position(vm, c.Arg(1), vm.StringLen(s), 0)
	if err != nil || from+vm.StringLen(needle) > vm.StringLen(s) {
		return interp.False, err
	}
	found, err := occursAt(vm, s, needle, from)
	return interp.Bool(found), err
}

func endsWith(vm *interp.VM, c call) (value, error) {
	if text, sought, ok := rawOperands(vm, c); ok && c.Len() == 1 {
		vm.Accrue(scanFuel)
		return interp.Bool(bytes.HasSuffix(text, sought)), nil
	}
	s, needle, err := searchOperands(vm, c, true)
	if err != nil {
		return value{}, err
	}
	to, err := position(vm, c.Arg(1), vm.StringLen(s), vm.StringLen(s))
	if err != nil || to < vm.StringLen(needle) {
		return interp.False, err
	}
	found, err := occursAt(vm, s, needle, to-vm.StringLen(needle))
	return interp.Bool(found), err
}
