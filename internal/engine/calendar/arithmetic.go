package calendar

import "cmp"

// monthNumber counts months from a fixed one, so that adding months takes no walk through the years between.
func (y *Year) monthNumber(month int) int {
	switch c := y.calendar; {
	case c.isEastAsian():
		return lunationAt(y.Start) + month - 1
	case c == Hebrew:
		return hebrewMonthsBefore(y.Number) + month - 1
	default:
		return y.Number*c.monthsInCommonYear() + month - 1
	}
}

// numberedMonth undoes monthNumber.
func (c ID) numberedMonth(n int) (y Year, month int) {
	switch {
	case c.isEastAsian():
		y = c.YearAt(middleOfLunation(n))
	case c == Hebrew:
		y = c.Year(floorDiv(19*n+252, 235))
	default:
		y = c.Year(floorDiv(n, c.monthsInCommonYear()))
	}
	return y, n - y.monthNumber(1) + 1
}

// AddMonths moves a day by years, keeping its month's code, and then by months. A leap month or a day that is not there
// becomes the nearest that is, if constrain allows. It is false if not, and for a result far past any valid date.
func (c ID) AddMonths(days int, years, months int64, constrain bool) (result int, ok bool) {
	y := c.YearAt(days)
	from := y.Date(days)
	code := y.Code(from.Month)
	if years < -MaxYear-int64(y.Number) || years > MaxYear-int64(y.Number) {
		return 0, false
	}
	if years != 0 {
		y = c.Year(y.Number + int(years))
	}
	month, exact := y.Month(code)
	if months != 0 {
		n, most := int64(y.monthNumber(month)), int64(MaxYear*11)
		if months < -most-n || months > most-n {
			return 0, false
		}
		y, month = c.numberedMonth(int(n + months))
	}
	day := min(from.Day, y.DaysInMonth(month))
	return y.MonthStart(month) + day - 1, constrain || exact && day == from.Day
}

// Until returns the most years, then months, then days that lead from one day to another without passing it. The day of
// the month is compared before it is constrained: 31 January to 28 February is 28 days, not a month.
func (c ID) Until(from, to int, withYears bool) (years, months, days int) {
	sign := cmp.Compare(to, from)
	if sign == 0 {
		return 0, 0, 0
	}
	y, last := c.YearAt(from), c.YearAt(to)
	start, end := y.Date(from), last.Date(to)
	month, dayOrder := start.Month, cmp.Compare(start.Day, end.Day)
	if withYears && start.Year != end.Year {
		code := y.Code(start.Month)
		years, y = end.Year-start.Year, last
		month, _ = y.Month(code)
		if cmp.Or(code.compare(last.Code(end.Month)), dayOrder) == sign || cmp.Or(cmp.Compare(month, end.Month), dayOrder) == sign {
			years -= sign
			y = c.Year(start.Year + years)
			month, _ = y.Month(code)
		}
	}
	first := y.monthNumber(month)
	months = last.monthNumber(end.Month) - first
	y, month = last, end.Month
	if dayOrder == sign && months != 0 {
		months -= sign
		y, month = c.numberedMonth(first + months)
	}
	return years, months, to - (y.MonthStart(month) + min(start.Day, y.DaysInMonth(month)) - 1)
}

func (m MonthCode) compare(other MonthCode) int {
	rank := func(code MonthCode) int {
		if code.Leap {
			return 2*code.Number + 1
		}
		return 2 * code.Number
	}
	return cmp.Compare(rank(m), rank(other))
}
