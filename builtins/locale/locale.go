// Package locale is what the toLocale…String methods and localeCompare share: the
// one supported locale, their options, and en-US numbers and dates. It is part of the
// engine's insides.
//
// Whatever it does not support gets a RangeError, never an approximate answer.
package locale

import (
	"fmt"
	"slices"
	"strings"

	"github.com/djs-go/djs/interp"
)

// maxWord is longer than any locale or option value that is supported.
const maxWord = 64

const fuelPerOption = 12

// Check throws unless a locales argument selects en-US. Of a list, the first entry decides.
func Check(vm *interp.VM, locales interp.Value) error {
	if locales.IsNull() {
		return vm.TypeError("the locale must be a string or undefined, not null")
	}
	if locales.IsObject() {
		n, err := vm.LengthOf(locales)
		if err != nil || n == 0 {
			return err
		}
		if locales, err = vm.GetIndex(locales, 0); err != nil {
			return err
		}
		if !locales.IsString() {
			return vm.TypeError("a locale must be a string, not " + vm.Describe(locales))
		}
	}
	if !locales.IsString() {
		return nil
	}
	switch strings.ToLower(vm.Excerpt(locales, maxWord)) {
	case "en", "en-us", "default": // "default" is the customary way to name no locale
		return nil
	}
	return vm.RangeError("the locale " + vm.Describe(locales) + ` is not supported; only "en-US" is`)
}

// Options reads an options argument. After an error every option is absent.
type Options struct {
	vm     *interp.VM
	object interp.Value
	err    error
}

// Read checks a locales argument, and starts to read the options that go with it.
func Read(vm *interp.VM, locales, options interp.Value) Options {
	o := Options{vm: vm, object: options, err: Check(vm, locales)}
	if o.err == nil && options.IsNull() {
		o.err = vm.TypeError("the options must be an object or undefined, not null")
	}
	return o
}

// Err returns the first error.
func (o *Options) Err() error { return o.err }

// Get returns an option as it is.
func (o *Options) Get(name string) interp.Value {
	if o.err != nil || !o.object.IsObject() {
		return interp.Undefined
	}
	o.vm.Accrue(fuelPerOption)
	key, err := o.vm.NewKey(name)
	var v interp.Value
	if err == nil {
		v, err = o.vm.Get(o.object, key)
	}
	if o.err = err; err != nil {
		return interp.Undefined
	}
	return v
}

// Bool returns an option as a boolean, and whether it is given.
func (o *Options) Bool(name string) (value, given bool) {
	v := o.Get(name)
	return o.vm.Truthy(v), !v.IsUndefined()
}

// Word returns the start of an option's text, and whether it is given.
func (o *Options) Word(name string) (word string, given bool) {
	v := o.Get(name)
	if v.IsUndefined() {
		return "", false
	}
	word = o.word(v)
	return word, o.err == nil
}

func (o *Options) word(v interp.Value) string {
	if v, o.err = o.vm.ToString(v); o.err != nil {
		return ""
	}
	return o.vm.Excerpt(v, maxWord)
}

// Choice returns an option that must be one of the supported words, or "" if it is absent.
func (o *Options) Choice(name string, supported ...string) string {
	word, given := o.Word(name)
	if given && !slices.Contains(supported, word) {
		o.Unsupported(fmt.Sprintf("the option %s: %q", name, word), supported...)
		return ""
	}
	return word
}

// Absent is what Int returns for an option that is not given.
const Absent = -1

// Int returns an option that must be a number in a range, rounded down.
func (o *Options) Int(name string, low, high int) int {
	v := o.Get(name)
	if v.IsUndefined() {
		return Absent
	}
	var f float64
	if f, o.err = o.vm.ToNumber(v); o.err != nil {
		return Absent
	}
	if !(f >= float64(low) && f <= float64(high)) {
		o.fail(interp.RangeErrorPrototype, fmt.Sprintf("the option %s must be between %d and %d", name, low, high))
		return Absent
	}
	return int(f)
}

// Refuse fails if any of these options is given.
func (o *Options) Refuse(names ...string) {
	for _, name := range names {
		if !o.Get(name).IsUndefined() {
			o.Unsupported("the option " + name)
		}
	}
}

// Unsupported fails with a RangeError that names what is not supported, and what is.
func (o *Options) Unsupported(what string, supported ...string) {
	message := what + " is not supported"
	if len(supported) > 0 {
		message += `; use "` + strings.Join(supported, `" or "`) + `"`
	}
	o.fail(interp.RangeErrorPrototype, message)
}

func (o *Options) fail(kind interp.Intrinsic, message string) {
	if o.err == nil {
		o.err = o.vm.ThrowError(kind, message)
	}
}

// Takes is the operand types of a method that takes locales and options.
var Takes = interp.Takes(interp.TString|interp.TObject, interp.TObject)
