package service

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerOption = 5
	fuelPerRead   = 12
)

// Word converts a value to a string that is to be a name or a code. One that is longer than
// any can be is cut short, and ends in "...".
func Word(vm *interp.VM, v interp.Value) (string, error) {
	s, err := vm.ToFlatString(v)
	if err != nil {
		return "", err
	}
	return vm.Excerpt(s, langtag.MaxLength), nil
}

// Options reads an options argument. After an error every option is absent, so a caller
// reads them all and then checks Err.
type Options struct {
	vm     *interp.VM
	object interp.Value
	err    error
}

// ObjectOptions starts to read options that must be an object or undefined.
func ObjectOptions(vm *interp.VM, v interp.Value) Options {
	o := Options{vm: vm, object: v}
	if !v.IsUndefined() && !v.IsObject() {
		o.TypeError("the options must be an object or undefined, not " + vm.Describe(v))
	}
	return o
}

// CoerceOptions is ObjectOptions for the older services, which wrap a primitive.
func CoerceOptions(vm *interp.VM, v interp.Value) Options {
	if v.IsNullish() {
		return ObjectOptions(vm, v)
	}
	object, err := vm.ToObject(v)
	return Options{vm, object, err}
}

// Err returns the first error.
func (o *Options) Err() error { return o.err }

// RangeError throws, unless there has been an error already.
func (o *Options) RangeError(message string) {
	if o.err == nil {
		o.err = o.vm.RangeError(message)
	}
}

// TypeError throws, unless there has been an error already.
func (o *Options) TypeError(message string) {
	if o.err == nil {
		o.err = o.vm.TypeError(message)
	}
}

// Invalid throws the RangeError for an option whose value is not what is wanted.
func (o *Options) Invalid(name, value, want string) {
	const shown = 40
	if len(value) > shown {
		value = value[:shown] + "..."
	}
	o.RangeError("the option " + name + " must be " + want + ", not " + strconv.Quote(value))
}

// Get returns an option as it is.
func (o *Options) Get(name string) interp.Value {
	if o.vm.Accrue(fuelPerOption); o.err != nil || !o.object.IsObject() {
		return interp.Undefined
	}
	o.vm.Accrue(fuelPerRead)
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

// Word returns an option as a [Word], and whether it is given.
func (o *Options) Word(name string) (word string, given bool) { return o.WordOf(o.Get(name)) }

// WordOf is Word for a value that Get has returned.
func (o *Options) WordOf(v interp.Value) (word string, given bool) {
	if v.IsUndefined() || o.err != nil {
		return "", false
	}
	word, o.err = Word(o.vm, v)
	return word, o.err == nil
}

// Choice returns an option that must be one of some words, or the fallback if it is absent.
func (o *Options) Choice(name, fallback string, allowed ...string) string {
	word, given := o.Word(name)
	if !given {
		return fallback
	}
	i := slices.Index(allowed, word)
	if i < 0 {
		o.Invalid(name, word, `"`+strings.Join(allowed, `" or "`)+`"`)
		return fallback
	}
	return allowed[i]
}

// Int returns an option that must be a number in a range, rounded down, or the fallback.
func (o *Options) Int(name string, low, high, fallback int) int {
	return o.IntOf(name, o.Get(name), low, high, fallback)
}

// IntOf is Int for a value that Get has returned.
func (o *Options) IntOf(name string, v interp.Value, low, high, fallback int) int {
	if v.IsUndefined() || o.err != nil {
		return fallback
	}
	var f float64
	if f, o.err = o.vm.ToNumber(v); o.err == nil && f >= float64(low) && f <= float64(high) {
		return int(f)
	}
	o.RangeError("the option " + name + " must be between " + strconv.Itoa(low) + " and " + strconv.Itoa(high))
	return fallback
}

// Keyword returns an option that stands for a key of a tag, as "calendar" does for "ca",
// in canonical form, or "" if it is absent.
func (o *Options) Keyword(name, key string) string {
	word, given := o.Word(name)
	if !given {
		return ""
	}
	if !langtag.IsType(word) {
		o.Invalid(name, word, "words of 3 to 8 letters or digits, joined by hyphens")
		return ""
	}
	o.vm.Accrue(langtag.Fuel(len(word)) / 2)
	return langtag.CanonicalValue(key, word)
}

// Matcher checks the option localeMatcher. Both of its values match alike.
func (o *Options) Matcher() { o.Choice("localeMatcher", "", "lookup", "best fit") }

// Width reads the option style, for the services where it says how long words are.
func (o *Options) Width() string { return o.Choice("style", "long", "long", "short", "narrow") }
