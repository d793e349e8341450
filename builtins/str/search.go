package str

import (
	"bytes"
	"math"
	"slices"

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

const (
	// scanChunk is how many units a scan passes between two charges.
	scanChunk = 2048
	// unitsPerFuel is how many units a loop that compares each one passes for a unit of fuel.
	unitsPerFuel = 4
	// candidateFuel is the price of stopping where a needle's first unit is.
	candidateFuel = 3
)

// IndexUnit returns the first index of a unit from an index on, or -1.
func IndexUnit(vm *interp.VM, text interp.Text, unit uint16, from int) (int, error) {
	if unit > 0xFF && !text.Wide() {
		return -1, nil
	}
	for length := text.Len(); from < length; from += scanChunk {
		to := min(length, from+scanChunk)
		var i, price int
		if text.Wide() {
			i = slices.Index(text.UTF16[from:to], unit)
			price = passed(i, to-from) / unitsPerFuel
		} else {
			i = bytes.IndexByte(text.Latin1[from:to], byte(unit))
			price = passed(i, to-from) / interp.BytesPerFuel
		}
		if err := vm.Charge(int64(candidateFuel + price)); err != nil || i >= 0 {
			return from + i, err
		}
	}
	return -1, nil
}

// passed is how many of n units a scan went over, to find index i or nothing.
func passed(i, n int) int {
	if i < 0 {
		return n
	}
	return i
}

// occursAt reports whether a needle is at an index, where there is room for it.
func occursAt(vm *interp.VM, text, needle interp.Text, i int) (bool, error) {
	n := needle.Len()
	if n == 0 || text.At(i+n-1) != needle.At(n-1) {
		return n == 0, nil
	}
	order, err := vm.CompareText(text.Slice(i, i+n), needle)
	return order == 0, err
}

// index returns the first index of a needle from an index on, or -1. Near misses can
// make it cost text × needle, and each pays for what it compares.
func index(vm *interp.VM, text, needle interp.Text, from int) (int, error) {
	last := text.Len() - needle.Len()
	switch {
	case from > last:
		return -1, nil
	case needle.Len() == 0:
		return from, nil
	}
	starts, first := text.Slice(0, last+1), needle.At(0)
	for {
		i, err := IndexUnit(vm, starts, first, from)
		if err != nil || i < 0 || needle.Len() == 1 {
			return i, err
		}
		if found, err := occursAt(vm, text, needle, i); err != nil || found {
			return i, err
		}
		from = i + 1
	}
}

// lastIndex returns the last index of a needle up to an index, or -1.
func lastIndex(vm *interp.VM, text, needle interp.Text, from int) (int, error) {
	if needle.Len() == 0 {
		return from, nil
	}
	first := needle.At(0)
	for i := min(from, text.Len()-needle.Len()); i >= 0; i-- {
		start, stop := i, max(0, i-scanChunk)
		for i > stop && text.At(i) != first {
			i--
		}
		if err := vm.Charge(candidateFuel + int64(start-i)/2); err != nil {
			return 0, err
		}
		if found, err := occursAt(vm, text, needle, i); err != nil || found {
			return i, err
		}
	}
	return -1, nil
}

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
	s, needle, err := searchOperands(vm, c, refuseRegExp)
	if err != nil {
		return 0, err
	}
	from, err := position(vm, c.Arg(1), vm.StringLen(s), 0)
	if err != nil {
		return 0, err
	}
	return index(vm, vm.View(s), vm.View(needle), from)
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
	i, err := lastIndex(vm, vm.View(s), vm.View(needle), from)
	return interp.Int(i), err
}

func startsWith(vm *interp.VM, c call) (value, error) {
	s, needle, err := searchOperands(vm, c, true)
	if err != nil {
		return value{}, err
	}
	from, err := position(vm, c.Arg(1), vm.StringLen(s), 0)
	if err != nil || from+vm.StringLen(needle) > vm.StringLen(s) {
		return interp.False, err
	}
	found, err := occursAt(vm, vm.View(s), vm.View(needle), from)
	return interp.Bool(found), err
}

func endsWith(vm *interp.VM, c call) (value, error) {
	s, needle, err := searchOperands(vm, c, true)
	if err != nil {
		return value{}, err
	}
	to, err := position(vm, c.Arg(1), vm.StringLen(s), vm.StringLen(s))
	if err != nil || to < vm.StringLen(needle) {
		return interp.False, err
	}
	found, err := occursAt(vm, vm.View(s), vm.View(needle), to-vm.StringLen(needle))
	return interp.Bool(found), err
}
