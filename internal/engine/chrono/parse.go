package chrono

import (
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/tz"
)

// A shape is what a text has before its annotations.
type shape uint8

const (
	malformed shape = iota
	dateOnly
	dateAndTime
	timeOnly
	yearMonthOnly
	monthDayOnly
)

// A Text is what a string in the format of RFC 9557 says.
type Text struct {
	shape     shape
	wall      Span
	offset    Offset
	hasOffset bool
	isUTC     bool // it has a Z
	// zoneName and calendarName are empty if they are not given.
	zoneName, calendarName string

	zone     tz.Zone
	calendar calendar.ID
}

// scan reads any of the formats, and looks up no name.
func scan(text string) (t Text) {
	head, _, _ := strings.Cut(text, "[")
	t.shape = t.scanHead(head)
	isPartial := t.shape == yearMonthOnly || t.shape == monthDayOnly
	if !t.scanAnnotations(text[len(head):]) || isPartial && t.calendarName != "" && !strings.EqualFold(t.calendarName, "iso8601") {
		t.shape = malformed
	}
	return t
}

// scanHead takes a text for a time only if it can be nothing else: 1214 is in December.
func (t *Text) scanHead(head string) shape {
	s := scanner{rest: head}
	if t.wall = s.date(); s.finished() {
		return dateOnly
	}
	if !s.bad && s.skip("Tt ") {
		t.wall = t.wall.Add(s.timeOfDay())
		if t.isUTC = s.skip("Zz"); !t.isUTC {
			t.offset, t.hasOffset = s.offset()
		}
		if s.finished() {
			return dateAndTime
		}
		return malformed
	}

	s = scanner{rest: head}
	if year, month, _ := s.yearMonth(); s.finished() {
		t.wall = (&scanner{rest: "01"}).dayIn(year, month)
		return yearMonthOnly
	}

	const leapYear = 1972
	s = scanner{rest: strings.TrimPrefix(head, "--")}
	month := s.number(2, 1, 12)
	s.skip("-")
	if t.wall = s.dayIn(leapYear, month); s.finished() {
		return monthDayOnly
	}

	s = scanner{rest: head}
	s.skip("Tt")
	t.wall = s.timeOfDay()
	if t.offset, t.hasOffset = s.offset(); s.finished() {
		return timeOnly
	}
	return malformed
}

func (t *Text) scanAnnotations(rest string) bool {
	calendarIsCritical := false
	for first := true; rest != ""; first = false {
		inside, after, closed := strings.Cut(rest[1:], "]")
		if rest[0] != '[' || !closed {
			return false
		}
		inside, critical := strings.CutPrefix(inside, "!")
		switch key, value, isPair := strings.Cut(inside, "="); {
		case first && !isPair && isZoneIdentifier(inside):
			t.zoneName = inside
		case !isPair || !isWord(key, lowerCase, "_", lowerCase|digits, "_-") || !allParts(value, "-", isAlphanumeric):
			return false
		case key == "u-ca" && t.calendarName == "":
			t.calendarName, calendarIsCritical = value, critical
		case critical || key == "u-ca" && calendarIsCritical:
			return false
		}
		rest = after
	}
	return true
}

// A charset is a set of ranges of ASCII.
type charset uint8

const (
	lowerCase charset = 1 << iota
	upperCase
	digits
	letters = lowerCase | upperCase
)

func (set charset) has(c byte, others string) bool {
	return set&lowerCase != 0 && c-'a' < 26 || set&upperCase != 0 && c-'A' < 26 || set&digits != 0 && c-'0' < 10 || strings.IndexByte(others, c) >= 0
}

// isWord checks the first character of a text against one set and some others, and the rest against a second.
func isWord(text string, first charset, firstOthers string, rest charset, restOthers string) bool {
	for i := 1; i < len(text); i++ {
		if !rest.has(text[i], restOthers) {
			return false
		}
	}
	return text != "" && first.has(text[0], firstOthers)
}

func isAlphanumeric(text string) bool { return isWord(text, letters|digits, "", letters|digits, "") }

func allParts(text, separator string, ok func(string) bool) bool {
	for part := range strings.SplitSeq(text, separator) {
		if !ok(part) {
			return false
		}
	}
	return true
}

func isZoneIdentifier(text string) bool {
	s := scanner{rest: text}
	if offset, found := s.offset(); found {
		return s.finished() && offset.rough
	}
	return allParts(text, "/", func(part string) bool { return isWord(part, letters, "._", letters|digits, "._+-") })
}

// Quote returns the start of a script's text in quotes, for a message.
func Quote(text string) string {
	const shown = 60
	if len(text) > shown {
		text = strings.ToValidUTF8(text[:shown], "") + "..."
	}
	return strconv.Quote(text)
}

func (c *Calculator) failToRead(text, class, example string) {
	const fuelToQuote = 60
	c.Fuel += fuelToQuote
	c.Fail(Quote(text) + " is not a valid " + class + ", such as " + example)
}

