package chrono

import (
	"math"
	"strconv"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/jsmath"
	"github.com/djs-go/djs/internal/engine/tz"
)

// A FieldSet is a set of the properties from which a Moment is made. That of a Unit is its Field.
type FieldSet uint16

// The fields that are no unit's, and some sets.
const (
	EraField FieldSet = 1 << (Units + iota)
	EraYearField
	MonthCodeField
	OffsetField
	ZoneField

	YearFields  = 1<<Year | EraField | EraYearField
	MonthFields = 1<<Month | MonthCodeField
	DateFields  = YearFields | MonthFields | 1<<Day
	ClockFields = FieldSet(1<<Units - 1<<Hour)
)

// Field returns the set that has only the unit's field.
func (u Unit) Field() FieldSet { return 1 << u }

// Fields returns those from which a value of any kind but Instant is made.
func (k Kind) Fields() FieldSet {
	return [Kinds]FieldSet{
		PlainTime:      ClockFields,
		ZonedDateTime:  DateFields | ClockFields | OffsetField | ZoneField,
		PlainDateTime:  DateFields | ClockFields,
		PlainDate:      DateFields,
		PlainYearMonth: YearFields | MonthFields,
		PlainMonthDay:  DateFields,
	}[k]
}

// Fields is what a script has said about a Moment. Numbers are whole, and of any size.
type Fields struct {
	Given FieldSet
	// Numbers has a month and a day of at least 1, if they are given.
	Numbers   [Units]float64
	Era       string
	EraYear   float64
	MonthCode calendar.MonthCode
	Offset    Span
	Zone      tz.Zone
}

func (f *Fields) has(anyOf FieldSet) bool { return f.Given&anyOf != 0 }

// Inherit takes from a Moment those of its fields that f has nothing to say about.
func (c *Calculator) Inherit(f *Fields, m Moment) {
	wall := c.Wall(m)
	missing := m.Kind.Fields() &^ f.Given &^ (EraField | EraYearField | Month.Field())
	if f.has(YearFields) || m.Kind == PlainMonthDay {
		missing &^= YearFields
	}
	if f.has(MonthFields) {
		missing &^= MonthFields
	}
	take := func(field FieldSet) bool { return missing&field != 0 }
	if take(DateFields) {
		c.Fuel += m.Calendar.Fuel()
		year := m.Calendar.YearAt(wall.Day())
		date := year.Date(wall.Day())
		if take(Year.Field()) {
			f.Numbers[Year] = float64(date.Year)
		}
		if take(MonthCodeField) {
			f.MonthCode = year.Code(date.Month)
		}
		if take(Day.Field()) {
			f.Numbers[Day] = float64(date.Day)
		}
	}
	for u := Hour; u < Units; u++ {
		if take(u.Field()) {
			f.Numbers[u] = float64(wall.Clock(u))
		}
	}
	if take(OffsetField) {
		f.Offset = wall.Sub(m.Time)
	}
	if take(ZoneField) {
		f.Zone = m.Zone
	}
	f.Given |= missing
}

// FromFields makes a Moment of any kind but Instant.
func (c *Calculator) FromFields(kind Kind, id calendar.ID, f *Fields, r Resolution) Moment {
	m := Moment{Kind: kind, Calendar: id}
	if kind == PlainTime {
		return c.At(m, c.Clock(f, r.Overflow))
	}
	if c.requireFields(kind, id, f); c.Problem != "" {
		return m
	}
	switch kind {
	case PlainMonthDay:
		return c.At(m, c.referenceDate(id, f, r.Overflow))
	case PlainYearMonth:
		f.Numbers[Day] = 1
	}
	year, month, day := c.resolveDate(id, c.resolveYear(id, f), f, r.Overflow)
	wall := Days(int64(year.MonthStart(month) + day - 1))
	if kind.Fields()&ClockFields != 0 {
		wall = c.limited(PlainDate, wall).Add(c.Clock(f, r.Overflow))
	}
	if kind != ZonedDateTime {
		return c.At(m, wall)
	}
	if m.Zone = f.Zone; !f.has(OffsetField) {
		r.Offset = IgnoreOffset
	}
	return c.At(m, c.exactWithOffset(m.Zone, wall, Offset{Span: f.Offset}, r))
}

func (c *Calculator) requireFields(kind Kind, id calendar.ID, f *Fields) {
	// Outside ISO, which month has an ordinal depends on the year.
	needsYear := kind != PlainMonthDay || id != calendar.ISO && f.has(Month.Field())
	var missing string
	switch {
	case f.has(EraField) != f.has(EraYearField):
		missing = "era and eraYear together"
	case needsYear && !f.has(YearFields):
		missing = "a year"
	case !f.has(MonthFields):
		missing = "a month or a monthCode"
	case kind != PlainYearMonth && !f.has(Day.Field()):
		missing = "a day"
	}
	if missing != "" && c.Problem == "" {
		c.Problem, c.Incomplete = "a "+kind.String()+" needs "+missing, true
	}
}

