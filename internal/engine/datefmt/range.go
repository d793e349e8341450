package datefmt

import "github.com/djs-go/djs/internal/engine/parts"

// RangeFuel is the price of Range for a pattern.
func (p *Printer) RangeFuel(pattern Pattern) int64 { return 3*FuelPerMatch + 2*p.PartsFuel(pattern) }

// Range writes two moments with the fields of a pattern, and says only once what they share. Each part has a Source.
func (p *Printer) Range(pattern Pattern, from, to Moment) parts.List {
	w := rangeWriter{p.newPartsWriter(Pattern{text: pattern.text}), p.read(from), p.read(to)}
	if differs, ok := w.largestDifference(); ok {
		w.writeRange(pattern.Skeleton(), differs)
		if list, ok := withSources(w.list); ok {
			return list
		}
	}
	list := p.Parts(pattern, from)
	for i := range list {
		list[i].Source = parts.Shared
	}
	return list
}

type rangeWriter struct {
	writer
	from, to reading
}

func (w *rangeWriter) largestDifference() (Field, bool) {
	a, b := &w.from, &w.to
	for f, differs := range [...]bool{
		Era: a.era != b.era, Year: a.date.Year != b.date.Year, Month: a.month != b.month, Day: a.date.Day != b.date.Day,
		DayPeriod: a.Hour/12 != b.Hour/12, Hour: a.Hour != b.Hour, Minute: a.Minute != b.Minute, Second: a.Second != b.Second,
		Fraction: a.Millisecond != b.Millisecond,
	} {
		if differs {
			return Field(f), true
		}
	}
	return 0, false
}

// shows reports whether a skeleton has a field as small as one that differs.
func shows(fields Fields, differs Field) bool {
	if differs == Day {
		differs = Weekday
	}
	return fields&(DateFields|TimeFields)>>differs != 0
}

// writeRange writes nothing if the moments look the same.
func (w *rangeWriter) writeRange(skeleton Skeleton, differs Field) {
	fields := skeleton.Fields()
	if !shows(fields, differs) {
		return
	}
	date, time := skeleton.Only(DateFields), simplify(skeleton.Only(^DateFields))
	if time[Zone].Letter == 'O' {
		time[Zone] = Symbol{}
	}
	hasDate, times := fields&DateFields != 0, w.closestInterval(time)
	var pattern string
	switch {
	case time.Fields() == 0:
		pattern = w.dateInterval(simplify(date), differs)
	case differs > Day && hasDate:
		if pattern = times.timePattern(differs, time); pattern == "" {
			w.writeDateOnce(simplify(date), time)
			return
		}
		pattern = substitute(w.rangeJoiner, pattern, w.match(date, false))
	case differs > Day:
		pattern = times.timePattern(differs, time)
	case !hasDate:
		// Times on different days need their dates.
		skeleton = withDate(skeleton, min(differs, Year))
	case times != nil && skeleton[differs].Letter != plainSymbol(differs).Letter:
		skeleton = withDate(skeleton, differs)
	}
	if pattern == "" {
		w.writeBoth(w.match(skeleton, false))
		return
	}
	start, end := splitInterval(pattern)
	w.write(start, &w.from)
	w.write(end, &w.to)
}

// withDate adds the fields from the day up to the largest one.
func withDate(skeleton Skeleton, largest Field) Skeleton {
	for f := largest; f <= Day; f++ {
		if f != Weekday && skeleton[f].Letter == 0 {
			skeleton[f] = plainSymbol(f)
		}
	}
	return skeleton
}

// writeDateOnce writes a date, and each time in full.
func (w *rangeWriter) writeDateOnce(date, time Skeleton) {
	for template := w.rangeJoiner; template != ""; {
		before, number, after := cutPlaceholder(template)
		w.list.Add(parts.Literal, unquote(before))
		switch template = after; number {
		case 0:
			w.writeBoth(w.match(time, false))
		case 1:
			w.write(w.match(date, false), &w.from)
		}
	}
}

// writeBoth writes each moment in full.
func (w *rangeWriter) writeBoth(pattern string) {
	for template := w.rangeFallback; template != ""; {
		before, number, after := cutPlaceholder(template)
		w.list.Add(parts.Literal, before)
		switch template = after; number {
		case 0:
			w.write(pattern, &w.from)
		case 1:
			w.write(pattern, &w.to)
		}
	}
}

// withSources finds the fields that come twice. The start reaches over the first of each, and the end over the second.
// It is false if none does.
func withSources(list parts.List) (parts.List, bool) {
	start, end := span{first: len(list)}, span{first: len(list)}
	for i := range list {
		for j := i + 1; j < len(list) && list[i].Type != parts.Literal; j++ {
			if list[j].Type == list[i].Type {
				start.include(i)
				end.include(j)
				break
			}
		}
	}
	for i := range list {
		switch {
		case start.has(i):
			list[i].Source = parts.Start
		case end.has(i):
			list[i].Source = parts.End
		default:
			list[i].Source = parts.Shared
		}
	}
	return list, start.first < len(list)
}

type span struct{ first, last int }

func (s *span) include(i int) { s.first, s.last = min(s.first, i), max(s.last, i) }
func (s span) has(i int) bool { return s.first <= i && i <= s.last }
