package datefmt

import (
	"iter"
	"strings"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/cldr"
)

// The script generate/dates.mjs of package cldr writes this section.
var dates = cldr.Section{Name: "dates"}

// A row is values between tabs. Rows are short, so they are searched rather than split and kept.
type row string

// at returns a value, or "" past the end.
func (r row) at(i int) string {
	rest := string(r)
	for ; i > 0; i-- {
		_, rest, _ = strings.Cut(rest, "\t")
	}
	value, _, _ := strings.Cut(rest, "\t")
	return value
}

func rows(text string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for line := range strings.SplitSeq(text, "\n") {
			if line != "" && !yield(row(line)) {
				return
			}
		}
	}
}

// names has a row for each width: abbreviated, wide and narrow, and then the same for a name that stands alone.
type names [6]row

func readNames(text string) (n names) {
	for i := range n {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		n[i] = row(line)
	}
	return n
}

func (n *names) of(s Symbol) row {
	i := min(max(int(s.Width)-3, 0), 2)
	if s.Letter == 'L' || s.Letter == 'c' {
		i += 3
	}
	return n[i]
}

type localeKey struct {
	locale   string
	calendar calendar.ID
}

// localeData is what one locale has for one calendar. Its strings are parts of the section's.
type localeData struct {
	localeKey
	months, leapMonths, weekdays, dayPeriods, eras names
	eraCodes, yearNames                            row
	// periodOfHour has a letter for each hour, 'a' for the first day period. It ends in "n" if noon has its own name.
	periodOfHour string

	dateStyles, dateNumerals, timeStyles row
	// joiners put a time ({0}) with a date ({1}), by the date's style. rangeJoiner does so for a range of times.
	joiners     row
	rangeJoiner string
	// appenders add a field ({1}, named {2}) to a pattern ({0}) that lacks it.
	appenders, fieldNames row
	candidates            []candidate
	intervals             []interval
	rangeFallback         string
}

var (
	loaded cldr.Cache[localeKey, *localeData]
	// Most locales and calendars have the patterns of another, so these are kept by their text.
	loadedCandidates cldr.Cache[candidateText, []candidate]
	loadedIntervals  cldr.Cache[string, []interval]
)

func loadLocale(key localeKey) *localeData {
	table := dates.Table(key.locale)
	// A calendar has only the entries in which it differs from the one that it is like.
	get := func(name string) string {
		for c := key.calendar.String(); c != ""; c = table.Get(c + "/like") {
			if value, ok := table.Lookup(c + "/" + name); ok {
				return value
			}
		}
		return ""
	}
	d := &localeData{
		localeKey:     key,
		months:        readNames(get("months")),
		leapMonths:    readNames(get("leapMonths")),
		weekdays:      readNames(get("weekdays")),
		dayPeriods:    readNames(get("dayPeriods")),
		eras:          readNames(get("eras")),
		eraCodes:      row(get("eraCodes")),
		yearNames:     row(get("yearNames")),
		periodOfHour:  table.Get("periodOfHour"),
		dateStyles:    row(get("dateStyles")),
		dateNumerals:  row(get("dateNumerals")),
		timeStyles:    row(get("timeStyles")),
		joiners:       row(get("joiners")),
		rangeJoiner:   table.Get("rangeJoiner"),
		appenders:     row(get("appenders")),
		fieldNames:    row(table.Get("fieldNames")),
		intervals:     loadedIntervals.Get(get("intervals"), readIntervals),
		rangeFallback: get("rangeFallback"),
	}
	d.candidates = loadedCandidates.Get(candidateText{d.dateStyles, d.timeStyles, get("formats")}, readCandidates)
	return d
}
