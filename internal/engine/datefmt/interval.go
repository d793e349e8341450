package datefmt

import "math"

// An interval has a locale's patterns for ranges of one skeleton. Each names some fields twice: first for the start and
// then for the end.
type interval struct {
	skeleton Skeleton
	// patterns go by the largest field that differs, from Era to Minute.
	patterns row
}

func readIntervals(text string) (all []interval) {
	for line := range rows(text) {
		name := line.at(0)
		all = append(all, interval{skeletonOf(name), line[len(name)+1:]})
	}
	return all
}

// closestInterval returns the interval that has a skeleton's fields in the nearest widths, or nil if none has them all.
func (d *localeData) closestInterval(want Skeleton) *interval {
	const perKindOfMonth = 0x100
	want = plainLetters(want)
	var best *interval
	least := math.MaxInt
next:
	for i := range d.intervals {
		distance := 0
		for f, s := range &d.intervals[i].skeleton {
			switch w := want[f]; {
			case s.Letter != w.Letter:
				continue next
			case Field(f) == Month && s.IsNumeric() != w.IsNumeric():
				distance += perKindOfMonth
			default:
				distance += int(max(s.Width, w.Width) - min(s.Width, w.Width))
			}
		}
		if distance < least {
			best, least = &d.intervals[i], distance
		}
	}
	return best
}

// plainLetters keeps to the letters that the skeletons of intervals have.
func plainLetters(s Skeleton) Skeleton {
	if s[Zone].Letter == 'z' {
		s[Zone].Letter = 'v'
	}
	if s[DayPeriod].Letter != 'B' {
		s[DayPeriod] = Symbol{}
	}
	switch HourCycle(s[Hour].Letter) {
	case H11:
		s[Hour].Letter = byte(H12)
	case H24:
		s[Hour].Letter = byte(H23)
	}
	return s
}

// pattern returns the interval's pattern for a difference, in the wanted widths, or "".
func (in *interval) pattern(differs Field, want Skeleton) string {
	if in == nil {
		return ""
	}
	return mapFields(in.patterns.at(int(differs)), func(dst []byte, s Symbol) []byte {
		f := s.field()
		listed := in.skeleton[f]
		if (s.Letter == listed.Letter || s.Letter == 'L') && s.Width == listed.Width {
			s.Width = max(s.Width, want[f].Width)
		}
		if f == Zone && want[f].Letter != 0 {
			s.Letter = want[f].Letter
		}
		return s.appendTo(dst)
	})
}

// simplify drops the differences of width that intervals ignore.
func simplify(s Skeleton) Skeleton {
	for f, symbol := range s {
		switch symbol.Letter {
		case 'M', 'E':
			if symbol.IsNumeric() || symbol == (Symbol{'E', 3}) {
				s[f].Width = 1
			}
		case 'd', 'h', 'H', 'k', 'K', 'm', 'z', 'v':
			s[f].Width = 1
		}
	}
	return s
}

// dateInterval returns the pattern for two dates that differ in a field, or "". It shows that field, and those between,
// even if the skeleton does not.
func (d *localeData) dateInterval(want Skeleton, differs Field) string {
	in := d.closestInterval(want)
	for _, f := range [...]Field{Month, Year, Era} {
		if in == nil || f < differs {
			break
		}
		if want[f].Letter != 0 || in.patterns.at(int(f)) != "" || !shows(want.Fields(), f) || f != differs && f != Month {
			continue
		}
		wider, widerListed := want, in.skeleton
		wider[f], widerListed[f] = plainSymbol(f), plainSymbol(f)
		found := d.closestInterval(widerListed)
		if found != nil && (found.skeleton == widerListed || want == in.skeleton) && found.patterns.at(int(f)) != "" {
			in, want = found, wider
		}
	}
	return in.pattern(differs, want)
}

func plainSymbol(f Field) Symbol { return Symbol{letters[f][0], 1} }

// timePattern is pattern for two times of one day.
func (in *interval) timePattern(differs Field, want Skeleton) string {
	pattern := in.pattern(differs, want)
	if pattern == "" && differs == DayPeriod {
		return in.pattern(Hour, want)
	}
	return pattern
}

// splitInterval cuts a pattern before the first field that it repeats.
func splitInterval(pattern string) (start, end string) {
	var seen Fields
	for at := 0; at < len(pattern); {
		length, s := nextToken(pattern[at:])
		if s.Letter != 0 {
			if seen.Has(s.field()) {
				return pattern[:at], pattern[at:]
			}
			seen |= 1 << s.field()
		}
		at += length
	}
	return pattern, ""
}
