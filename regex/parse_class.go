package regex

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// A classSet is what a class stands for.
type classSet struct {
	class *class
	// strings are the members that are not one character long, in folded case.
	strings [][]rune
	// mayHaveStrings goes by the syntax, not by what is left in strings.
	mayHaveStrings bool
}

// A union gathers the members of a class.
type union struct {
	// ranges have the start in the high half and the end in the low, so as to sort.
	ranges  []uint64
	classes []*class
	classSet
}

func (p *parser) leaf(set unicodedata.Set, outside bool, folding folding) *class {
	p.keep(classBytes)
	if folding != exactCase && (outside || len(set) > 0 && set[len(set)-1] > keyWide) {
		p.step(16) // for the Latin-1 characters that have a case above Latin-1
	}
	return newLeaf(set, outside, folding)
}

func (p *parser) combine(kind classKind, operands ...*class) *class {
	p.keep(classBytes)
	c := combine(kind, operands...)
	if c.terms > maxClassTerms {
		p.fail("too many properties and nested classes in one class")
	}
	return c
}

// addRange adds the characters from low up to, but not including, high.
func (p *parser) addRange(u *union, low, high rune) {
	p.keep(rangeBytes)
	u.ranges = append(u.ranges, uint64(low)<<32|uint64(high))
}

func (p *parser) addShorthand(u *union, set unicodedata.Set, outside bool) {
	if outside {
		set = slices.Concat(unicodedata.Set{0}, set, unicodedata.Set{endOfUnicode})
	}
	for i := 0; i < len(set); i += 2 {
		p.addRange(u, set[i], set[i+1])
	}
}

func (p *parser) addSet(u *union, set classSet) {
	if p.use(stringBytes * int64(len(set.strings))) {
		u.classes = append(u.classes, set.class)
		u.strings = append(u.strings, set.strings...)
		u.mayHaveStrings = u.mayHaveStrings || set.mayHaveStrings
	}
}

func (p *parser) closeUnion(u *union) classSet {
	if len(u.ranges) > 0 || len(u.classes) == 0 {
		u.classes = append(u.classes, p.leaf(p.mergeRanges(u.ranges), false, p.folding()))
	}
	if u.class = u.classes[0]; len(u.classes) > 1 {
		u.class = p.combine(classUnion, u.classes...)
	}
	return u.classSet
}

func (p *parser) mergeRanges(ranges []uint64) unicodedata.Set {
	const comparisonsPerStep, mergesPerStep = 8, 16
	// The merge pays its own share of the price, so that it can pause too.
	steps := len(ranges)*bits.Len(uint(len(ranges)))/comparisonsPerStep - len(ranges)/mergesPerStep
	if !sortPaying(p.account, ranges, int64(steps), cmp.Compare) {
		return nil
	}
	set := make(unicodedata.Set, 0, 2*len(ranges))
	for i, packed := range ranges {
		if i%mergesPerStep == mergesPerStep-1 && !p.step(1) {
			return nil
		}
		low, high := rune(packed>>32), rune(uint32(packed))
		if last := len(set) - 1; last > 0 && low <= set[last] {
			set[last] = max(set[last], high)
		} else {
			set = append(set, low, high)
		}
	}
	return set
}

func (p *parser) parseClass() classSet {
	p.pos++
	negated := p.accept("^")
	var set classSet
	if p.flags.Has(UnicodeSets) {
		set = p.parseSetExpression()
	} else {
		set = p.parseRanges()
	}
	if !p.accept("]") {
		p.fail("unterminated character class")
	}
	if negated {
		if set.mayHaveStrings {
			p.fail("a negated class may not hold strings")
		}
		set.class = p.combine(classNegation, set.class)
	}
	return set
}

func (p *parser) atClassEnd() bool { return p.peek() == ']' || p.peek() == endOfPattern }

