package temporalvalue

import (
	"math"
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

// Options is an options argument. Scripts can see the order in which its methods are called.
type Options struct {
	r     *Reader
	value interp.Value
	// shorthand names the one option that the value stands for, if it is a string.
	shorthand string
}

// Options takes an object or undefined.
func (r *Reader) Options(v interp.Value) Options {
	if !v.IsObject() && !v.IsUndefined() {
		r.WrongType("an object of options", v)
	}
	return Options{r: r, value: v}
}

// OptionsOr takes an object, or a string that is the value of the named option.
func (r *Reader) OptionsOr(shorthand string, v interp.Value) Options {
	if !v.IsObject() && !v.IsString() {
		r.WrongType("a "+shorthand+" or an object of options", v)
	}
	return Options{r, v, shorthand}
}

// Get returns an option as it is.
func (o Options) Get(name string) interp.Value {
	switch {
	case o.value.IsObject():
		return o.r.Get(o.value, name)
	case name == o.shorthand:
		return o.value
	}
	return interp.Undefined
}

// Choose returns the position among some words of an option that must be one of them.
func Choose[T ~uint8](o Options, name string, words []string, fallback T) T {
	v := o.Get(name)
	if v.IsUndefined() {
		return fallback
	}
	word := o.r.word(v)
	if i := slices.Index(words, word); i >= 0 {
		return T(i)
	}
	o.r.Fail("the option " + name + ` must be "` + strings.Join(words, `" or "`) + `", not ` + chrono.Quote(word))
	return fallback
}

// Overflow reads the option of that name.
func (o Options) Overflow() chrono.Overflow {
	return Choose(o, "overflow", chrono.OverflowNames, chrono.Constrain)
}

// Disambiguation reads the option of that name.
func (o Options) Disambiguation() chrono.Disambiguation {
	return Choose(o, "disambiguation", chrono.DisambiguationNames, chrono.Compatible)
}

// Resolution reads the options for making a Moment of a kind.
func (o Options) Resolution(kind chrono.Kind, offset chrono.OffsetPolicy) (r chrono.Resolution) {
	if kind == chrono.ZonedDateTime {
		r.Disambiguation = o.Disambiguation()
		r.Offset = Choose(o, "offset", chrono.OffsetPolicyNames, offset)
	}
	r.Overflow = o.Overflow()
	return r
}

// Mode reads roundingMode.
func (o Options) Mode(fallback chrono.Mode) chrono.Mode {
	return Choose(o, "roundingMode", chrono.ModeNames, fallback)
}

// What a unit's option gives that is no unit. Both compare as smaller than any unit.
const (
	Auto = chrono.Units + iota
	Unset
)

// Unit reads an option that names a unit. Only largestUnit may stay Auto.
func (o Options) Unit(name string) chrono.Unit {
	v := o.Get(name)
	if v.IsUndefined() {
		return Unset
	}
	word := o.r.word(v)
	if u, ok := chrono.UnitNamed(word); ok {
		return u
	}
	if word != "auto" {
		o.r.Fail("the option " + name + " must be a unit of time, not " + chrono.Quote(word))
	}
	return Auto
}

// Within returns what Unit gave if that is from one unit down to another. If it was Unset, the
// fallback takes its place.
func (o Options) Within(name string, u, largest, smallest, fallback chrono.Unit) chrono.Unit {
	if u == Unset {
		u = fallback
	}
	if u < largest || u > smallest {
		o.r.Fail("the option " + name + ` must be a unit from "` + largest.String() + `" to "` + smallest.String() + `"`)
		return smallest
	}
	return u
}

// Rounding reads roundingIncrement, roundingMode and smallestUnit, which is not yet checked.
func (o Options) Rounding(fallback chrono.Mode) chrono.Rounding {
	const name = "roundingIncrement"
	increment := 1.0
	if v := o.Get(name); !v.IsUndefined() {
		if increment = o.r.Truncated(v, name); increment < 1 || increment > 1e9 {
			o.r.Fail("the option roundingIncrement must be from 1 to 1000000000")
			increment = 1
		}
	}
	return chrono.Rounding{Increment: int64(increment), Mode: o.Mode(fallback), Unit: o.Unit("smallestUnit")}
}

// Digits reads fractionalSecondDigits.
func (o Options) Digits() chrono.Digits {
	switch v := o.Get("fractionalSecondDigits"); {
	case v.IsNumber() && v.Float() >= 0 && v.Float() < 10:
		return chrono.Digits(math.Floor(v.Float()))
	case !v.IsUndefined() && (v.IsNumber() || o.r.word(v) != "auto"):
		o.r.Fail(`the option fractionalSecondDigits must be "auto" or from 0 to 9`)
	}
	return chrono.AutoDigits
}

// DigitsFor lets a smallestUnit, which is no larger than a limit, override some Digits.
func (o Options) DigitsFor(digits chrono.Digits, smallest, limit chrono.Unit) chrono.Digits {
	if smallest == Unset {
		return digits
	}
	if smallest = o.Within("smallestUnit", smallest, limit, chrono.Nanosecond, Unset); smallest == chrono.Minute {
		return chrono.NoSeconds
	}
	return chrono.Digits(3 * (smallest - chrono.Second))
}

// RelativeTo reads the origin of a Duration, which is nil if there is none.
func (o Options) RelativeTo() *chrono.Moment {
	r, v := o.r, o.Get("relativeTo")
	m, isMoment := MomentOf(r.VM, v)
	switch {
	case v.IsUndefined():
		return nil
	case !v.IsObject():
		m = r.ParseOrigin(r.Text(v, "a date for relativeTo"))
	case isMoment && (m.Kind == chrono.PlainDate || m.Kind == chrono.PlainDateTime):
		m = r.Plain(chrono.PlainDate, m)
	case !isMoment || m.Kind != chrono.ZonedDateTime:
		kind, id := chrono.PlainDate, r.calendarOf(v)
		fields := r.Fields(v, id, chrono.ZonedDateTime.Fields(), 0)
		if fields.Given&chrono.ZoneField != 0 {
			kind = chrono.ZonedDateTime
		}
		m = r.FromFields(kind, id, &fields, chrono.Resolution{Offset: chrono.RejectOffset})
	}
	return &m
}
