package calendar

// In China and Korea a month starts on the local day of a new moon. The sun's year is cut at twelve major terms, and a
// month takes its number from the term that falls in it; a month with none is a leap month. Outside the tables, moons
// and terms are evenly spaced, and the sun keeps to the Gregorian year, so that the calendar never drifts from ISO.
//
// Instants are milliseconds from 1970.
const (
	meanLunation = 2_551_442_877
	meanTerm     = 146097 * msPerDay / 400 / 12
	// firstMoon is 6 January 2000 at 18:14, and firstSolstice is 22 December 1999 at 7:44.
	firstMoon     = 947_182_440_000
	firstSolstice = 945_848_640_000

	chinaOffset = 8 * msPerDay / 24
	koreaOffset = 9 * msPerDay / 24
)

func (y *Year) layOutEastAsian(published *[len(chineseYears)]uint32, offset int64) {
	switch i := y.Number - firstEastAsianYear; {
	case i < 0:
		// Korea then followed Beijing's calendar.
		y.layOutByMeanMotion(chinaOffset)
	case i < len(published):
		y.layOutPublished(published[i])
	case i == len(published):
		// The mean moon is a day off the true one here, and the year must start where the table ends.
		last := y.calendar.Year(y.Number - 1)
		y.layOutByMeanMotion(offset)
		y.moveStart(last.Start + last.Days)
	default:
		y.layOutByMeanMotion(offset)
	}
	y.Leap = y.leapMonth != 0
}

func (y *Year) layOutPublished(entry uint32) {
	y.Start, y.leapMonth = firstOfJanuary(y.Number)+int(entry>>startShift), uint8(entry>>leapShift&15)
	y.addLunarMonths(12+min(1, int(y.leapMonth)), entry)
}

func (y *Year) layOutByMeanMotion(offset int64) {
	dayOf := func(instant int64) int { return int(floorDiv(instant+offset, msPerDay)) }
	// The solstice is in month 11, so month 1 has the second term after it.
	term := firstSolstice + (12*int64(y.Number-2000)+2)*meanTerm
	endOfTermDay := int64(dayOf(term)+1)*msPerDay - offset - 1
	moon := firstMoon + floorDiv(endOfTermDay-firstMoon, meanLunation)*meanLunation
	y.Start = dayOf(moon)
	for terms := 0; ; {
		moon += meanLunation
		end := dayOf(moon)
		switch {
		case dayOf(term) >= end:
			y.leapMonth = uint8(y.Months + 1)
		case terms == 12:
			return
		default:
			terms++
			term += meanTerm
		}
		y.addMonths(1, end-y.Start-y.Days)
	}
}

// moveStart changes the first month's length, and no other day.
func (y *Year) moveStart(start int) {
	gain := y.Start - start
	y.Start, y.Days = start, y.Days+gain
	for month := 1; month <= y.Months; month++ {
		y.through[month] += uint16(gain)
	}
}

// lunationAt numbers the month that starts on a day. A true new moon is never two days from the mean one.
func lunationAt(day int) int {
	return int(floorDiv(int64(day)*msPerDay-firstMoon+meanLunation/2, meanLunation))
}

func middleOfLunation(n int) int {
	return int(floorDiv(firstMoon+int64(n)*meanLunation+meanLunation/2, msPerDay))
}
