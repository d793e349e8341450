package regex

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isLead(r rune) bool   { return r&^0x3FF == 0xD800 }
func isTrail(r rune) bool  { return r&^0x3FF == 0xDC00 }

func isOneOf(r rune, ascii string) bool {
	return 0 <= r && r < 0x80 && strings.IndexByte(ascii, byte(r)) >= 0
}

// parseAtomEscape reads an escape outside a class, and returns as parseAtom does.
func (p *parser) parseAtomEscape() (*node, rune) {
	if set, found := p.parseClassEscape(); found {
		return p.setNode(set), 0
	}
	start := p.pos
	switch c := p.peekAt(1); {
	case p.accept(`\b`):
		return p.assertionNode(atWordBoundary), 0
	case p.accept(`\B`):
		return p.assertionNode(atNoWordBoundary), 0
	case (p.byCodePoint || p.hasNames) && p.accept(`\k`):
		name := p.parseGroupName()
		p.use(stringBytes)
		p.references = append(p.references, reference{name, start})
		return p.backreference(0, name), 0
	case isDigit(c) && c != '0':
		p.pos++
		if number, _ := p.parseDecimal(); number <= int64(p.totalGroups) {
			return p.backreference(int32(number), ""), 0
		}
		p.pos = start
	}
	return nil, p.parseCharacterEscape(false)
}

func (p *parser) backreference(number int32, name string) *node {
	if p.linear {
		p.fail("a backreference is not allowed in linear mode")
	}
	p.hasBackreference = true
	return p.newNode(node{kind: nodeBackreference, firstGroup: number, name: name, folding: p.folding(), nullable: true})
}

// parseCharacterEscape reads a backslash and what follows, as one character.
func (p *parser) parseCharacterEscape(inClass bool) rune {
	p.pos++
	c := p.nextCharacter(false)
	afterLetter := p.pos
	switch {
	case c == endOfPattern:
		p.fail(`\ at the end of the pattern`)
		return 0
	case isOneOf(c, "tnvfr"):
		return '\t' + rune(strings.IndexByte("tnvfr", byte(c)))
	case c == 'b':
		return '\b'
	case c == 'c':
		if r := p.peek(); isLetter(r) || inClass && !p.byCodePoint && (isDigit(r) || r == '_') {
			return p.nextCharacter(false) % 32
		}
		if !p.byCodePoint {
			p.pos--
			return '\\'
		}
	case c == '0' && !isDigit(p.peek()):
		return 0
	case '0' <= c && c <= '7' && !p.byCodePoint:
		value := c - '0'
		for count := 1; count < 3 && value < 0o40 && '0' <= p.peek() && p.peek() <= '7'; count++ {
			value = value*8 + p.nextCharacter(false) - '0'
		}
		return value
	case c == 'x':
		if r := p.parseHex(2); r >= 0 {
			return r
		}
	case c == 'u':
		if r := p.parseUnicodeEscape(p.byCodePoint); r >= 0 {
			return r
		}
	case isOneOf(c, `^$\.*+?()[]{}|/`),
		inClass && c == '-',
		inClass && p.flags.Has(UnicodeSets) && isOneOf(c, "&!#%,:;<=>@`~"):
		return c
	}
	p.pos = afterLetter
	if p.byCodePoint || c == 'k' && p.hasNames {
		p.fail("invalid escape")
	}
	return c
}

func hexDigit(r rune) rune {
	switch {
	case isDigit(r):
		return r - '0'
	case 'a' <= r|0x20 && r|0x20 <= 'f':
		return r | 0x20 - 'a' + 10
	}
	return -1
}

// parseHex reads so many digits, or returns -1.
func (p *parser) parseHex(count int) rune {
	var value rune
	for range count {
		digit := hexDigit(p.nextCharacter(false))
		if digit < 0 {
			return -1
		}
		value = value<<4 | digit
	}
	return value
}

// parseUnicodeEscape reads what follows \u, or returns -1.
func (p *parser) parseUnicodeEscape(byCodePoint bool) rune {
	if byCodePoint && p.accept("{") {
		value := p.parseHex(1)
		for ; 0 <= value && value <= unicode.MaxRune && hexDigit(p.peek()) >= 0; p.pos++ {
			value = value<<4 | hexDigit(p.peek())
		}
		if value > unicode.MaxRune || !p.accept("}") {
			return -1
		}
		return value
	}
	value := p.parseHex(4)
	if afterLead := p.pos; byCodePoint && isLead(value) && p.accept(`\u`) {
		if trail := p.parseHex(4); isTrail(trail) {
			return utf16.DecodeRune(value, trail)
		}
		p.pos = afterLead
	}
	return value
}

// parseShorthand reads \d, \s, \w or one of their complements, if one is next.
func (p *parser) parseShorthand() (set unicodedata.Set, outside, found bool) {
	letter := p.peekAt(1)
	if p.peek() != '\\' {
		return nil, false, false
	}
	switch letter {
	case 'd', 'D':
		set = digits
	case 's', 'S':
		set = spaces
	case 'w', 'W':
		if set = words; p.folding() == unicodeCase {
			set = foldedWords
		}
	default:
		return nil, false, false
	}
	p.pos += 2
	return set, letter < 'a', true
}

// parseClassEscape reads an escape that stands for a set, if one is next.
func (p *parser) parseClassEscape() (classSet, bool) {
	if set, outside, found := p.parseShorthand(); found {
		// These sets hold every case of their members already.
		return classSet{class: p.leaf(set, outside, exactCase)}, true
	}
	switch {
	case p.byCodePoint && p.accept(`\p`):
		return p.parseProperty(false), true
	case p.byCodePoint && p.accept(`\P`):
		return p.parseProperty(true), true
	}
	return classSet{}, false
}

func (p *parser) parseProperty(negated bool) classSet {
	const longerThanAnyName = 64
	var text []byte
	opened := p.accept("{")
	for c := p.peek(); len(text) < longerThanAnyName && (isLetter(c) || isDigit(c) || c == '_' || c == '='); c = p.peek() {
		text = append(text, byte(p.nextCharacter(false)))
	}
	if !opened || !p.accept("}") {
		p.fail("invalid property name")
	}
	p.step(8)

	name, value, hasValue := strings.Cut(string(text), "=")
	set, found := unicodedata.LoneProperty(name)
	if hasValue {
		set, found = unicodedata.Property(name, value)
	}
	switch {
	case found && negated && p.flags.Has(UnicodeSets):
		// The v flag folds case before it takes the complement, the u flag after.
		return classSet{class: p.combine(classNegation, p.leaf(set, false, p.folding()))}
	case found:
		return classSet{class: p.leaf(set, negated, p.folding())}
	}
	if property := unicodedata.PropertyOfStrings(string(text)); property != nil && !negated && p.flags.Has(UnicodeSets) {
		return p.stringProperty(property)
	}
	p.fail("invalid property name")
	return classSet{class: p.leaf(nil, false, exactCase)}
}