// farYear is past any valid date in every calendar, and within what package calendar takes.
const farYear = 300_000

func (c *Calculator) resolveYear(id calendar.ID, f *Fields) int {
	clamp := func(year float64) int { return int(max(-2*farYear, min(year, 2*farYear))) }
	year := clamp(f.Numbers[Year])
	if f.has(EraField) {
		ofEra, ok := id.YearOfEra(f.Era, clamp(f.EraYear))
		if !ok {
			c.Fail("the calendar " + id.String() + " has no era " + strconv.Quote(f.Era))
		} else if f.has(Year.Field()) && year != ofEra {
			c.Fail("the year is not the one that era and eraYear give")
		}
		year = ofEra
	}
	if year < -farYear || year > farYear {
		c.Fail(OutOfRange)
		return 0
	}
	return year
}

func (c *Calculator) knowsMonthCode(id calendar.ID, code calendar.MonthCode) bool {
	if !id.HasMonthCode(code) {
		c.Fail("the calendar " + id.String() + " has no month " + code.String())
	}
	return c.Problem == ""
}

func (c *Calculator) resolveDate(id calendar.ID, number int, f *Fields, overflow Overflow) (year calendar.Year, month, day int) {
	c.Fuel += id.Fuel()
	year = id.Year(number)
	if !f.has(MonthCodeField) {
		month = c.regulate(f, Month, 1, year.Months, overflow)
	} else if month = 1; c.knowsMonthCode(id, f.MonthCode) {
		var exact bool
		if month, exact = year.Month(f.MonthCode); f.has(Month.Field()) && f.Numbers[Month] != float64(month) {
			c.Fail("month and monthCode name different months")
		} else if !exact && overflow == Reject {
			c.Fail("the year " + strconv.Itoa(number) + " has no month " + f.MonthCode.String())
		}
	}
	return year, month, c.regulate(f, Day, 1, year.DaysInMonth(month), overflow)
}

// referenceDate returns the date that stands for a month and day. A year serves only to regulate them.
func (c *Calculator) referenceDate(id calendar.ID, f *Fields, overflow Overflow) Span {
	code, day := f.MonthCode, int(min(f.Numbers[Day], math.MaxInt16))
	if id == calendar.ISO {
		// Leap years repeat every 400, so any year will do, however far. Year 0 is a leap year.
		f.Numbers[Year] = jsmath.Mod(f.Numbers[Year], 400)
		f.Given |= Year.Field()
	}
	if f.has(YearFields) {
		var year calendar.Year
		var month int
		year, month, day = c.resolveDate(id, c.resolveYear(id, f), f, overflow)
		if code = year.Code(month); year.Start > maxDays || year.Start+year.Days < -maxDays {
			c.Fail(OutOfRange)
		}
	}
	if !c.knowsMonthCode(id, code) {
		return Span{}
	}
	c.Fuel += id.ReferenceFuel()
	reference, ok := id.ReferenceDay(code, day, overflow == Constrain)
	if !ok {
		c.Fail("the month " + code.String() + " has no day " + strconv.Itoa(day))
	}
	return Days(int64(reference))
}

// Clock returns the time of day in some fields. Those that are not given are zero.
func (c *Calculator) Clock(f *Fields, overflow Overflow) Span {
	var nanoseconds int64
	for u := Hour; u < Units; u++ {
		if f.Numbers[u] != 0 {
			nanoseconds += int64(c.regulate(f, u, 0, int(u.PerLarger())-1, overflow)) * u.nanoseconds()
		}
	}
	return Nanoseconds(nanoseconds)
}

// ISODate returns the midnight of the year, month and day in some fields, which must exist.
func (c *Calculator) ISODate(f *Fields) Span {
	year, month, day := c.resolveDate(calendar.ISO, c.resolveYear(calendar.ISO, f), f, Reject)
	return Days(int64(year.MonthStart(month) + day - 1))
}

func (c *Calculator) regulate(f *Fields, u Unit, low, high int, overflow Overflow) int {
	n := max(float64(low), min(f.Numbers[u], float64(high)))
	if n != f.Numbers[u] && overflow == Reject {
		c.Fail("the " + u.String() + " must be from " + strconv.Itoa(low) + " to " + strconv.Itoa(high))
	}
	return int(n)
}
