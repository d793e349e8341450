package webidl

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

// Require throws unless a call has all the arguments that its builtin's length counts.
func Require(vm *interp.VM, c interp.Call) error {
	const fuelPerMethod = 6
	vm.Accrue(fuelPerMethod)
	switch n := int(vm.BuiltinOf(c.Callee()).Length); {
	case c.Len() >= n:
		return nil
	case n == 1:
		return vm.TypeError(c.Name() + " needs an argument")
	default:
		return vm.TypeError(c.Name() + " needs " + strconv.Itoa(n) + " arguments")
	}
}

// This is ThisOf and then Require.
func This(vm *interp.VM, c interp.Call, class interp.Class) (interp.Value, error) {
	o, err := c.ThisOf(class)
	if err != nil {
		return interp.Value{}, err
	}
	return o, Require(vm, c)
}

// Option reads a member of an object of options, which may be null or undefined.
func Option(vm *interp.VM, options interp.Value, name string) (interp.Value, error) {
	switch {
	case options.IsNullish():
		return interp.Undefined, nil
	case !options.IsObject():
		return interp.Value{}, vm.TypeError("the options must be an object, not " + vm.Describe(options))
	}
	vm.Accrue(4)
	key, err := vm.NewKey(name)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Get(options, key)
}

// Flag reads a boolean option.
func Flag(vm *interp.VM, options interp.Value, name string) (bool, error) {
	v, err := Option(vm, options, name)
	return err == nil && vm.Truthy(v), err
}

// List copies an iterable object to a list. What says what it stands for, for a message.
func List(vm *interp.VM, v interp.Value, what string) (interp.Value, error) {
	if !v.IsObject() {
		return interp.Value{}, vm.TypeError(what + " must be a list, not " + vm.Describe(v))
	}
	it, err := vm.Iterate(v)
	if err != nil {
		return interp.Value{}, err
	}
	return it.ToList()
}

// Word converts a value that is to name something, such as an encoding. One that is too
// long for any name is cut short, and then matches none.
func Word(vm *interp.VM, v interp.Value) (string, error) {
	const longest = 64
	s, err := vm.ToFlatString(v)
	if err != nil {
		return "", err
	}
	return vm.Excerpt(s, longest), nil
}

// WellFormed converts a value to a flat string that has U+FFFD for each lone surrogate.
func WellFormed(vm *interp.VM, v interp.Value) (interp.Value, error) {
	s, err := vm.ToFlatString(v)
	if err != nil || !vm.View(s).Wide() {
		return s, err
	}
	n := vm.StringLen(s)
	clean, err := vm.AllocString(int64(n), true)
	if err != nil {
		return interp.Value{}, err
	}
	text, units, i := vm.View(s), vm.View(clean).UTF16(), 0
	return clean, vm.Bulk(n, 2*interp.BytesPerFuel, func(_, to int) {
		for i < to {
			r, size := text.CodePointAt(i)
			if copy(units[i:], text.UTF16()[i:i+size]); utf16.IsSurrogate(r) {
				units[i] = utf8.RuneError
			}
			i += size
		}
	})
}

// UTF8 is WellFormed as a Go string, which is leased.
func UTF8(vm *interp.VM, v interp.Value) (string, error) {
	s, err := WellFormed(vm, v)
	if err != nil {
		return "", err
	}
	return vm.GoString(s)
}

// Bytes returns the raw contents of v, if it is a buffer or a view of one.
func Bytes(vm *interp.VM, v interp.Value) ([]byte, bool) {
	if buffer.Is(vm, v) {
		return buffer.Bytes(vm, v), true
	}
	return buffer.ViewBytes(vm, v)
}
