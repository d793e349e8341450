package temporalvalue

import (
	"math/bits"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// Zone converts a ZonedDateTime, a zone's name, or the text of a Moment that has a zone.
func (r *Reader) Zone(v interp.Value) tz.Zone {
	if m, ok := MomentOf(r.VM, v); ok && m.Kind == chrono.ZonedDateTime {
		return m.Zone
	}
	if text := r.Text(v, "the name of a time zone"); !r.Failed() {
		return r.ZoneIn(text)
	}
	return tz.UTC
}

// Calendar converts a Moment that has one, a calendar's name, or the text of a Moment.
func (r *Reader) Calendar(v interp.Value) calendar.ID {
	if m, ok := MomentOf(r.VM, v); ok && m.Kind.HasCalendar() {
		return m.Calendar
	}
	if text := r.Text(v, "the name of a calendar"); !r.Failed() {
		return r.CalendarIn(text)
	}
	return calendar.ISO
}

// calendarOf returns the calendar of an object's fields.
func (r *Reader) calendarOf(o interp.Value) calendar.ID {
	if m, ok := MomentOf(r.VM, o); ok && m.Kind.HasCalendar() {
		return m.Calendar
	}
	if v := r.Get(o, "calendar"); !v.IsUndefined() {
		return r.Calendar(v)
	}
	return calendar.ISO
}

// Moment converts another Moment, an object of fields or a string.
func (r *Reader) Moment(kind chrono.Kind, v, options interp.Value) chrono.Moment {
	resolution := func() chrono.Resolution { return r.Options(options).Resolution(kind, chrono.RejectOffset) }
	switch m, isMoment := MomentOf(r.VM, v); {
	case isMoment && m.Kind == kind:
		resolution()
		return m
	case isMoment && m.Kind == chrono.ZonedDateTime && kind == chrono.Instant:
		return chrono.Moment{Time: m.Time}
	case isMoment && convertsDirectly(m.Kind, kind):
		resolution()
		return r.Plain(kind, m)
	case kind == chrono.Instant:
		return r.FromText(kind, r.Parse(kind, r.primitiveText(v, "an Instant or a string")), chrono.Resolution{})
	case !v.IsObject():
		text := r.Parse(kind, r.Text(v, "an object or a string"))
		return r.FromText(kind, text, resolution())
	case kind == chrono.PlainTime:
		fields := r.SomeFields(v, calendar.ISO, chrono.ClockFields)
		return r.FromFields(kind, calendar.ISO, &fields, resolution())
	}
	id := r.calendarOf(v)
	fields := r.Fields(v, id, kind.Fields(), chrono.ZoneField)
	return r.FromFields(kind, id, &fields, resolution())
}

// convertsDirectly reports whether one kind becomes another without its properties being read.
func convertsDirectly(from, to chrono.Kind) bool {
	hasBoth := from == chrono.ZonedDateTime || from == chrono.PlainDateTime
	return hasBoth && (to == chrono.PlainTime || to == chrono.PlainDate || to == chrono.PlainDateTime) ||
		from == chrono.PlainDate && to == chrono.PlainDateTime
}

// properties is in the order in which they are read.
var properties = [...]struct {
	name  string
	field chrono.FieldSet
}{
	{"day", 1 << chrono.Day}, {"era", chrono.EraField}, {"eraYear", chrono.EraYearField}, {"hour", 1 << chrono.Hour},
	{"microsecond", 1 << chrono.Microsecond}, {"millisecond", 1 << chrono.Millisecond}, {"minute", 1 << chrono.Minute},
	{"month", 1 << chrono.Month}, {"monthCode", chrono.MonthCodeField}, {"nanosecond", 1 << chrono.Nanosecond},
	{"offset", chrono.OffsetField}, {"second", 1 << chrono.Second}, {"timeZone", chrono.ZoneField}, {"year", 1 << chrono.Year},
}

// Fields reads those of the wanted fields that a calendar has.
func (r *Reader) Fields(o interp.Value, id calendar.ID, wanted, required chrono.FieldSet) (f chrono.Fields) {
	if !id.HasEras() {
		wanted &^= chrono.EraField | chrono.EraYearField
	}
	for _, p := range properties {
		if wanted&p.field == 0 {
			continue
		}
		if v := r.Get(o, p.name); !v.IsUndefined() {
			r.readField(&f, p.name, p.field, v)
		} else if required&p.field != 0 {
			r.TypeError("the property " + p.name + " is missing")
		}
	}
	return f
}

// SomeFields is Fields, where any one will do.
func (r *Reader) SomeFields(o interp.Value, id calendar.ID, wanted chrono.FieldSet) chrono.Fields {
	f := r.Fields(o, id, wanted, 0)
	if f.Given == 0 {
		r.TypeError("the object has none of the fields that apply here, which are singular, as in {day: 1} or {hour: 1}")
	}
	return f
}

func (r *Reader) readField(f *chrono.Fields, name string, field chrono.FieldSet, v interp.Value) {
	valid := true
	switch f.Given |= field; field {
	case chrono.EraField:
		f.Era = r.word(v)
	case chrono.EraYearField:
		f.EraYear = r.Truncated(v, name)
	case chrono.MonthCodeField:
		f.MonthCode, valid = chrono.ParseMonthCode(r.primitiveText(v, `a monthCode such as "M01"`))
	case chrono.OffsetField:
		f.Offset, valid = chrono.ParseOffset(r.primitiveText(v, `an offset such as "+01:00"`))
	case chrono.ZoneField:
		f.Zone = r.Zone(v)
	default:
		u := chrono.Unit(bits.TrailingZeros16(uint16(field)))
		f.Numbers[u] = r.Truncated(v, name)
		valid = f.Numbers[u] >= 1 || u != chrono.Month && u != chrono.Day
	}
	if !valid && !r.Failed() {
		r.Fail(r.VM.Describe(v) + " is not a valid " + name)
	}
}

// Duration converts a Duration, an object of fields or a string.
func (r *Reader) Duration(v interp.Value) chrono.Duration {
	if d, ok := DurationOf(r.VM, v); ok {
		return d
	}
	if v.IsObject() {
		return r.DurationWith(chrono.Duration{}, v)
	}
	return r.ParseDuration(r.Text(v, "a Duration, an object or a string"))
}

// DurationWith replaces the fields that an object has, which must be at least one.
func (r *Reader) DurationWith(d chrono.Duration, o interp.Value) chrono.Duration {
	if !o.IsObject() {
		r.WrongType("an object", o)
	}
	found := false
	for _, u := range [...]chrono.Unit{
		chrono.Day, chrono.Hour, chrono.Microsecond, chrono.Millisecond, chrono.Minute,
		chrono.Month, chrono.Nanosecond, chrono.Second, chrono.Week, chrono.Year,
	} {
		if v := r.Get(o, u.Plural()); !v.IsUndefined() {
			d[u], found = r.Integer(v, u.Plural()), true
		}
	}
	if !found {
		r.TypeError("the object has none of a duration's fields, which are plural, as in {days: 1}")
	}
	return r.Valid(d)
}

// ToDuration is Reader.Duration for a caller that reads nothing else.
func ToDuration(vm *interp.VM, v interp.Value) (chrono.Duration, error) {
	r := Reader{VM: vm}
	d := r.Duration(v)
	return d, r.Finish()
}
