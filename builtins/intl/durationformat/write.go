package durationformat

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/djs-go/djs/builtins/intl/listformat"
	"github.com/djs-go/djs/builtins/intl/numberformat"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerDuration = 200 + listformat.FuelToPrepare
	fuelPerUnit     = 220
)

// amounts returns the size of each unit that is not a fraction, with the fractions that follow it.
func (s *settings) amounts(d chrono.Duration) (amounts []decimal.Decimal) {
	for unit := 0; unit < unitCount && s.units[unit].style != fraction; unit++ {
		if !s.takesFraction(unit) && d[unit] == 0 {
			amounts = append(amounts, decimal.Decimal{})
			continue
		}
		sum, places := exact(d[unit]), 0
		for next := unit + 1; s.takesFraction(next - 1); next++ {
			sum.Add(sum.Mul(sum, big.NewInt(1000)), exact(d[next]))
			places += 3
		}
		amounts = append(amounts, decimal.Integer(sum.String()).Scale(-places))
	}
	return amounts
}

func exact(f float64) *big.Int {
	n, _ := big.NewFloat(math.Abs(f)).Int(nil)
	return n
}

func (s *settings) takesFraction(unit int) bool {
	return unit+1 < unitCount && s.units[unit+1].style == fraction
}

func (s *settings) numberOptions(unit int) numformat.Options {
	o := numformat.Options{Locale: s.locale, System: s.system, Rounding: decimal.Fractions(0, 9)}
	if o.Rounding.Mode = "trunc"; s.takesFraction(unit) && s.fractionDigits != usualLimit {
		o.Rounding.MinFraction, o.Rounding.MaxFraction = s.fractionDigits, s.fractionDigits
	}
	switch style := s.units[unit].style; style {
	case twoDigit:
		o.Rounding.MinInteger = 2
		fallthrough
	case numeric:
		o.Grouping = numformat.NoGrouping
	default:
		o.Style, o.Unit, o.UnitDisplay = "unit", singular(unit), style
	}
	return o
}

func singular(unit int) string { return strings.TrimSuffix(unitNames[unit], "s") }

func (s *settings) write(vm *interp.VM, d chrono.Duration, asParts bool) (parts.List, error) {
	if err := vm.Charge(fuelPerDuration); err != nil {
		return nil, err
	}
	amounts := s.amounts(d)
	wanted := func(unit int) bool { return !amounts[unit].IsZero() || s.units[unit].display == always }
	var items []parts.List
	inClock := false
	for unit, amount := range amounts {
		// A clock keeps its minutes between hours and seconds.
		if !wanted(unit) && !(unit == minutes && inClock && wanted(seconds)) {
			continue
		}
		amount.Negative = items == nil && slices.ContainsFunc(d[:], func(f float64) bool { return f < 0 })
		vm.Accrue(fuelPerUnit)
		text := numformat.Text{KeepParts: asParts}
		f, err := numberformat.New(vm, s.numberOptions(unit))
		if err == nil {
			err = numberformat.Write(vm, f, &text, amount)
		}
		if err != nil {
			return nil, err
		}
		if inClock {
			items[len(items)-1].Add(parts.Literal, s.separator)
		} else {
			items = append(items, nil)
		}
		items[len(items)-1].Append(text.Parts().WithUnit(singular(unit))...)
		inClock = isClock(s.units[unit].style)
	}
	return s.join(items)
}

func (s *settings) join(items []parts.List) (list parts.List, err error) {
	if items == nil {
		return nil, nil
	}
	style := s.style
	if style == digital {
		style = "short"
	}
	patterns := listformat.NewPatterns(s.locale, "unit", style)
	err = patterns.Walk(int64(len(items)), items[len(items)-1].String(), func(text string) error {
		list.Add(parts.Literal, text)
		return nil
	}, func(i int64) error {
		list.Append(items[i]...)
		return nil
	})
	return list, err
}