// parseRanges reads the inside of a class without the v flag.
func (p *parser) parseRanges() classSet {
	var u union
	for !p.atClassEnd() {
		low := p.parseClassAtom(&u)
		if p.peek() != '-' || p.peekAt(1) == ']' || p.peekAt(1) == endOfPattern {
			p.addCharacters(&u, low)
			continue
		}
		p.pos++
		switch high := p.parseClassAtom(&u); {
		case low != addedSet && high != addedSet:
			p.addOrderedRange(&u, low, high)
		case p.byCodePoint:
			p.fail("a range cannot have a class escape at either end")
		default:
			p.addCharacters(&u, low, '-', high)
		}
	}
	return p.closeUnion(&u)
}

// addedSet is returned in place of a character by a function that read a set.
const addedSet = -1

func (p *parser) addCharacters(u *union, characters ...rune) {
	for _, r := range characters {
		if r != addedSet {
			p.addRange(u, r, r+1)
		}
	}
}

func (p *parser) addOrderedRange(u *union, low, high rune) {
	if low > high {
		p.fail("range out of order in a character class")
		return
	}
	p.addRange(u, low, high+1)
}

// parseClassAtom returns the next character, or adds the next set to u.
func (p *parser) parseClassAtom(u *union) rune {
	if p.peek() != '\\' {
		return p.nextCharacter(p.byCodePoint)
	}
	if set, outside, found := p.parseShorthand(); found {
		p.addShorthand(u, set, outside)
		return addedSet
	}
	if set, found := p.parseClassEscape(); found {
		p.addSet(u, set)
		return addedSet
	}
	return p.parseCharacterEscape(true)
}

// parseSetExpression reads the inside of a class under the v flag.
func (p *parser) parseSetExpression() classSet {
	var u union
	for first := true; !p.atClassEnd(); first = false {
		low := p.parseSetOperand(&u)
		if low != addedSet && p.peekAt(1) != '-' && p.accept("-") {
			p.addOrderedRange(&u, low, p.parseSetCharacter())
			continue
		}
		p.addCharacters(&u, low)
		switch {
		case first && p.accept("&&"):
			return p.parseSetOperation(classIntersection, "&&", p.closeUnion(&u))
		case first && p.accept("--"):
			return p.parseSetOperation(classDifference, "--", p.closeUnion(&u))
		}
	}
	return p.closeUnion(&u)
}

// parseSetOperation reads on after the first operand and operator.
func (p *parser) parseSetOperation(kind classKind, operator string, result classSet) classSet {
	operands := []*class{result.class}
	for more := true; more; more = p.accept(operator) {
		if kind == classIntersection && p.peek() == '&' {
			p.fail("invalid set operation in a character class")
		}
		var u union
		p.addCharacters(&u, p.parseSetOperand(&u))
		operand := p.closeUnion(&u)
		operands = append(operands, operand.class)
		result.strings = p.filterStrings(result.strings, operand.strings, kind == classIntersection)
		result.mayHaveStrings = result.mayHaveStrings && (kind == classDifference || operand.mayHaveStrings)
	}
	if !p.atClassEnd() {
		p.fail("invalid set operation in a character class")
	}
	result.class = p.combine(kind, operands...)
	return result
}

// parseSetOperand returns the next character, or adds the next set to u.
func (p *parser) parseSetOperand(u *union) rune {
	switch {
	case p.peek() == '[':
		p.descend()
		p.addSet(u, p.parseClass())
		p.depth--
		return addedSet
	case p.accept(`\q{`):
		p.parseStrings(u)
		return addedSet
	case p.peek() == '\\':
		return p.parseClassAtom(u)
	}
	return p.parseSetCharacter()
}

func (p *parser) parseSetCharacter() rune {
	switch c := p.peek(); {
	case c == '\\':
		return p.parseCharacterEscape(true)
	case c == endOfPattern:
		p.fail("unterminated character class")
	case isOneOf(c, "()[]{}/-|"), c == p.peekAt(1) && isOneOf(c, "&!#$%*+,.:;<=>?@^`~"):
		p.fail("this character must be escaped in a class under the v flag")
	}
	return max(p.nextCharacter(true), 0)
}
