package calendar

// A MonthCode names a month. A leap month has the Number of the month before it.
type MonthCode struct {
	Number int
	Leap   bool
}

// String returns the code as Temporal writes it, such as "M05L". The Number must be below 100.
func (m MonthCode) String() string {
	text := [...]byte{'M', '0' + byte(m.Number/10), '0' + byte(m.Number%10), 'L'}
	if m.Leap {
		return string(text[:])
	}
	return string(text[:3])
}

// HasMonthCode reports whether the calendar's rules allow a month in some year.
func (c ID) HasMonthCode(code MonthCode) bool {
	if code.Number < 1 || code.Number > c.monthsInCommonYear() {
		return false
	}
	return !code.Leap || c.isEastAsian() || c == Hebrew && code.Number == adarI-1
}

// A Year is the layout of one year of one calendar.
type Year struct {
	Number int
	// Start is the first day.
	Start        int
	Months, Days int
	// Leap is whether the year has an extra day or, in a calendar with leap months, an extra month.
	Leap bool

	calendar ID
	// leapMonth is an ordinal, or 0.
	leapMonth uint8
	// through counts the days of the first n months.
	through [14]uint16
}

// Year lays out a year.
func (c ID) Year(number int) Year {
	y := Year{Number: number, calendar: c}
	switch c {
	case Chinese:
		y.layOutEastAsian(&chineseYears, chinaOffset)
	case Dangi:
		y.layOutEastAsian(&koreanYears, koreaOffset)
	case Coptic:
		y.layOutCoptic(copticEpoch)
	case Ethiopic:
		y.layOutCoptic(ethiopicEpoch)
	case EthiopicAmeteAlem:
		y.layOutCoptic(ameteAlemEpoch)
	case Hebrew:
		y.layOutHebrew()
	case Indian:
		y.layOutIndian()
	case IslamicCivil:
		y.layOutIslamic(civilEpoch)
	case IslamicTabular:
		y.layOutIslamic(civilEpoch - 1)
	case IslamicUmmAlQura:
		y.layOutUmmAlQura()
	case Persian:
		y.layOutPersian()
	default:
		y.layOutGregorian(number - c.yearsAheadOfISO())
	}
	return y
}

// addMonths appends count months of one length.
func (y *Year) addMonths(count, days int) {
	for range count {
		y.Months++
		y.Days += days
		y.through[y.Months] = uint16(y.Days)
	}
}

// addLunarMonths appends months of 29 days, or of 30 where long has a bit set.
func (y *Year) addLunarMonths(count int, long uint32) {
	for i := range count {
		y.addMonths(1, 29+int(long>>i&1))
	}
}

// DaysInMonth returns the length of the month with an ordinal.
func (y *Year) DaysInMonth(month int) int { return int(y.through[month] - y.through[month-1]) }

// MonthStart returns the first day of the month with an ordinal.
func (y *Year) MonthStart(month int) int { return y.Start + int(y.through[month-1]) }

// Date returns the date of a day that is in the year.
func (y *Year) Date(days int) Date {
	month := (days-y.Start)/31 + 1
	for days-y.Start >= int(y.through[month]) {
		month++
	}
	return Date{y.Number, month, days - y.MonthStart(month) + 1}
}

// Code returns the code of the month with an ordinal.
func (y *Year) Code(month int) MonthCode {
	if leap := int(y.leapMonth); leap != 0 && month >= leap {
		return MonthCode{month - 1, month == leap}
	}
	return MonthCode{Number: month}
}

// Month returns the ordinal of a code that the calendar has. If this year lacks
// that leap month, exact is false and the ordinal is that of its stand-in: Adar
// for Adar I, and otherwise the month that it would have repeated.
func (y *Year) Month(code MonthCode) (ordinal int, exact bool) {
	leap := int(y.leapMonth)
	switch {
	case code.Leap && leap == code.Number+1:
		return leap, true
	case code.Leap && y.calendar == Hebrew:
		return adarI, false
	case leap != 0 && code.Number >= leap:
		return code.Number + 1, !code.Leap
	}
	return code.Number, !code.Leap
}
