package locale

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/engine/datetime"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// DateParts says what a method prints unless its options choose.
type DateParts uint8

// The parts of toLocaleDateString, toLocaleTimeString and toLocaleString.
const (
	DateOnly DateParts = 1 << iota
	TimeOnly
	DateAndTime = DateOnly | TimeOnly
)

// The widths of a field.
const (
	numeric  = "numeric"
	twoDigit = "2-digit"
	narrow   = "narrow"
	short    = "short"
	long     = "long"
)

const fuelPerDate = 200

// A dateFormat has the width of each field, or "" for one that is left out.
type dateFormat struct {
	weekday, year, month, day      string
	hour, minute, second, zoneName string
	fractionDigits                 int
	hourCycle                      string
	zone                           tz.Zone
}

// Date is a Date's toLocale…String for the time value t, which must not be NaN.
func Date(vm *interp.VM, t float64, zone tz.Zone, usual DateParts, locales, options interp.Value) (interp.Value, error) {
	o := Read(vm, locales, options)
	f := readDateFormat(&o, zone, usual)
	if o.err != nil {
		return interp.Value{}, o.err
	}
	if err := vm.Charge(fuelPerDate); err != nil {
		return interp.Value{}, err
	}
	fields := datetime.Split(datetime.LocalTime(t, f.zone))
	date, clock := f.date(fields), f.clock(fields)
	switch {
	case date == "" || clock == "":
		return vm.NewString(date + clock)
	case f.month == long:
		return vm.NewString(date + " at " + clock)
	case f.year+f.month+f.day+f.zoneName == "" && (f.minute != "" || !strings.HasPrefix(f.hourCycle, "h2")):
		return vm.NewString(date + " " + clock)
	}
	return vm.NewString(date + ", " + clock)
}

func readDateFormat(o *Options, zone tz.Zone, usual DateParts) dateFormat {
	o.Choice("calendar", "gregory")
	o.Choice("numberingSystem", "latn")
	o.Refuse("era", "dayPeriod")
	f := dateFormat{
		hourCycle:      o.Choice("hourCycle", "h11", "h12", "h23", "h24"),
		zone:           readZone(o, zone),
		weekday:        o.Choice("weekday", narrow, short, long),
		year:           o.Choice("year", numeric, twoDigit),
		month:          o.Choice("month", numeric, twoDigit, narrow, short, long),
		day:            o.Choice("day", numeric, twoDigit),
		hour:           o.Choice("hour", numeric, twoDigit),
		minute:         o.Choice("minute", numeric, twoDigit),
		second:         o.Choice("second", numeric, twoDigit),
		fractionDigits: max(0, o.Int("fractionalSecondDigits", 1, 3)),
		zoneName:       o.Choice("timeZoneName", short, long),
	}
	if hour12, given := o.Bool("hour12"); hour12 {
		f.hourCycle = "h12"
	} else if given {
		f.hourCycle = "h23"
	}
	if !f.readStyles(o, usual) {
		f.addUsualFields(usual)
	}
	f.check(o)
	return f
}

func readZone(o *Options, host tz.Zone) tz.Zone {
	name, given := o.Word("timeZone")
	switch {
	case slices.Contains([]string{"UTC", "ETC/UTC", "GMT"}, strings.ToUpper(name)):
		return tz.UTC
	case given && !strings.EqualFold(name, host.Name()):
		o.Unsupported("the time zone "+strconv.Quote(name), "UTC")
	}
	return host
}

func (f *dateFormat) hasDate() bool { return f.weekday+f.year+f.month+f.day != "" }
func (f *dateFormat) hasTime() bool { return f.hour+f.minute+f.second != "" || f.fractionDigits > 0 }

func (f *dateFormat) addUsualFields(usual DateParts) {
	if usual&DateOnly != 0 && f.hasDate() || usual&TimeOnly != 0 && f.hasTime() {
		return
	}
	if usual&DateOnly != 0 {
		f.year, f.month, f.day = numeric, numeric, numeric
	}
	if usual&TimeOnly != 0 {
		f.hour, f.minute, f.second = numeric, numeric, numeric
	}
}

