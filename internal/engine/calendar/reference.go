package calendar

// The days among which a month and day without a year is placed.
const (
	firstReferenceDay     = -25567 // 1 January 1900
	preferredReferenceDay = 1095   // 31 December 1972
	lastReferenceDay      = 24105  // 31 December 2035
)

// ReferenceFuel is the price of ReferenceDay. Only a leap month of China or Korea can take it through all 137 years.
func (c ID) ReferenceFuel() int {
	switch {
	case c.hasISOMonths():
		return c.Fuel()
	case c.isEastAsian():
		return 600
	}
	return 100
}

// ReferenceDay returns the day that stands for a month and day without a year: the last such day from 1900 to 1972, or
// else the first up to 2035. If there is none, constrain shortens the day to the longest that the month can be, and
// turns a leap month into the month that it repeats. The calendar must have the code, and day must be positive.
func (c ID) ReferenceDay(code MonthCode, day int, constrain bool) (days int, ok bool) {
	if longest := c.longestMonth(code); day > longest {
		if !constrain {
			return 0, false
		}
		day = longest
	}
	days, ok = c.findReferenceDay(code, day)
	if !ok && constrain {
		return c.findReferenceDay(MonthCode{Number: code.Number}, day)
	}
	return days, ok
}

func (c ID) longestMonth(code MonthCode) int {
	if calendars[c].fullest == 0 {
		return 30
	}
	y := c.Year(calendars[c].fullest)
	month, _ := y.Month(code)
	return y.DaysInMonth(month)
}

func (c ID) findReferenceDay(code MonthCode, day int) (days int, ok bool) {
	dayIn := func(y *Year) (int, bool) {
		month, exact := y.Month(code)
		return y.MonthStart(month) + day - 1, exact && day <= y.DaysInMonth(month)
	}
	preferred := c.YearAt(preferredReferenceDay)
	for y := preferred; y.Start+y.Days > firstReferenceDay; y = c.Year(y.Number - 1) {
		if days, ok := dayIn(&y); ok && firstReferenceDay <= days && days <= preferredReferenceDay {
			return days, true
		}
	}
	for y := preferred; y.Start <= lastReferenceDay; y = c.Year(y.Number + 1) {
		if days, ok := dayIn(&y); ok && days <= lastReferenceDay {
			return days, true
		}
	}
	return 0, false
}
