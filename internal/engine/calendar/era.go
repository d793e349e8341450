package calendar

import "math"

type era struct {
	code, alias string
	// start is the first day.
	start int
	// yearOne is the arithmetic year of the era's year 1.
	yearOne int
	// backward is whether later years have lower numbers.
	backward bool
}

const always = math.MinInt32

// eras lists each calendar's eras, latest first.
var eras = [Count][]era{
	Gregory: {{"ce", "ad", gregorianEpoch, 1, false}, {"bce", "bc", always, 0, true}},
	Japanese: {
		{code: "reiwa", start: 18017, yearOne: 2019},   // 1 May
		{code: "heisei", start: 6947, yearOne: 1989},   // 8 January
		{code: "showa", start: -15713, yearOne: 1926},  // 25 December
		{code: "taisho", start: -20974, yearOne: 1912}, // 30 July
		// Japan took up Gregorian months on 1 January 1873, in Meiji 6.
		{code: "meiji", start: -35428, yearOne: 1868},
		{"ce", "ad", gregorianEpoch, 1, false}, {"bce", "bc", always, 0, true},
	},
	Buddhist:          {{code: "be", start: always, yearOne: 1}},
	ROC:               {{code: "roc", start: -21185, yearOne: 1}, {code: "broc", start: always, backward: true}},
	Coptic:            {{code: "am", start: always, yearOne: 1}},
	Ethiopic:          {{code: "am", start: ethiopicEpoch, yearOne: 1}, {code: "aa", start: always, yearOne: 1 - ameteAlemYears}},
	EthiopicAmeteAlem: {{code: "aa", start: always, yearOne: 1}},
	Hebrew:            {{code: "am", start: always, yearOne: 1}},
	Indian:            {{code: "shaka", start: always, yearOne: 1}},
	IslamicCivil:      {{code: "ah", start: civilEpoch, yearOne: 1}, {code: "bh", start: always, backward: true}},
	IslamicTabular:    {{code: "ah", start: civilEpoch - 1, yearOne: 1}, {code: "bh", start: always, backward: true}},
	IslamicUmmAlQura:  {{code: "ah", start: civilEpoch, yearOne: 1}, {code: "bh", start: always, backward: true}},
	Persian:           {{code: "ap", start: always, yearOne: 1}},
}

// HasEras is false for ISO, Chinese and Dangi.
func (c ID) HasEras() bool { return len(eras[c]) > 0 }

// ErasStartMidYear reports whether two days of one year can be in different eras.
func (c ID) ErasStartMidYear() bool { return c == Japanese }

// Era returns the code of a day's era and its year in that era, or "" and 0 in a calendar without eras.
func (c ID) Era(days int) (code string, eraYear int) {
	for _, e := range eras[c] {
		if days < e.start {
			continue
		}
		elapsed := c.Date(days).Year - e.yearOne
		if e.backward {
			elapsed = -elapsed
		}
		return e.code, elapsed + 1
	}
	return "", 0
}

// YearOfEra returns the arithmetic year of a year of an era, even one past the era's ends. It is false for an unknown era.
func (c ID) YearOfEra(code string, eraYear int) (year int, ok bool) {
	for _, e := range eras[c] {
		if code != e.code && (code != e.alias || code == "") {
			continue
		}
		if e.backward {
			return e.yearOne - (eraYear - 1), true
		}
		return e.yearOne + (eraYear - 1), true
	}
	return 0, false
}
