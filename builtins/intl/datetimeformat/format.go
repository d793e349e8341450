package datetimeformat

import (
	"slices"

	"github.com/djs-go/djs/builtins/internal/hosttime"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/datefmt"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerFormat = datefmt.FuelPerPrinter + 6*cldr.FuelPerLookup
	// bytesPerFormat is more than a format and its locale's tag take on any platform.
	bytesPerFormat = 320
)

// A format is resolved options.
type format struct {
	printer                 datefmt.Printer
	locale, numberingSystem string
	zone                    tz.Zone
	// asked has the fields that the options name, without defaults.
	asked                datefmt.Skeleton
	dateStyle, timeStyle datefmt.Style
	// pattern is for a Date. A format for one Temporal value has none.
	pattern datefmt.Pattern
}

func (f *format) Size() int64 { return bytesPerFormat + int64(f.pattern.Size()) }

// newFormat reads locales and options. A ZonedDateTime brings its own zone.
func newFormat(vm *interp.VM, locales, options interp.Value, use usage, ownZone *tz.Zone) (*format, error) {
	requested, err := service.Locales(vm, locales)
	if err != nil {
		return nil, err
	}
	if err := vm.Charge(fuelPerFormat); err != nil {
		return nil, err
	}
	o := service.CoerceOptions(vm, options)
	o.Matcher()
	calendarName, numberingSystem := o.Keyword("calendar", "ca"), o.Keyword("numberingSystem", "nu")
	hour12, hasHour12 := o.Bool("hour12")
	hourCycle := o.Choice("hourCycle", "", hourCycleWords...)
	f := &format{zone: readZone(vm, &o, ownZone)}
	for i := range components {
		f.asked[components[i].field] = components[i].read(&o)
	}
	o.Choice("formatMatcher", "", "basic", "best fit")
	f.dateStyle, f.timeStyle = readStyle(&o, "dateStyle"), readStyle(&o, "timeStyle")
	if f.checkStyles(&o, use); o.Err() != nil {
		return nil, o.Err()
	}

	r, err := service.Resolve(vm, requested)
	if err != nil {
		return nil, err
	}
	c := resolveCalendar(&r, calendarName)
	hours := resolveHours(&r, hourCycle, hour12, hasHour12)
	f.numberingSystem = r.NumberingSystem(numberingSystem)
	f.locale, f.printer = r.Locale(), datefmt.NewPrinter(r.Data, c, f.numberingSystem, hours)
	return f, nil
}

func readZone(vm *interp.VM, o *service.Options, ownZone *tz.Zone) tz.Zone {
	option := o.Get("timeZone")
	if ownZone != nil {
		if !option.IsUndefined() {
			o.TypeError("a Temporal.ZonedDateTime has its own time zone; use withTimeZone instead of the option timeZone")
		}
		return *ownZone
	}
	name, given := o.WordOf(option)
	if !given {
		return hosttime.Zone(vm)
	}
	vm.Accrue(tz.Fuel)
	zone, ok := tz.Parse(name)
	if !ok {
		o.Invalid("timeZone", name, `a time zone, such as "Europe/Paris" or "+05:30"`)
	}
	return zone
}

func (f *format) checkStyles(o *service.Options, use usage) {
	switch {
	case !f.hasStyle():
	case f.asked.Fields() != 0:
		o.TypeError("dateStyle and timeStyle cannot be combined with options for single fields")
	case f.timeStyle != datefmt.NoStyle && use.required&datefmt.TimeFields == 0:
		o.TypeError("the option timeStyle does not apply to a date without a time")
	case f.dateStyle != datefmt.NoStyle && use.required&datefmt.DateFields == 0:
		o.TypeError("the option dateStyle does not apply to a time without a date")
	}
}

func (f *format) hasStyle() bool {
	return f.dateStyle != datefmt.NoStyle || f.timeStyle != datefmt.NoStyle
}

// lookupCalendar also knows the Islamic calendars that go by sighting the moon, for which an arithmetic one stands in.
func lookupCalendar(name string) (calendar.ID, bool) {
	if name == "islamic" || name == "islamic-rgsa" {
		return calendar.IslamicTabular, true
	}
	return calendar.Lookup(name)
}

func resolveCalendar(r *service.Resolved, option string) calendar.ID {
	name := r.Keyword("ca", option, func(name string) bool {
		_, ok := lookupCalendar(name)
		return ok
	})
	if c, ok := lookupCalendar(name); ok {
		return c
	}
	return datefmt.UsualCalendar(r.Data)
}

func resolveHours(r *service.Resolved, option string, hour12, hasHour12 bool) datefmt.HourCycle {
	usual, halfDay := datefmt.HourCycles(r.Data)
	switch {
	case hour12:
		return halfDay
	case hasHour12:
		return datefmt.H23
	}
	word := r.Keyword("hc", option, func(word string) bool { return slices.Contains(hourCycleWords, word) })
	if i := slices.Index(hourCycleWords, word); i >= 0 {
		return hourCycles[i]
	}
	return usual
}

// describe is resolvedOptions. The fields are the pattern's, which may differ from those that were asked for.
func (f *format) describe(vm *interp.VM) (interp.Value, error) {
	if err := vm.Charge(int64(f.pattern.Size())); err != nil {
		return interp.Value{}, err
	}
	zone, skeleton := f.zone, f.pattern.Skeleton()
	if !zone.HasName() {
		zone = hosttime.NamedZone(vm)
	}
	o := service.NewObject(vm)
	o.String("locale", f.locale)
	o.String("calendar", f.printer.Calendar().String())
	o.String("numberingSystem", f.numberingSystem)
	o.String("timeZone", zone.Name())
	if skeleton.Fields().Has(datefmt.Hour) {
		o.String("hourCycle", hourCycleWords[slices.Index(hourCycles, f.printer.Hours())])
		o.Bool("hour12", f.printer.Hours().IsHalfDay())
	}
	for _, c := range components {
		switch s := skeleton[c.field]; {
		case f.hasStyle() || s.Letter == 0:
		case c.field == datefmt.Fraction:
			o.Int(c.name, int(s.Width))
		default:
			o.String(c.name, c.word(s))
		}
	}
	o.String("dateStyle", styleWord(f.dateStyle))
	o.String("timeStyle", styleWord(f.timeStyle))
	return o.Done()
}
