package str

import (
	"bytes"
	"slices"

	"github.com/djs-go/djs/interp"
)

// The searches of this file take flat strings, and allocate nothing.
const (
	// scanChunk is how many units a scan passes between two charges.
	scanChunk = 2048
	// unitsPerFuel is how many units a loop that compares each one passes for a unit of fuel.
	unitsPerFuel = 4
	// shortNeedle is the longest needle whose comparison has a fixed price.
	shortNeedle = 32
	// scanFuel is the price of starting a scan, and compareFuel of a comparison of two Texts.
	scanFuel    = 4
	compareFuel = 8
)

// IndexUnit returns the first index of a unit from an index on, or -1.
func IndexUnit(vm *interp.VM, s value, unit uint16, from int) (int, error) {
	narrow, isNarrow := vm.RawNarrow(vm.Raw(s))
	var wide []uint16
	if !isNarrow {
		wide = vm.View(s).UTF16()
	} else if unit > 0xFF {
		return -1, nil
	}
	for length := len(narrow) + len(wide); from < length; from += scanChunk {
		to := min(length, from+scanChunk)
		var i, price int
		if isNarrow {
			i = bytes.IndexByte(narrow[from:to], byte(unit))
			price = passed(i, to-from) / interp.BytesPerFuel
		} else {
			i = slices.Index(wide[from:to], unit)
			price = passed(i, to-from) / unitsPerFuel
		}
		if err := vm.Charge(int64(scanFuel + price)); err != nil || i >= 0 {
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

// shortOperands returns a subject and a needle if both are narrow and the needle is short.
func shortOperands(vm *interp.VM, s, needle value) (text, sought []byte, ok bool) {
	if sought, ok = vm.RawNarrow(vm.Raw(needle)); !ok || len(sought) > shortNeedle {
		return nil, nil, false
	}
	text, ok = vm.RawNarrow(vm.Raw(s))
	return text, sought, ok
}

// occursAt reports whether a needle is at an index, where there is room for it.
func occursAt(vm *interp.VM, s, needle value, i int) (bool, error) {
	vm.Accrue(scanFuel)
	if text, sought, ok := shortOperands(vm, s, needle); ok {
		return bytes.HasPrefix(text[i:], sought), nil
	}
	n := vm.StringLen(needle)
	if n == 0 || vm.UnitAt(s, i+n-1) != vm.UnitAt(needle, n-1) {
		return n == 0, nil
	}
	vm.Accrue(compareFuel)
	order, err := vm.CompareText(vm.View(s).Slice(i, i+n), vm.View(needle))
	return order == 0, err
}

// index returns the first index of a needle from an index on, or -1. Near misses can
// make it cost subject × needle, and each pays for what it compares.
func index(vm *interp.VM, s, needle value, from int) (int, error) {
	if text, sought, ok := shortOperands(vm, s, needle); ok && len(sought) > 0 {
		return indexShort(vm, text, sought, from)
	}
	n := vm.StringLen(needle)
	last := vm.StringLen(s) - n
	switch {
	case from > last:
		return -1, nil
	case n == 0:
		return from, nil
	case n == 1:
		return IndexUnit(vm, s, vm.UnitAt(needle, 0), from)
	}
	for first := vm.UnitAt(needle, 0); ; {
		i, err := IndexUnit(vm, s, first, from)
		if err != nil || i < 0 || i > last {
			return -1, err
		}
		if found, err := occursAt(vm, s, needle, i); err != nil || found {
			return i, err
		}
		from = i + 1
	}
}

// indexShort is index for shortOperands. It charges what bytes.Index takes on a text full
// of near misses.
func indexShort(vm *interp.VM, text, sought []byte, from int) (int, error) {
	for ; from < len(text); from += scanChunk {
		var i int
		var price uint
		if chunk := text[from:min(len(text), from+scanChunk+len(sought))]; len(sought) == 1 {
			i = bytes.IndexByte(chunk, sought[0])
			price = min(uint(i), uint(len(chunk))) / interp.BytesPerFuel
		} else {
			i = bytes.Index(chunk, sought)
			price = min(uint(i), uint(len(chunk))) / unitsPerFuel
		}
		if err := vm.Charge(int64(scanFuel + price)); err != nil || i >= 0 {
			return from + i, err
		}
	}
	return -1, nil
}

// lastIndex returns the last index of a needle up to an index, or -1.
func lastIndex(vm *interp.VM, s, needle value, from int) (int, error) {
	if vm.StringLen(needle) == 0 {
		return from, nil
	}
	text, first := vm.View(s), vm.UnitAt(needle, 0)
	for i := min(from, text.Len()-vm.StringLen(needle)); i >= 0; i-- {
		start, stop := i, max(0, i-scanChunk)
		if text.Wide() {
			i = backTo(text.UTF16(), first, i, stop)
		} else {
			i = backTo(text.Latin1(), first, i, stop)
		}
		if err := vm.Charge(int64(scanFuel + (start-i)/unitsPerFuel)); err != nil {
			return 0, err
		}
		if found, err := occursAt(vm, s, needle, i); err != nil || found {
			return i, err
		}
	}
	return -1, nil
}

// backTo moves an index down until it is at a unit, or at stop.
func backTo[U byte | uint16](units []U, unit uint16, i, stop int) int {
	for i > stop && uint16(units[i]) != unit {
		i--
	}
	return i
}
