package calendar

const (
	// hebrewEpoch is Monday, 1 Tishri of year 1.
	hebrewEpoch = -2092590
	// adarI is the leap month's ordinal.
	adarI = 6

	// Time is counted in parts, from six in the evening.
	partsPerHour  = 1080
	partsPerDay   = 24 * partsPerHour
	partsPerMonth = 29*partsPerDay + 12*partsPerHour + 793
	firstMolad    = 5*partsPerHour + 204
)

// Nineteen years have 235 months.
func hebrewMonthsBefore(year int) int { return floorDiv(235*year-234, 19) }

func isHebrewLeap(year int) bool { return floorMod(7*year+1, 19) < 7 }

// hebrewYearStart is the day of Tishri's mean new moon, the molad, unless a rule postpones it.
func hebrewYearStart(year int) int {
	const monday, tuesday, wednesday, friday, sunday = 0, 1, 2, 4, 6
	molad := firstMolad + int64(hebrewMonthsBefore(year))*partsPerMonth
	day, time := int(floorDiv(molad, partsPerDay)), floorMod(molad, partsPerDay)
	switch weekday := floorMod(day, 7); {
	case time >= 18*partsPerHour,
		// These two keep a year from having 356 days, and the one before from having 382.
		weekday == tuesday && time >= 9*partsPerHour+204 && !isHebrewLeap(year),
		weekday == monday && time >= 15*partsPerHour+589 && isHebrewLeap(year-1):
		day++
	}
	if weekday := floorMod(day, 7); weekday == sunday || weekday == wednesday || weekday == friday {
		day++
	}
	return hebrewEpoch + day
}

func (y *Year) layOutHebrew() {
	const heshvan, kislev = 1 << 1, 1 << 2
	y.Start, y.Leap = hebrewYearStart(y.Number), isHebrewLeap(y.Number)
	long := uint32(0b10101)
	switch (hebrewYearStart(y.Number+1) - y.Start) % 10 {
	case 3: // 353 or 383 days
		long &^= kislev
	case 5: // 355 or 385
		long |= heshvan
	}
	y.addLunarMonths(adarI-1, long)
	if y.Leap {
		y.leapMonth = adarI
		y.addMonths(1, 30)
	}
	y.addLunarMonths(7, 0b0101010)
}
