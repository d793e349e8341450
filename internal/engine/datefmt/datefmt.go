// Package datefmt writes dates, times and ranges of them as a locale does, from CLDR's data.
//
// A [Skeleton] says which fields are wanted, and how wide. A [Pattern] puts fields in
// order, with the text between them; both use the letters of UTS 35. A [Printer] picks
// the locale's pattern for a skeleton or a style, and fills it in for a [Moment]. Where
// UTS 35 leaves a choice, the package chooses as ICU does, since scripts expect that.
//
// All text comes from the data and none from a script, so every call takes bounded
// time and memory. Fuel is stated for each; it does not depend on what was loaded before.
package datefmt

import (
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/cldr"
)

// The prices of NewPrinter, and of Printer.Match or Printer.Styled.
const (
	FuelPerPrinter = 5 * cldr.FuelPerLookup
	FuelPerMatch   = 220
)

// An HourCycle is the letter that stands for a way to count hours.
type HourCycle byte

// The cycles, named after their last hour.
const (
	H11 HourCycle = 'K'
	H12 HourCycle = 'h'
	H23 HourCycle = 'H'
	H24 HourCycle = 'k'
)

// IsHalfDay reports whether the count starts again at noon.
func (c HourCycle) IsHalfDay() bool { return c == H11 || c == H12 }

// HourCycles returns a locale's usual cycle, and the one that it uses for half a day.
func HourCycles(locale string) (usual, halfDay HourCycle) {
	letters := dates.Table(locale).Get("hourCycles")
	return HourCycle(letters[0]), HourCycle(letters[1])
}

// UsualCalendar returns the calendar that a locale uses unless told otherwise.
func UsualCalendar(locale string) calendar.ID {
	id, _ := calendar.Lookup(dates.Table(locale).Get("calendar"))
	return id
}

// A Printer is a locale with its calendar, digits and hour cycle. It never changes.
type Printer struct {
	*localeData
	hours HourCycle
	// digits is "" for ASCII's.
	digits, decimal, minus string
}

// NewPrinter takes a locale that is available and a numbering system that has ten digits.
func NewPrinter(locale string, c calendar.ID, numberingSystem string, hours HourCycle) Printer {
	p := Printer{
		localeData: loaded.Get(localeKey{locale, c}, loadLocale),
		hours:      hours,
		decimal:    cldr.NumberSymbol(locale, numberingSystem, "decimal"),
		minus:      cldr.NumberSymbol(locale, numberingSystem, "minusSign"),
	}
	if numberingSystem != "latn" {
		p.digits = cldr.Digits(numberingSystem)
	}
	return p
}

// Calendar returns the printer's calendar.
func (p *Printer) Calendar() calendar.ID { return p.calendar }

// Hours returns the printer's hour cycle.
func (p *Printer) Hours() HourCycle { return p.hours }

// A Style is one of a locale's four ready-made lengths, or none.
type Style uint8

// The styles.
const (
	NoStyle Style = iota
	Full
	Long
	Medium
	Short
)

// Styled returns the pattern for a date style, a time style or both.
func (p *Printer) Styled(date, time Style) Pattern {
	var pattern Pattern
	if date != NoStyle {
		pattern = Pattern{p.dateStyles.at(int(date - Full)), p.dateNumerals.at(int(date - Full))}
	}
	if time == NoStyle {
		return pattern
	}
	clock := p.timeStyles.at(int(time - Full))
	if date == NoStyle {
		pattern.text = clock
	} else {
		pattern.text = substitute(p.joiners.at(int(date-Full)), clock, pattern.text)
	}
	if skeleton := pattern.Skeleton(); HourCycle(skeleton[Hour].Letter) != p.hours {
		skeleton[DayPeriod] = Symbol{}
		return p.Match(skeleton)
	}
	return pattern
}
