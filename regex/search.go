package regex

import "bytes"

// A search says where a match can start.
type search struct {
	// anchored is true if only the start of the subject can.
	anchored bool
	// prefix, if not empty, is what every match in a Latin-1 subject starts with.
	prefix []byte
	// leadingSpan is an unbounded span with which every attempt starts. After an
	// attempt fails, one that starts inside that span would only retry its ends.
	leadingSpan *inst
	// spanEnd, if not empty, is the one Latin-1 unit that must follow leadingSpan, and is not in
	// it. Finding that and going back is quicker than an attempt at every word of a text.
	spanEnd []byte
	// soleRun is set if the whole pattern takes from one to longestRun of these units.
	soleRun    *unitSet
	longestRun int
}

func planSearch(tree *tree, g graph) search {
	entry := g.entry
	plan := search{anchored: isAnchored(tree.root)}
	lead := entry
	for lead.op == opStore {
		lead = lead.next
	}
	if lead.op == opText {
		for _, u := range g.texts[lead.register].text {
			if u >= keyWide {
				break
			}
			plan.prefix = append(plan.prefix, byte(u))
		}
	} else if sole, ok := entry.first.soleLatin1(); ok && !entry.first.has(keyEnd) {
		plan.prefix = []byte{sole}
	}
	if lead.op == opSpan && lead.max == unbounded && !tree.hasBackreference && startsWithSpan(tree.root) {
		plan.leadingSpan = lead
		if sole, ok := lead.ahead.soleLatin1(); ok && !lead.ahead.has(keyEnd) && !lead.class.units.has(uint(sole)) {
			plan.spanEnd = []byte{sole}
		}
	}
	if tree.groups == 1 && entry.next != nil && entry.next.op == opMatch {
		if entry.op == opUnit || entry.op == opClass {
			plan.soleRun, plan.longestRun = entry.first, 1
		} else if entry.op == opSpan && entry.min == 1 {
			plan.soleRun, plan.longestRun = &entry.class.units, int(entry.max)
		}
	}
	return plan
}

func isAnchored(n *node) bool {
	switch n.kind {
	case nodeAssertion:
		return n.assertion == atStart
	case nodeSequence, nodeGroup:
		return len(n.children) > 0 && isAnchored(n.children[0])
	case nodeAlternation:
		for _, alternative := range n.children {
			if !isAnchored(alternative) {
				return false
			}
		}
		return true
	}
	return false
}

// startsWithSpan tells a span that runs once in an attempt from one inside a loop.
func startsWithSpan(n *node) bool {
	switch n.kind {
	case nodeSequence, nodeGroup:
		return len(n.children) > 0 && startsWithSpan(n.children[0])
	case nodeRepeat:
		return n.max == unbounded && n.children[0].kind == nodeClass
	}
	return false
}

// noStart is returned for a position when there is none, or the meter stopped the search.
const noStart = -1

// NearestStart skips a bounded number of positions at which no match can start. It returns -1
// if that is all of them, as in many searches, and the fuel that the caller must pay.
func (p *Program) NearestStart(subject []byte, pos int, sticky bool) (start, fuel int) {
	first := p.entry.first
	switch {
	case uint(pos) > uint(len(subject)) || p.search.anchored && pos > 0:
		return noStart, 1
	case first.has(keyAt(subject, pos)):
		return pos, 1
	case sticky || p.search.anchored:
		return noStart, 1
	}
	chunk := subject[pos:min(len(subject), pos+chunkUnits)]
	skipped := len(chunk)
	if len(p.search.prefix) == 0 {
		skipped = countOutside(first, chunk)
		fuel = 1 + int(uint(skipped)/unitsPerFuel)
	} else {
		skipped = int(min(uint(bytes.IndexByte(chunk, p.search.prefix[0])), uint(skipped)))
		fuel = 3 + int(uint(skipped)/32)
	}
	if pos += skipped; pos == len(subject) && !first.has(keyEnd) {
		return noStart, fuel
	}
	return pos, fuel
}

// findStart returns the first position from pos on at which a match could start.
func findStart[U unit](m *Matcher, subject []U, pos int) int {
	program := m.program
	first := program.entry.first
	if latin1, ok := any(subject).([]byte); ok && len(program.search.prefix) > 0 {
		return m.find(program.search.prefix, latin1, pos)
	} else if ok && len(program.search.spanEnd) > 0 {
		return m.findLeadingSpan(latin1, pos)
	}
	for pos < len(subject) {
		chunk := subject[pos : pos+min(len(subject)-pos, chunkUnits)]
		skipped := countOutside(first, chunk)
		pos += skipped
		if !m.spend(1+skipped/unitsPerFuel, pos) {
			return noStart
		}
		if skipped < len(chunk) {
			if !m.byCodePoint || !splitsPair(subject, pos) {
				return pos
			}
			pos++
		}
	}
	if pos == len(subject) && first.has(keyEnd) {
		return pos
	}
	return noStart
}

// countOutside counts the code units that text starts with and units lacks.
func countOutside[U unit](units *unitSet, text []U) int {
	for i, u := range text {
		if uint(u) < keyWide {
			if units.has(uint(u)) {
				return i
			}
		} else if units.has(keyWide) {
			return i
		}
	}
	return len(text)
}

// findLeadingSpan returns the start of the first run, from pos on, that has spanEnd after it.
func (m *Matcher) findLeadingSpan(subject []byte, pos int) int {
	units := &m.program.search.leadingSpan.class.units
	start := m.find(m.program.search.spanEnd, subject, pos)
	for start > pos {
		end, stop := start, max(pos, start-chunkUnits)
		for start > stop && units.has(uint(subject[start-1])) {
			start--
		}
		if !m.spend(1+(end-start)/unitsPerFuel, end) {
			return noStart
		} else if start > stop {
			break
		}
	}
	return start
}

func (m *Matcher) find(prefix, subject []byte, pos int) int {
	bytesPerFuel := 32
	if len(prefix) > 1 {
		bytesPerFuel = 4 // a subject full of near misses is much slower than IndexByte
	}
	for ; pos < len(subject); pos += chunkUnits {
		chunk := subject[pos : pos+min(len(subject)-pos, chunkUnits+len(prefix))]
		if skipped := bytes.Index(chunk, prefix); skipped >= 0 {
			m.fuel -= 3 + skipped/bytesPerFuel
			return pos + skipped
		}
		if !m.spend(3+len(chunk)/bytesPerFuel, pos) {
			break
		}
	}
	return noStart
}
