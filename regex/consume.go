package regex

import "unicode/utf16"

// These are the ways to consume a subject that are too long for the backtracker's
// loop. If the meter stops one, it returns early and leaves the error in the Matcher.

func splitsPair[U unit](subject []U, pos int) bool {
	return isTrail(unitAt(subject, pos)) && isLead(unitAt(subject, pos-1))
}

// characterAt returns the character that starts at pos, and its width.
func characterAt[U unit](subject []U, pos int, byCodePoint bool) (rune, int) {
	if byCodePoint && splitsPair(subject, pos+1) {
		return utf16.DecodeRune(rune(subject[pos]), rune(subject[pos+1])), 2
	}
	return rune(subject[pos]), 1
}

// probeWide returns the width of the character at pos, which is above Latin-1,
// if it is in the class, and otherwise 0.
func probeWide[U unit](m *Matcher, c *class, subject []U, pos int) int {
	r, width := characterAt(subject, pos, m.byCodePoint)
	if !m.spend(int(c.cost), pos) {
		return 0
	}
	if contains, _ := c.containsWide(r); !contains {
		return 0
	}
	return width
}

// probe is probeWide for any position.
func probe[U unit](m *Matcher, c *class, subject []U, pos int) int {
	switch key := keyAt(subject, pos); {
	case !c.units.has(key):
		return 0
	case key < keyWide:
		return 1
	}
	return probeWide(m, c, subject, pos)
}

// countLatin1 counts the Latin-1 members of units that text starts with, up to most.
func countLatin1[U unit](units *unitSet, text []U, most int) int {
	text = text[:min(len(text), most)]
	for i, u := range text {
		if uint(u) >= keyWide || !units.has(uint(u)) {
			return i
		}
	}
	return len(text)
}

// take consumes up to most characters of a class.
func take[U unit](m *Matcher, c *class, subject []U, pos, most int) (end, taken int) {
	for taken < most {
		run := countLatin1(&c.units, subject[pos:], min(most-taken, chunkUnits))
		pos, taken = pos+run, taken+run
		if !m.spend(1+run/unitsPerFuel, pos) || taken == most {
			break
		}
		key := keyAt(subject, pos)
		if !c.units.has(key) {
			break
		} else if key < keyWide {
			continue
		}
		r, _ := characterAt(subject, pos, m.byCodePoint)
		contains, same := c.containsWide(r)
		if run = 0; contains {
			pos, run = passStretch(same, subject, pos, min(most-taken, chunkUnits), m.byCodePoint)
		}
		if taken += run; !m.spend(int(c.cost)+run, pos) || !contains {
			break
		}
	}
	return pos, taken
}

// passStretch passes up to most characters that are in a stretch. It has characterAt
// written out, which saves a call for each character.
func passStretch[U unit](s stretch, subject []U, pos, most int, byCodePoint bool) (end, passed int) {
	for ; passed < most && uint(pos) < uint(len(subject)); passed++ {
		r, next := rune(subject[pos]), pos+1
		if r&0xFC00 == 0xD800 && byCodePoint && uint(next) < uint(len(subject)) && rune(subject[next])&0xFC00 == 0xDC00 {
			r, next = 0x10000+r&0x3FF<<10+rune(subject[next])&0x3FF, next+1
		}
		if r < s.low || r >= s.high {
			break
		}
		pos = next
	}
	return pos, passed
}

// finishSpan goes on with a span that has taken so many code units up to pos.
// It returns where the minimum was reached, if it was, and where the span ends.
func finishSpan[U unit](m *Matcher, span *inst, subject []U, pos, taken int) (floor, end int, enough bool) {
	missing := int(span.min) - taken
	if floor = pos + missing; missing > 0 {
		var more int
		if floor, more = take(m, span.class, subject, pos, missing); more < missing {
			return floor, floor, false
		}
		pos, taken = floor, taken+more
	}
	end, _ = take(m, span.class, subject, pos, int(span.max)-taken)
	return floor, end, true
}

// takeUntilNext consumes one to most characters of a lazy span, stopping where
// the rest of the pattern could start. It takes none if the class ends first.
func takeUntilNext[U unit](m *Matcher, span *inst, subject []U, pos, most int) (end, taken int) {
	units, next := &span.class.units, span.ahead
	for key := keyAt(subject, pos); ; {
		width := 1
		if !units.has(key) {
			width = 0
		} else if key == keyWide {
			width = probeWide(m, span.class, subject, pos)
		}
		if width == 0 {
			m.fuel -= taken / unitsPerFuel
			return pos, 0
		}
		pos, taken = pos+width, taken+1
		if key = keyAt(subject, pos); taken == most || next.has(key) {
			m.fuel -= 1 + taken/unitsPerFuel
			return pos, taken
		}
	}
}

// stepBehind returns the start of the character before pos if it is in the class, or -1.
func stepBehind[U unit](m *Matcher, c *class, subject []U, pos int) int {
	if pos--; m.byCodePoint && splitsPair(subject, pos) {
		pos--
	}
	if probe(m, c, subject, pos) == 0 {
		return -1
	}
	return pos
}

// matchBackreference returns the position past another copy of a group's text, or -1.
func matchBackreference[U unit](m *Matcher, in *inst, subject []U, pos int) int {
	from, to := int(m.registers[in.register]), int(m.registers[in.register+1])
	if from < 0 || to < 0 {
		return pos
	}
	// No case folding crosses between the basic plane and the others, so a copy
	// has as many code units as the original.
	length := to - from
	if in.backward && length > pos || !in.backward && length > len(subject)-pos {
		return -1
	}
	at, end := pos, pos+length
	if in.backward {
		at, end = pos-length, pos-length
	}
	if m.byCodePoint && splitsPair(subject, end) {
		return -1
	}
	original, again := subject[from:to], subject[at:at+length]
	for i := 0; i < length; {
		stop := i + min(length-i, chunkUnits)
		same := i
		for same < stop && original[same] == again[same] {
			same++
		}
		if !m.spend(1+(same-i)/unitsPerFuel, pos) {
			return -1
		}
		if i = same; i == stop {
			continue
		}
		if m.byCodePoint && isLead(unitAt(original, i-1)) && (splitsPair(original, i) || splitsPair(again, i)) {
			i--
		}
		a, width := characterAt(original, i, m.byCodePoint)
		b, _ := characterAt(again, i, m.byCodePoint)
		if in.folding == exactCase || !m.spend(foldProbeFuel/2, pos) || in.folding.key(a) != in.folding.key(b) {
			return -1
		}
		i += width
	}
	return end
}
