package datetimeformat

import (
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/datefmt"
	"github.com/djs-go/djs/interp"
)

// A usage says which fields to show. If the options name none that is required, the defaults are added.
type usage struct{ required, defaults datefmt.Fields }

const (
	era       = datefmt.Fields(1 << datefmt.Era)
	yearMonth = datefmt.Fields(1<<datefmt.Year | 1<<datefmt.Month)
	monthDay  = datefmt.Fields(1<<datefmt.Month | 1<<datefmt.Day)
	usualDate = yearMonth | monthDay
	usualTime = datefmt.Fields(1<<datefmt.Hour | 1<<datefmt.Minute | 1<<datefmt.Second)
	anyDate   = datefmt.DateFields &^ era
	anyField  = anyDate | datefmt.TimeFields
)

var (
	forConstructor = usage{anyField, usualDate}
	forDate        = usage{anyDate, usualDate}
	forTime        = usage{datefmt.TimeFields, usualTime}
	forDateAndTime = usage{anyField, usualDate | usualTime}

	forKind = [chrono.Kinds]usage{
		chrono.Instant:        {anyField, usualDate | usualTime},
		chrono.ZonedDateTime:  {anyField, usualDate | usualTime | 1<<datefmt.Zone},
		chrono.PlainDateTime:  {anyField, usualDate | usualTime},
		chrono.PlainDate:      {anyDate, usualDate},
		chrono.PlainYearMonth: {yearMonth, yearMonth},
		chrono.PlainMonthDay:  {monthDay, monthDay},
		chrono.PlainTime:      {datefmt.TimeFields, usualTime},
	}
)

// patternForDate is for a value that has every field.
func (f *format) patternForDate(vm *interp.VM, use usage) (datefmt.Pattern, error) {
	if !f.hasStyle() {
		return f.match(vm, f.asked, use)
	}
	if err := vm.Charge(datefmt.FuelPerMatch); err != nil {
		return datefmt.Pattern{}, err
	}
	return f.printer.Styled(f.dateStyle, f.timeStyle), nil
}

// patternForKind leaves out the fields that a kind of Temporal value does not have.
func (f *format) patternForKind(vm *interp.VM, k chrono.Kind) (datefmt.Pattern, error) {
	use := forKind[k]
	if k.IsExact() {
		return f.patternForDate(vm, use)
	}
	has, skeleton := use.required, f.asked
	if has.Has(datefmt.Year) {
		has |= era
	}
	if f.hasStyle() {
		pattern, err := f.patternForDate(vm, use)
		if skeleton = pattern.Skeleton(); err != nil || skeleton.Fields()&^has == 0 {
			return pattern, err
		}
	}
	if fields := skeleton.Fields(); fields&anyField != 0 && fields&use.required == 0 {
		return datefmt.Pattern{}, vm.TypeError("a Temporal." + k.String() + " has none of the fields that the options ask for")
	}
	return f.match(vm, skeleton.Only(has), use)
}

func (f *format) match(vm *interp.VM, skeleton datefmt.Skeleton, use usage) (datefmt.Pattern, error) {
	if err := vm.Charge(datefmt.FuelPerMatch); err != nil {
		return datefmt.Pattern{}, err
	}
	if skeleton.Fields()&use.required == 0 {
		for i := range components {
			if c := &components[i]; use.defaults.Has(c.field) && skeleton[c.field].Letter == 0 {
				skeleton[c.field] = datefmt.Symbol{Letter: c.letters[0], Width: 1}
			}
		}
	}
	return f.printer.Match(skeleton), nil
}
