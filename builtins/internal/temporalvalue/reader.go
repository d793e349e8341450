package temporalvalue

import (
	"math"
	"strconv"

	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

// Prices in fuel.
const (
	fuelPerProperty = 5
	fuelPerText     = 24
	fuelPerFailure  = 40
)

// maxText is the length of the longest string that is read. Parsing cannot pause.
const maxText = 1000

// A Reader converts a builtin's operands, and calculates with them. After the first failure
// of either it runs no script and gives harmless values, so a builtin calls Finish once.
type Reader struct {
	chrono.Calculator
	VM  *interp.VM
	err error
}

// Failed reports whether anything has gone wrong.
func (r *Reader) Failed() bool { return r.err != nil || r.Problem != "" }

// Finish pays for the calculations, which take bounded time, and throws the first failure.
func (r *Reader) Finish() error {
	r.VM.Accrue(int64(r.Fuel))
	if r.Fuel = 0; r.err != nil || r.Problem == "" {
		return r.err
	}
	r.VM.Accrue(fuelPerFailure)
	if r.Incomplete {
		r.err = r.VM.TypeError(r.Problem)
	} else {
		r.err = r.VM.RangeError(r.Problem)
	}
	return r.err
}

// TypeError throws, unless there has been a failure.
func (r *Reader) TypeError(message string) {
	if !r.Failed() {
		r.err = r.VM.TypeError(message)
	}
}

// WrongType throws the TypeError for a value that is not what is wanted.
func (r *Reader) WrongType(want string, v interp.Value) {
	if !r.Failed() {
		r.TypeError("expected " + want + ", not " + r.VM.Describe(v))
	}
}

// apply takes a step of the VM, unless there has been a failure. Then it gives undefined.
func (r *Reader) apply(step func(*interp.VM, interp.Value) (interp.Value, error), v interp.Value) interp.Value {
	if !r.Failed() {
		if v, r.err = step(r.VM, v); r.err == nil {
			return v
		}
	}
	return interp.Undefined
}

// Get reads a property of an object.
func (r *Reader) Get(o interp.Value, name string) interp.Value {
	return r.apply(func(vm *interp.VM, o interp.Value) (interp.Value, error) {
		vm.Accrue(fuelPerProperty)
		key, err := vm.NewKey(name)
		if err != nil {
			return interp.Value{}, err
		}
		return vm.Get(o, key)
	}, o)
}

// Text returns a value that must be a string already. It pays for parsing it.
func (r *Reader) Text(v interp.Value, want string) string {
	switch {
	case r.Failed():
		return ""
	case !v.IsString():
		r.WrongType(want, v)
		return ""
	case r.VM.StringLen(v) > maxText:
		r.Fail("Temporal reads no string of more than " + strconv.Itoa(maxText) + " characters")
		return ""
	}
	r.Fuel += fuelPerText
	return r.VM.Excerpt(v, maxText)
}

// word converts any value to a string.
func (r *Reader) word(v interp.Value) string { return r.Text(r.apply((*interp.VM).ToString, v), "") }

// primitiveText lets an object turn itself into a string, but no other type.
func (r *Reader) primitiveText(v interp.Value, want string) string {
	toPrimitive := func(vm *interp.VM, v interp.Value) (interp.Value, error) { return vm.ToPrimitive(v, interp.HintString) }
	return r.Text(r.apply(toPrimitive, v), want)
}

func (r *Reader) finite(v interp.Value, name string) (n float64) {
	if r.Failed() {
		return 0
	}
	if n, r.err = r.VM.ToNumber(v); r.err != nil || !(math.Abs(n) <= math.MaxFloat64) {
		r.Fail(name + " must be a finite number")
		return 0
	}
	return n
}

// Truncated converts a value to a finite number, and drops its fraction.
func (r *Reader) Truncated(v interp.Value, name string) float64 { return math.Trunc(r.finite(v, name)) }

// Integer converts a value to a number that must be whole.
func (r *Reader) Integer(v interp.Value, name string) float64 {
	n := r.finite(v, name)
	if n != math.Trunc(n) {
		r.Fail(name + " must be a whole number")
		return 0
	}
	return n
}

// EpochNanoseconds converts a value to a BigInt, and that to an Instant.
func (r *Reader) EpochNanoseconds(v interp.Value) chrono.Moment {
	const maxBytes = 16
	n := r.apply((*interp.VM).ToBigInt, v)
	switch {
	case r.Failed():
		return chrono.Moment{}
	case len(r.VM.Bytes(n)) > maxBytes:
		r.Fail(chrono.OutOfRange)
		return chrono.Moment{}
	}
	return r.At(chrono.Moment{}, r.FromBig(r.VM.BigInt(n)))
}
