package calendar

// civilEpoch is Friday, 16 July 622 in the Julian calendar. The tabular calendar starts a day earlier.
const civilEpoch = -492148

// Eleven years in 30 have a leap day.
func islamicYearStart(epoch, year int) int { return epoch + 354*(year-1) + floorDiv(11*year+3, 30) }

func (y *Year) layOutIslamic(epoch int) {
	const oddMonths = 0b0101_0101_0101
	y.Start = islamicYearStart(epoch, y.Number)
	y.Leap = islamicYearStart(epoch, y.Number+1)-y.Start > 354
	y.addLunarMonths(12, oddMonths|uint32(y.leapDays())<<11)
}

// Outside its table Umm al-Qura is the civil calendar, which meets it at both ends.
func (y *Year) layOutUmmAlQura() {
	i := y.Number - firstUmmAlQuraYear
	if i < 0 || i >= len(ummAlQuraYears) {
		y.layOutIslamic(civilEpoch)
		return
	}
	entry := ummAlQuraYears[i]
	y.Start = islamicYearStart(civilEpoch, y.Number) + int(entry>>startShift) - ummAlQuraBias
	y.addLunarMonths(12, entry)
	y.Leap = y.Days > 354
}
