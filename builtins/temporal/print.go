package temporal

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

var printers = []member{
	{"toString", 0, plainDate | yearMonth | monthDay, dateToString, takesObject},
	{"toString", 0, withClock | instant, timeToString, takesObject},
	{"toString", 0, durations, durationToString, takesObject},
	{"toJSON", 0, moments, func(c *call) (interp.Value, error) { return c.print(c.this, chrono.PlainStyle) }, nil},
	{"toJSON", 0, durations, func(c *call) (interp.Value, error) { return c.printDuration(c.duration, chrono.AutoDigits) }, nil},
	{"toLocaleString", 0, moments, momentToLocaleString, takesLikeOptions},
	{"toLocaleString", 0, durations, durationToLocaleString, takesLikeOptions},
}

func (c *call) print(m chrono.Moment, style chrono.Style) (interp.Value, error) {
	var buffer [chrono.MaxLen]byte
	return c.text(c.Append(buffer[:0], m, style))
}

func (c *call) printDuration(d chrono.Duration, digits chrono.Digits) (interp.Value, error) {
	var buffer [chrono.MaxLen]byte
	return c.text(c.AppendDuration(buffer[:0], d, digits))
}

// show reads an option that has the choices up to a last one.
func show(options temporalvalue.Options, name string, last chrono.Show) chrono.Show {
	return temporalvalue.Choose(options, name, chrono.ShowNames[:last+1], chrono.ShowAuto)
}

func dateToString(c *call) (interp.Value, error) {
	return c.print(c.this, chrono.Style{Calendar: show(c.Options(c.Arg(0)), "calendarName", chrono.ShowAlways)})
}

func timeToString(c *call) (interp.Value, error) {
	var style chrono.Style
	options, m, zone := c.Options(c.Arg(0)), c.this, interp.Undefined
	if m.Kind.HasCalendar() {
		style.Calendar = show(options, "calendarName", chrono.ShowAlways)
	}
	if style.Digits = options.Digits(); m.Kind == chrono.ZonedDateTime {
		style.Offset = show(options, "offset", chrono.ShowNever)
	}
	mode, smallest := options.Mode(chrono.Trunc), options.Unit("smallestUnit")
	switch m.Kind {
	case chrono.ZonedDateTime:
		style.Zone = show(options, "timeZoneName", chrono.ShowCritical)
	case chrono.Instant:
		zone = options.Get("timeZone")
	}
	style.Digits = options.DigitsFor(style.Digits, smallest, chrono.Minute)
	if !zone.IsUndefined() {
		m.Kind, m.Zone, style.Zone = chrono.ZonedDateTime, c.Zone(zone), chrono.ShowNever
	}
	// Unlike round, printing rounds a ZonedDateTime's instant and not its clock.
	rounded := m
	if m.Kind.IsExact() {
		rounded = chrono.Moment{Time: m.Time}
	}
	m.Time = c.Round(rounded, style.Digits.Rounding(mode)).Time
	return c.print(m, style)
}

func durationToString(c *call) (interp.Value, error) {
	options := c.Options(c.Arg(0))
	digits, mode := options.Digits(), options.Mode(chrono.Trunc)
	digits = options.DigitsFor(digits, options.Unit("smallestUnit"), chrono.Second)
	return c.printDuration(c.RoundSeconds(c.duration, digits.Rounding(mode)), digits)
}

// inspect is what console.log shows of an object: all of its value, as toJSON has it.
func inspect(vm *interp.VM, o interp.Value) (interp.Value, error) {
	c := call{Reader: temporalvalue.Reader{VM: vm}}
	if d, ok := temporalvalue.DurationOf(vm, o); ok {
		return c.printDuration(d, chrono.AutoDigits)
	}
	m, _ := temporalvalue.MomentOf(vm, o)
	return c.print(m, chrono.PlainStyle)
}