func (t *Text) fits(kind Kind) bool {
	hasDate := t.shape == dateOnly || t.shape == dateAndTime
	switch kind {
	case Instant:
		return t.shape == dateAndTime && (t.isUTC || t.hasOffset)
	case ZonedDateTime:
		return hasDate && t.zoneName != ""
	case PlainTime:
		return !t.isUTC && (t.shape == dateAndTime || t.shape == timeOnly)
	}
	return !t.isUTC && (hasDate || kind == PlainYearMonth && t.shape == yearMonthOnly || kind == PlainMonthDay && t.shape == monthDayOnly)
}

var examples = [Kinds]string{"2020-01-31T12:30Z", "12:30:00", "2020-01-31T12:30[Europe/Paris]", "2020-01-31T12:30", "2020-01-31", "2020-01", "01-31"}

// Parse reads a text for a kind, with the names in it that the kind needs.
func (c *Calculator) Parse(kind Kind, text string) Text {
	t := scan(text)
	if !t.fits(kind) {
		if t.shape != malformed && t.isUTC && !kind.IsExact() {
			c.Fail(Quote(text) + " is an exact time, not a " + kind.String() + ": read it as an Instant, and convert that in a time zone")
		}
		c.failToRead(text, kind.String(), examples[kind])
		return Text{}
	}
	if kind == ZonedDateTime {
		t.zone = c.ZoneNamed(t.zoneName)
	}
	if kind.HasCalendar() && t.calendarName != "" {
		t.calendar = c.CalendarNamed(t.calendarName)
	}
	return t
}

// FromText makes a Moment of what Parse read for the same kind.
func (c *Calculator) FromText(kind Kind, t Text, r Resolution) Moment {
	m := Moment{Kind: kind, Calendar: t.calendar, Zone: t.zone}
	switch {
	case kind == Instant, kind == ZonedDateTime && t.isUTC:
		return c.At(m, t.wall.Sub(t.offset.Span))
	case kind == ZonedDateTime && t.shape == dateOnly:
		return c.StartOfDay(Moment{Calendar: t.calendar, Time: t.wall}, t.zone)
	case kind == ZonedDateTime:
		if !t.hasOffset {
			r.Offset = IgnoreOffset
		}
		return c.At(m, c.exactWithOffset(t.zone, t.wall, t.offset, r))
	case kind == PlainTime:
		return c.At(m, t.wall.TimeOfDay())
	case kind == PlainDateTime:
		return c.At(m, t.wall)
	case kind == PlainDate:
		return c.At(m, t.wall.Midnight())
	case kind == PlainMonthDay && m.Calendar == calendar.ISO:
		// Only the month and day count, so the year may be out of range.
		t.wall = Days(t.wall.day() % daysIn400Years)
	}
	return c.PartOfDate(kind, c.At(m, t.wall.Midnight()))
}

// PartOfDate returns the PlainYearMonth or PlainMonthDay of a date.
func (c *Calculator) PartOfDate(kind Kind, date Moment) Moment {
	var f Fields
	date.Kind = kind
	c.Inherit(&f, date)
	return c.FromFields(kind, date.Calendar, &f, Resolution{})
}

// ParseOrigin reads a text as a ZonedDateTime if it names a zone, and else as a PlainDate.
func (c *Calculator) ParseOrigin(text string) Moment {
	kind := PlainDate
	if scan(text).zoneName != "" {
		kind = ZonedDateTime
	}
	return c.FromText(kind, c.Parse(kind, text), Resolution{Offset: RejectOffset})
}

// ZoneNamed returns the zone with a name, or of an offset in minutes.
func (c *Calculator) ZoneNamed(name string) tz.Zone {
	c.Fuel += tz.Fuel
	zone, ok := tz.Parse(name)
	if !ok {
		c.Fail("there is no time zone " + Quote(name))
	}
	return zone
}

// ZoneIn is ZoneNamed that also takes the zone, or else the offset, from the text of a Moment.
func (c *Calculator) ZoneIn(text string) tz.Zone {
	if isZoneIdentifier(text) {
		return c.ZoneNamed(text)
	}
	switch t := scan(text); {
	case t.shape == malformed:
	case t.zoneName != "":
		return c.ZoneNamed(t.zoneName)
	case t.isUTC:
		return tz.UTC
	case t.offset.rough:
		return tz.Fixed(int(t.offset.Seconds / 60))
	}
	c.failToRead(text, "time zone", "Europe/Paris or +01:00")
	return tz.UTC
}

// CalendarNamed returns the calendar with a name.
func (c *Calculator) CalendarNamed(name string) calendar.ID {
	const fuelToFind = 6
	c.Fuel += fuelToFind
	id, ok := calendar.Lookup(name)
	if !ok {
		c.Fail("there is no calendar " + Quote(name))
	}
	return id
}

// CalendarIn is CalendarNamed that also takes the calendar from the text of a Moment.
func (c *Calculator) CalendarIn(text string) calendar.ID {
	switch t := scan(text); {
	case t.shape == malformed:
		return c.CalendarNamed(text)
	case t.calendarName != "":
		return c.CalendarNamed(t.calendarName)
	}
	return calendar.ISO
}
