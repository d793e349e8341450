package collation

import (
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/engine/unicodedata"
)

const (
	// edgeFuel is the price of trying to make a match longer.
	edgeFuel = 3
	// digitFuel is the price of asking whether a character beyond ASCII is a digit.
	digitFuel = 2
	// numberFuel is the price of going back to the start of a number.
	numberFuel = 10
	// longestPrefix is how many characters before a match can choose its elements.
	longestPrefix = 2
)

// A reader yields the elements of a text.
type reader[T Text] struct {
	window[T]
	order Order
	root  *table
	// pending is the rest of the last match's elements.
	pending []element
	// behind has the last characters that were taken, the latest first.
	behind [longestPrefix]char
	// A number is its weight, then its length, then its digits.
	numberLength, digitsLeft uint32
	afterPunctuation         bool
}

func (r *reader[T]) start(m meter.Meter, o Order, text T) {
	r.text, r.length, r.tab.Meter, r.order, r.root = text, text.Len(), m, o, rootTable()
}

// rewind goes back to an earlier place, but still owes for the work since then.
func (r *reader[T]) rewind(to window[T]) {
	to.tab = r.tab
	r.window = to
}

// weight returns the next weight at a level, or zero at the end.
func (r *reader[T]) weight(at level) uint32 {
	for {
		e, ok := r.element()
		if !ok {
			return 0
		}
		if r.order.IgnorePunctuation {
			// The accents of punctuation go with it.
			if e.letter() != 0 {
				r.afterPunctuation = e.isPunctuation()
			}
			if r.afterPunctuation {
				continue
			}
		}
		if weight := e.weight(at, r.order.CaseFirst); weight != 0 {
			return weight
		}
	}
}

func (r *reader[T]) element() (e element, ok bool) {
	for len(r.pending) == 0 {
		if r.order.Numeric {
			if e := r.numberElement(); e != 0 {
				return e, true
			}
		}
		c := r.take()
		if c == endOfText {
			return 0, false
		}
		from, found := r.lookUp(c.rune())
		if !found.isNode() {
			r.remember(c)
			return element(found), true
		}
		r.pending = r.match(from, c, found.node())
		r.tab.Add(int64(len(r.pending)))
	}
	e, r.pending = r.pending[0], r.pending[1:]
	return e, true
}

func (r *reader[T]) remember(c char) { r.behind = [longestPrefix]char{c, r.behind[0]} }

func (r *reader[T]) lookUp(c rune) (*table, entry) {
	if t := r.order.tailoring; t != nil {
		if found := t.table.entries.at(c); found != 0 {
			return &t.table, found
		}
	}
	if found := r.root.entries.at(c); found != 0 {
		return r.root, found
	}
	return r.root, entry(implicitElement(c))
}

// match finds the mapping that starts with c, and takes the rest of its characters. Those
// with a longer prefix come first, and of these the longest.
func (r *reader[T]) match(t *table, c char, first nodeID) []element {
	starts, n := [1 + longestPrefix]nodeID{first}, 0
	for ; n < longestPrefix && t.nodes[starts[n]].hasPrefixes; n++ {
		if starts[n+1] = r.follow(t, starts[n], ^r.behind[n].rune()); starts[n+1] == noNode {
			break
		}
	}
	r.remember(c)
	for ; n >= 0; n-- {
		if found := r.extend(t, starts[n]); t.nodes[found].mapped {
			return t.elementsOf(found)
		}
	}
	return nil
}

func (r *reader[T]) follow(t *table, from nodeID, by rune) nodeID {
	r.tab.Add(edgeFuel)
	return t.edges[edge{from, by}]
}

// extend makes a match as long as it can: first by the characters that follow, and then by
// each mark that no other of its class comes before.
func (r *reader[T]) extend(t *table, best nodeID) nodeID {
	length := 0
	for at, i := best, 0; t.nodes[at].hasSuffixes; i++ {
		if at = r.follow(t, at, r.peek(i).rune()); t.nodes[at].mapped {
			best, length = at, i+1
		}
	}
	for _, c := range r.ahead[:length] {
		r.remember(c)
	}
	r.drop(0, length)
	for i := 1; t.nodes[best].hasSuffixes && r.peek(i-1).class() != 0 && r.peek(i).class() != 0; i++ {
		if r.tab.Add(1); r.peek(i).class() == r.peek(i-1).class() {
			continue
		}
		if longer := r.follow(t, best, r.peek(i).rune()); t.nodes[longer].mapped {
			best = longer
			r.drop(i, i+1)
			i--
		}
	}
	return best
}

// numberElement returns the next element of a number, or zero if the reader is at none.
func (r *reader[T]) numberElement() element {
	switch {
	case r.numberLength != 0:
		r.digitsLeft, r.numberLength = r.numberLength, 0
		return letterElement(inNumber + r.digitsLeft)
	case r.digitsLeft != 0:
		r.digitsLeft--
		c := r.take()
		r.remember(c)
		return letterElement(inNumber + uint32(r.digit(c)))
	case r.digit(r.peek(0)) < 0:
		return 0
	}
	for r.digit(r.peek(0)) == 0 && r.digit(r.peek(1)) >= 0 {
		r.take()
	}
	r.tab.Add(numberFuel)
	start := r.window
	for r.digit(r.take()) >= 0 {
		r.numberLength++
	}
	r.rewind(start)
	return letterElement(numberWeight) | plain
}

// digit returns the value of a decimal digit, or -1.
func (r *reader[T]) digit(c char) int {
	const firstOtherDigit = '٠'
	if c >= '0' && c <= '9' {
		return int(c - '0')
	}
	if c >= firstOtherDigit && r.tab.Add(digitFuel) {
		if value, isDigit := unicodedata.DigitValue(c.rune()); isDigit {
			return value
		}
	}
	return -1
}
