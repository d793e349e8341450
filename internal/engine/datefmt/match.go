package datefmt

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A shape is a complete skeleton, made ready for comparing.
type shape struct {
	skeleton Skeleton
	ranks    [fieldCount]int16
	fields   Fields
}

func shapeOf(skeleton Skeleton) shape {
	s := shape{skeleton: skeleton.complete()}
	s.fields = s.skeleton.Fields()
	for f := range fieldCount {
		if s.fields.Has(f) {
			s.ranks[f] = s.skeleton[f].rank()
		}
	}
	return s
}

// base leaves out the widths that make no difference in kind, as between "d" and "dd".
func (s *shape) base() Skeleton {
	base := s.skeleton
	for f, symbol := range base {
		if symbol.Letter != 0 && (symbol.IsNumeric() || symbol.Width < 4) {
			base[f].Width = 1
			if Field(f) == Month && symbol.Width == 3 {
				base[f].Width = 3
			}
		}
	}
	return base
}

// A candidate is one of a locale's patterns.
type candidate struct {
	shape
	pattern string
	// listed is whether the data gives the skeleton. If not, it is the pattern's own.
	listed bool
}

type candidateText struct {
	dateStyles, timeStyles row
	// formats has rows of a skeleton and its pattern.
	formats string
}

// readCandidates lists a pattern for each field alone, the styles, and the formats, which replace those before them.
func readCandidates(text candidateText) []candidate {
	var all []candidate
	addUnlisted := func(pattern string) {
		c := candidate{shapeOf(skeletonOf(pattern)), pattern, false}
		if !slices.ContainsFunc(all, func(other candidate) bool { return other.base() == c.base() }) {
			all = append(all, c)
		}
	}
	for _, letter := range "GyMEdaHmsSv" {
		addUnlisted(string(letter))
	}
	for style := range Short {
		addUnlisted(text.timeStyles.at(int(style)))
		addUnlisted(text.dateStyles.at(int(style)))
	}
	for format := range rows(text.formats) {
		c := candidate{shapeOf(skeletonOf(format.at(0))), format.at(1), true}
		if i := slices.IndexFunc(all, func(other candidate) bool { return other.ranks == c.ranks && other.base() == c.base() }); i < 0 {
			all = append(all, c)
		} else if !all[i].listed {
			all[i] = c
		}
	}
	// The first of two equally good candidates wins.
	firstLetter := func(c candidate) byte { return c.skeleton[bits.TrailingZeros16(uint16(c.fields))].Letter }
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(firstLetter(a), firstLetter(b)) })
	return slices.Clone(all)
}

// closest returns the candidate that best covers some of the wanted fields, with no others.
func (d *localeData) closest(want *shape, fields Fields) *candidate {
	const perMissingField = 0x1000
	var best *candidate
	least := math.MaxInt
	for i := range d.candidates {
		c := &d.candidates[i]
		distance := perMissingField * bits.OnesCount16(uint16(fields&^c.fields))
		if c.fields&^fields != 0 || distance > least {
			continue
		}
		for rest := uint16(c.fields); rest != 0; rest &= rest - 1 {
			f := bits.TrailingZeros16(rest)
			distance += int(max(want.ranks[f]-c.ranks[f], c.ranks[f]-want.ranks[f]))
		}
		// Of two that lack as much, the one that has the larger fields is better.
		if distance < least || distance == least && c.fields < best.fields {
			best, least = c, distance
		}
	}
	return best
}

// Match returns the locale's best pattern for a skeleton, which must have a field. Hours are the printer's, whatever their letter.
func (p *Printer) Match(skeleton Skeleton) Pattern { return Pattern{text: p.match(skeleton, true)} }

// match keeps the locale's own width for hours unless exactHours is set.
func (p *Printer) match(skeleton Skeleton, exactHours bool) string {
	if skeleton[Hour].Letter != 0 {
		skeleton[Hour].Letter = byte(p.hours)
	}
	if p.eraCodes == "" && skeleton.Fields()&DateFields == 1<<Era && skeleton.Fields() != 1<<Era {
		skeleton[Era] = Symbol{}
	}
	m := matcher{p, shapeOf(skeleton), exactHours}
	if c := p.closest(&m.want, m.want.fields); c.fields == m.want.fields {
		return m.adjust(c, false)
	}
	date, time := m.assemble(m.want.fields&DateFields), m.assemble(m.want.fields&^DateFields)
	if date == "" || time == "" {
		return date + time
	}
	style := Short
	switch width := skeleton[Month].Width; {
	case width == 4 && m.want.fields.Has(Weekday):
		style = Full
	case width == 4:
		style = Long
	case width == 3:
		style = Medium
	}
	return substitute(p.joiners.at(int(style-Full)), time, date)
}

type matcher struct {
	*Printer
	want       shape
	exactHours bool
}

// assemble builds a pattern for some fields from the closest candidate, and appends one more for what that lacks.
func (m *matcher) assemble(fields Fields) string {
	if fields == 0 {
		return ""
	}
	c := m.closest(&m.want, fields)
	withFraction := c.fields.Has(Second) && fields.Has(Fraction)
	pattern, missing := m.adjust(c, withFraction), fields&^c.fields
	if m.eraCodes == "" {
		missing &^= 1 << Era
	}
	if withFraction {
		missing &^= 1 << Fraction
	}
	if missing == 0 {
		return pattern
	}
	c = m.closest(&m.want, missing)
	last := bits.Len16(uint16(c.fields)) - 1
	return substitute(m.appenders.at(last), pattern, m.adjust(c, false), "'"+m.fieldNames.at(last)+"'")
}

// adjust gives a candidate's fields the wanted widths, except where the locale has chosen otherwise on purpose.
func (m *matcher) adjust(c *candidate, withFraction bool) string {
	return mapFields(c.pattern, func(dst []byte, s Symbol) []byte {
		f := s.field()
		want, listed := m.want.skeleton[f], c.skeleton[f]
		if f == Second && withFraction {
			return m.want.skeleton[Fraction].appendTo(append(s.appendTo(dst), m.decimal...))
		}
		if want.Letter == 0 {
			return s.appendTo(dst)
		}
		if want.Letter == 'E' {
			want.Width = max(want.Width, 3)
		}
		switch {
		case f == Minute || f == Second || f == Hour && !m.exactHours:
		case c.listed && want.Letter != 'c' && want.Letter != 'e' && (listed.Width == want.Width || s.IsNumeric() != want.IsNumeric()):
		default:
			s.Width = want.Width
		}
		switch f {
		case Hour:
			s.Letter = byte(m.hours)
		case Year, Month, Weekday:
		default:
			s.Letter = want.Letter
		}
		return s.appendTo(dst)
	})
}
