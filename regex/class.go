package regex

import (
	"unicode"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// A folding is a way to compare characters.
type folding uint8

const (
	exactCase   folding = iota
	legacyCase          // the i flag alone
	unicodeCase         // the i flag with u or v
)

// key returns the same for all characters that are equal under f.
func (f folding) key(r rune) rune {
	switch f {
	case legacyCase:
		return unicodedata.Canonicalize(r)
	case unicodeCase:
		return unicodedata.Fold(r)
	}
	return r
}

// next steps through the cycle of the characters that are equal to r under f.
func (f folding) next(r rune) rune {
	switch f {
	case legacyCase:
		return unicodedata.NextCanonical(r)
	case unicodeCase:
		return unicodedata.NextFolded(r)
	}
	return r
}

type classKind uint8

const (
	classLeaf classKind = iota
	classUnion
	classIntersection
	classDifference
	classNegation
)

// A class is a set of characters. Its Latin-1 part is worked out when it is
// compiled. The rest stays an expression over shared tables, so that a property,
// its complement or its case closure takes constant space.
type class struct {
	units unitSet
	// A leaf holds the characters that are equal, under folding, to one in set or,
	// if outside is true, to one that is not in set.
	set      unicodedata.Set
	operands []*class
	kind     classKind
	folding  folding
	outside  bool
	// terms counts the classes in the expression.
	terms int32
	// cost is the fuel for testing a character above Latin-1.
	cost int32
}

// Fuel for a binary search in a set of some size, and for walking a case cycle.
const (
	smallProbeFuel = 2
	largeProbeFuel = 10
	foldProbeFuel  = 30
)

func newLeaf(set unicodedata.Set, outside bool, folding folding) *class {
	c := &class{set: set, outside: outside, folding: folding, terms: 1, cost: smallProbeFuel}
	if len(set) > 16 {
		c.cost = largeProbeFuel
	}
	for i := 0; i < len(set) && !c.units.has(keyWide); i += 2 {
		c.units.addRange(set[i], set[i+1])
	}
	if outside {
		c.units = c.units.complement()
	}
	if folding != exactCase {
		c.cost += foldProbeFuel
		c.closeUnderCase()
	}
	return c
}

func (c *class) closeUnderCase() {
	// An upper-case letter of Latin-1 is 32 below its lower case, in the same word.
	const asciiUpper, accentedUpper = 0x07FFFFFE, 0x7F7FFFFF
	c.units[1] |= c.units[1]&asciiUpper<<32 | c.units[1]>>32&asciiUpper
	c.units[3] |= c.units[3]&accentedUpper<<32 | c.units[3]>>32&accentedUpper

	// These Latin-1 characters are equal to one above Latin-1 under some folding.
	hasWide := c.units.has(keyWide)
	for _, r := range [...]rune{'K', 'k', 'S', 's', 'µ', 'Å', 'å', 'ß', 'ÿ'} {
		if c.units.has(uint(r)) || hasWide && c.holdsCaseOf(r) {
			c.units.addRune(r)
			if r >= 0x80 || c.folding == unicodeCase {
				c.units.add(keyWide)
			}
		}
	}
}

func (c *class) holdsCaseOf(r rune) bool {
	for other := r; c.set.Contains(other) == c.outside; {
		if other = c.folding.next(other); other == r {
			return false
		}
	}
	return true
}

// combine applies an operation to operands: one for a negation, otherwise several.
func combine(kind classKind, operands ...*class) *class {
	c := &class{kind: kind, operands: operands, units: operands[0].units, terms: 1, cost: 1}
	for i, operand := range operands {
		c.terms += operand.terms
		c.cost += operand.cost
		switch {
		case kind == classUnion:
			c.units.addAll(&operand.units)
		case kind == classIntersection:
			c.units.keepOnly(&operand.units)
		case kind == classNegation:
			c.units = operand.units.complement()
		case i > 0:
			rest := operand.units.complement()
			c.units.keepOnly(&rest)
		}
	}
	return c
}

// A stretch is the code points from low up to high.
type stretch struct{ low, high rune }

// containsWide tests a character above Latin-1. The answer also holds for the rest of
// the stretch, which spares the neighbours in a word of one script their own search.
func (c *class) containsWide(r rune) (contains bool, same stretch) {
	same = stretch{keyWide, endOfUnicode}
	switch {
	case !c.units.has(keyWide):
		return false, same
	case c.kind == classLeaf && c.folding != exactCase:
		return c.holdsCaseOf(r), stretch{r, r + 1}
	case c.kind == classLeaf:
		contains, low, high := c.set.Around(r)
		return contains != c.outside, stretch{max(low, same.low), min(high, same.high)}
	}
	for i, operand := range c.operands {
		held, part := operand.containsWide(r)
		same = stretch{max(same.low, part.low), min(same.high, part.high)}
		excludes := c.kind == classNegation || c.kind == classDifference && i > 0
		if c.kind == classUnion && held {
			return true, same
		} else if c.kind != classUnion && held == excludes {
			return false, same
		}
	}
	return c.kind != classUnion, same
}

const endOfUnicode = unicode.MaxRune + 1

// The sets of the class escapes and the dot.
var (
	digits = unicodedata.Set{'0', '9' + 1}
	words  = unicodedata.Set{'0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1}
	// foldedWords adds the long s and the Kelvin sign, which fold into ASCII.
	foldedWords = unicodedata.Set{'0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1, 0x17F, 0x180, 0x212A, 0x212B}
	spaces      = unicodedata.Set{
		'\t', '\r' + 1, ' ', ' ' + 1, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B, 0x2028, 0x202A,
		0x202F, 0x2030, 0x205F, 0x2060, 0x3000, 0x3001, 0xFEFF, 0xFF00,
	}
	lineTerminators = unicodedata.Set{'\n', '\n' + 1, '\r', '\r' + 1, 0x2028, 0x202A}
)