// readStyles turns dateStyle and timeStyle into fields, and reports whether either is given.
func (f *dateFormat) readStyles(o *Options, usual DateParts) bool {
	const full, medium = "full", "medium"
	dateStyle, timeStyle := o.Choice("dateStyle", full, long, medium, short), o.Choice("timeStyle", full, long, medium, short)
	switch {
	case dateStyle+timeStyle == "":
		return false
	case f.hasDate() || f.hasTime() || f.zoneName != "":
		o.fail(interp.TypeErrorPrototype, "dateStyle and timeStyle cannot be combined with options for single fields")
	case dateStyle != "" && usual == TimeOnly, timeStyle != "" && usual == DateOnly:
		o.fail(interp.TypeErrorPrototype, "this method cannot print that style; use toLocaleString")
	}
	switch dateStyle {
	case full:
		f.weekday, f.year, f.month, f.day = long, numeric, long, numeric
	case long:
		f.year, f.month, f.day = numeric, long, numeric
	case medium:
		f.year, f.month, f.day = numeric, short, numeric
	case short:
		f.year, f.month, f.day = twoDigit, numeric, numeric
	}
	switch timeStyle {
	case full:
		f.hour, f.minute, f.second, f.zoneName = numeric, numeric, numeric, long
	case long:
		f.hour, f.minute, f.second, f.zoneName = numeric, numeric, numeric, short
	case medium:
		f.hour, f.minute, f.second = numeric, numeric, numeric
	case short:
		f.hour, f.minute = numeric, numeric
	}
	return true
}

// check refuses the sets of fields that en-US has no pattern for.
func (f *dateFormat) check(o *Options) {
	switch {
	case f.year != "" && f.day != "" && f.month == "":
		o.Unsupported("a year and a day without a month")
	case f.weekday != "" && f.year+f.month != "" && f.day == "":
		o.Unsupported("a weekday and a month or a year without a day")
	case f.hour == "" && f.hasTime() && (f.minute == "" || f.second == "" || f.hasDate() || f.zoneName != ""):
		o.Unsupported("a time without an hour")
	case f.second != "" && f.minute == "", f.fractionDigits > 0 && f.second == "":
		o.Unsupported("a time with a gap between its fields")
	case f.zoneName != "" && f.zone != tz.UTC:
		o.Unsupported("the name of a time zone other than UTC")
	}
}

func digits(n int, width string) string {
	switch width {
	case "":
		return ""
	case twoDigit:
		return fmt.Sprintf("%02d", n%100)
	}
	return strconv.Itoa(n)
}

func abbreviate(name, width string) string {
	switch width {
	case "":
		return ""
	case narrow:
		return name[:1]
	case short:
		return name[:3]
	}
	return name
}

// join joins the words that are not empty.
func join(separator string, words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), separator)
}

func (f *dateFormat) date(t datetime.Fields) string {
	weekday := abbreviate(time.Weekday(t.Weekday).String(), f.weekday)
	year, day := digits(max(t.Year, 1-t.Year), f.year), digits(t.Day, f.day)
	switch f.month {
	case "":
		return join(" ", year, day, weekday)
	case numeric, twoDigit:
		return join(", ", weekday, join("/", digits(t.Month+1, f.month), day, year))
	}
	month := abbreviate(time.Month(t.Month+1).String(), f.month)
	if day == "" {
		return join(" ", month, year)
	}
	return join(", ", weekday, month+" "+day, year)
}

func (f *dateFormat) clock(t datetime.Fields) string {
	var hour, period, zone string
	switch {
	case f.hour == "":
	case f.hourCycle == "h23":
		hour = digits(t.Hour, twoDigit)
	case f.hourCycle == "h24":
		hour = digits((t.Hour+23)%24+1, twoDigit)
	default:
		if hour = digits((t.Hour+11)%12+1, f.hour); f.hourCycle == "h11" {
			hour = digits(t.Hour%12, f.hour)
		}
		period = [...]string{"AM", "PM"}[t.Hour/12]
	}
	text := hour
	if f.minute != "" {
		text = join(":", text, digits(t.Minute, twoDigit))
	}
	if f.second != "" {
		text += ":" + digits(t.Second, twoDigit)
	}
	if f.fractionDigits > 0 {
		text += fmt.Sprintf(".%03d", t.Millisecond)[:1+f.fractionDigits]
	}
	switch f.zoneName {
	case short:
		zone = "UTC"
	case long:
		zone = "Coordinated Universal Time"
	}
	return join(" ", text, period, zone)
}
