package calendar

// The first day of year 1.
const (
	gregorianEpoch = -719162
	copticEpoch    = -615558
	ethiopicEpoch  = -716367
	ameteAlemEpoch = ethiopicEpoch - ameteAlemYears/4*1461
	persianEpoch   = -492268

	// ameteAlemYears is how far the Ethiopian era of the world is ahead of the era of the incarnation.
	ameteAlemYears = 5500
)

func (c ID) yearsAheadOfISO() int { return calendars[c].in1970 - 1970 }

func isGregorianLeap(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

func firstOfJanuary(year int) int {
	past := year - 1
	return gregorianEpoch + 365*past + floorDiv(past, 4) - floorDiv(past, 100) + floorDiv(past, 400)
}

func (y *Year) layOutGregorian(isoYear int) {
	y.Start, y.Months, y.Leap = firstOfJanuary(isoYear), 12, isGregorianLeap(isoYear)
	if y.Leap {
		y.through = [...]uint16{0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366, 0}
	} else {
		y.through = [...]uint16{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365, 0}
	}
	y.Days = int(y.through[12])
}

func (y *Year) leapDays() int {
	if y.Leap {
		return 1
	}
	return 0
}

func (y *Year) layOutCoptic(epoch int) {
	y.Start, y.Leap = epoch+365*(y.Number-1)+floorDiv(y.Number, 4), floorMod(y.Number, 4) == 3
	y.addMonths(12, 30)
	y.addMonths(1, 5+y.leapDays())
}

// The Indian national year starts on the 81st day of the Gregorian year 78 ahead of it, and shares its leap day.
func (y *Year) layOutIndian() {
	y.Start, y.Leap = firstOfJanuary(y.Number+78)+80, isGregorianLeap(y.Number+78)
	y.addMonths(1, 30+y.leapDays())
	y.addMonths(5, 31)
	y.addMonths(6, 30)
}

// Eight leap years in 33 give every new year that Iran has published, 1206 to 1498.
func (y *Year) layOutPersian() {
	leapDaysBefore := func(year int) int { return floorDiv(8*year+21, 33) }
	y.Start = persianEpoch + 365*(y.Number-1) + leapDaysBefore(y.Number)
	y.Leap = leapDaysBefore(y.Number+1) > leapDaysBefore(y.Number)
	y.addMonths(6, 31)
	y.addMonths(5, 30)
	y.addMonths(1, 29+y.leapDays())
}
