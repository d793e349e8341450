package regex

import (
	"slices"
	"unicode/utf16"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// endOfPattern is what the parser sees after the last code unit, or an error.
const endOfPattern = -1

type parser struct {
	*account
	tree
	pattern []uint16
	pos     int
	// flags follows the modifiers, and backward the lookarounds, around pos.
	flags    Flags
	backward bool
	linear   bool

	depth, deepest int
	// totalGroups and hasNames are known ahead, since they decide what \1 and \k mean.
	totalGroups int32
	hasNames    bool
	open        []disjunction
	references  []reference

	// terms has the parts of the open alternatives and disjunctions.
	terms []*node
	room  *workspace
	// spare is a node that is no longer in use.
	spare *node
	// units is the room that is left after the newest text.
	units      []uint16
	newestText *node
	// letters has the classes of the literals that cannot be part of a text.
	letters map[letter]*class
}

type letter struct {
	r       rune
	folding folding
}

// A disjunction records the number of the next group at its own start, and at
// the start of its current alternative.
type disjunction struct{ firstGroup, alternativeGroup int32 }

type reference struct {
	name   string
	offset int
}

func (w *workspace) parse(pattern []uint16, flags Flags, linear bool, account *account) *tree {
	p := &w.parser
	p.room, p.account, p.pattern, p.flags, p.linear = w, account, pattern, flags, linear
	p.groups, p.byCodePoint = 1, flags.ByCodePoint()
	if !p.countGroups() {
		return nil
	}
	p.root = p.parseDisjunction()
	if p.peek() == ')' {
		p.fail("unmatched ')'")
	}
	for _, reference := range p.references {
		if _, defined := p.nameIndex[reference.name]; !defined {
			p.refuse("no group has the name that \\k refers to", reference.offset)
		}
	}
	return &p.tree
}

// countGroups also pays for the pattern's length, a piece at a time.
func (p *parser) countGroups() bool {
	const piece = fuelBatch / fuelPerStep
	inClass, paid := false, 0
	for i := 0; i < len(p.pattern); i++ {
		if i >= paid {
			due := min(piece, len(p.pattern)-paid)
			if paid += due; !p.step(int64(due)) {
				return false
			}
		}
		for plain := p.pattern[:paid]; i+1 < len(plain) && plain[i] != '(' && plain[i]-'[' > ']'-'['; {
			i++
		}
		switch c := p.pattern[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c != '(' || inClass:
		case p.peekAt(i+1) != '?':
			p.totalGroups++
		case p.peekAt(i+2) == '<' && p.peekAt(i+3) != '=' && p.peekAt(i+3) != '!':
			p.totalGroups++
			p.hasNames = true
		}
	}
	return p.step(int64(len(p.pattern) - paid))
}

func (p *parser) fail(reason string) { p.refuse(reason, min(p.pos, len(p.pattern))) }

func (p *parser) peek() rune { return p.peekAt(0) }

func (p *parser) peekAt(ahead int) rune {
	if p.err != nil || p.pos+ahead >= len(p.pattern) {
		return endOfPattern
	}
	return rune(p.pattern[p.pos+ahead])
}

func (p *parser) accept(text string) bool {
	for i := range len(text) {
		if p.peekAt(i) != rune(text[i]) {
			return false
		}
	}
	p.pos += len(text)
	return true
}

// nextCharacter consumes a code unit or, if byCodePoint is true, a surrogate pair.
func (p *parser) nextCharacter(byCodePoint bool) rune {
	r := p.peek()
	p.pos++
	if byCodePoint && isLead(r) && isTrail(p.peek()) {
		r = utf16.DecodeRune(r, p.peek())
		p.pos++
	}
	return r
}

func (p *parser) folding() folding {
	switch {
	case !p.flags.Has(IgnoreCase):
		return exactCase
	case p.byCodePoint:
		return unicodeCase
	}
	return legacyCase
}

// descend enters a level of nesting, which the caller leaves by decrementing depth.
func (p *parser) descend() {
	if p.depth++; p.depth > maxNesting {
		p.fail("the pattern is nested too deeply")
	} else if p.depth > p.deepest {
		p.deepest = p.depth
		p.use(levelBytes)
	}
}

func (p *parser) parseDisjunction() *node {
	p.open = append(p.open, disjunction{p.groups, p.groups})
	base := len(p.terms)
	for more := true; more; more = p.accept("|") {
		p.open[len(p.open)-1].alternativeGroup = p.groups
		p.addAlternative(base, p.parseAlternative())
	}
	p.open = p.open[:len(p.open)-1]
	return p.closeTerms(base, p.alternation)
}

// closeTerms takes the terms from base up, and makes one node of them.
func (p *parser) closeTerms(base int, combine func([]*node) *node) *node {
	terms := p.terms[base:]
	if p.terms = p.terms[:base]; len(terms) == 1 {
		return terms[0]
	}
	return combine(slices.Clone(terms))
}

func (p *parser) parseAlternative() *node {
	base := len(p.terms)
	for c := p.peek(); c != endOfPattern && c != '|' && c != ')'; c = p.peek() {
		if p.parseWord(base) {
			continue
		}
		firstGroup := p.groups
		atom, literal := p.parseAtom()
		least, most, quantified := p.parseQuantifier()
		if !quantified {
			if atom == nil {
				p.appendLiteral(base, literal)
			} else {
				p.terms = append(p.terms, atom)
			}
			continue
		}
		if atom == nil {
			atom = p.classNode(p.literalClass(literal))
		} else if c != '(' && atom.kind == nodeAssertion {
			p.fail("nothing to repeat")
		}
		p.terms = append(p.terms, p.repeat(atom, least, most, p.accept("?"), firstGroup))
	}
	return p.closeTerms(base, p.sequence)
}

// parseAtom returns a node, or else a literal character.
func (p *parser) parseAtom() (*node, rune) {
	switch p.peek() {
	case '^':
		return p.parseAnchor(atStart, atLineStart), 0
	case '$':
		return p.parseAnchor(atEnd, atLineEnd), 0
	case '.':
		p.pos++
		if p.flags.Has(DotAll) {
			return p.classNode(p.leaf(nil, true, exactCase)), 0
		}
		return p.classNode(p.leaf(lineTerminators, true, exactCase)), 0
	case '(':
		return p.parseGroup(), 0
	case '[':
		return p.setNode(p.parseClass()), 0
	case '\\':
		return p.parseAtomEscape()
	case '*', '+', '?':
		p.fail("nothing to repeat")
	case '{', '}', ']':
		if _, _, quantified := p.parseQuantifier(); quantified {
			p.fail("nothing to repeat")
		} else if p.byCodePoint {
			p.fail("a lone bracket must be escaped")
		}
	}
	return nil, max(p.nextCharacter(p.byCodePoint), 0)
}

func (p *parser) parseAnchor(whole, line assertion) *node {
	p.pos++
	if p.flags.Has(Multiline) {
		return p.assertionNode(line)
	}
	return p.assertionNode(whole)
}

func (p *parser) assertionNode(a assertion) *node {
	return p.newNode(node{kind: nodeAssertion, assertion: a, folding: p.folding(), nullable: true})
}

func (p *parser) parseQuantifier() (least, most int32, ok bool) {
	switch p.peek() {
	case '*':
		least, most = 0, unbounded
	case '+':
		least, most = 1, unbounded
	case '?':
		least, most = 0, 1
	case '{':
		return p.parseCount()
	default:
		return 0, 0, false
	}
	p.pos++
	return least, most, true
}

// parseCount reads {n}, {n,} or {n,m}, and consumes nothing if it finds none of them.
func (p *parser) parseCount() (least, most int32, ok bool) {
	start := p.pos
	p.pos++
	low, found := p.parseDecimal()
	high := low
	if p.accept(",") {
		var bounded bool
		if high, bounded = p.parseDecimal(); !bounded {
			high = hugeDecimal
		}
	}
	if !found || !p.accept("}") {
		p.pos = start
		return 0, 0, false
	}
	if low > high {
		p.fail("numbers out of order in a {} quantifier")
	}
	return int32(min(low, unbounded)), int32(min(high, unbounded)), true
}

const hugeDecimal = 1 << 59

func (p *parser) parseDecimal() (value int64, found bool) {
	for ; isDigit(p.peek()); p.pos++ {
		value, found = min(value*10+int64(p.peek()-'0'), hugeDecimal), true
	}
	return value, found
}

func (p *parser) parseGroup() *node {
	p.pos++
	switch {
	case !p.accept("?"):
		return p.parseCapture()
	case p.accept("="):
		return p.parseLookaround(false, false)
	case p.accept("!"):
		return p.parseLookaround(false, true)
	case p.accept("<="):
		return p.parseLookaround(true, false)
	case p.accept("<!"):
		return p.parseLookaround(true, true)
	case p.peek() == '<':
		p.nameNextGroup(p.parseGroupName())
		return p.parseCapture()
	}
	outer := p.flags
	p.parseModifiers()
	body := p.parseGroupBody()
	p.flags = outer
	return body
}

func (p *parser) parseGroupBody() *node {
	p.descend()
	body := p.parseDisjunction()
	p.depth--
	if !p.accept(")") {
		p.fail("unterminated group")
	}
	return body
}

func (p *parser) parseCapture() *node {
	number := p.groups
	if p.groups++; number > maxGroups {
		p.fail("too many capturing groups")
	}
	body := p.parseGroupBody()
	return p.newNode(node{
		kind: nodeGroup, children: []*node{body}, firstGroup: number,
		nullable: body.nullable, size: capSize(int64(body.size) + 2),
	})
}

func (p *parser) parseLookaround(behind, negated bool) *node {
	if p.linear {
		p.fail("lookaround is not allowed in linear mode")
	}
	p.hasLookaround = true
	firstGroup, outer := p.groups, p.backward
	p.backward = behind
	body := p.parseGroupBody()
	p.backward = outer
	// Annex B lets a lookahead be repeated.
	if behind || p.byCodePoint {
		if _, _, quantified := p.parseQuantifier(); quantified {
			p.fail("nothing to repeat")
		}
	}
	return p.newNode(node{
		kind: nodeLookaround, children: []*node{body}, behind: behind, negated: negated,
		firstGroup: firstGroup, endGroup: p.groups, nullable: true,
	})
}

// parseModifiers reads what is between "(?" and ":", which is most often nothing.
func (p *parser) parseModifiers() {
	var seen Flags
	removing := false
	for !p.accept(":") {
		var flag Flags
		switch {
		case p.accept("i"):
			flag = IgnoreCase
		case p.accept("m"):
			flag = Multiline
		case p.accept("s"):
			flag = DotAll
		case !removing && p.accept("-"):
			removing = true
		default:
			p.fail("invalid group")
			return
		}
		if seen.Has(flag) {
			p.fail("a modifier is repeated")
		}
		seen |= flag
		if p.flags |= flag; removing {
			p.flags &^= flag
		}
	}
	if removing && seen == 0 {
		p.fail("invalid group")
	}
}

// parseGroupName reads <name>.
func (p *parser) parseGroupName() string {
	var name []rune
	valid := p.accept("<")
	for valid && !p.accept(">") {
		r := p.nextCharacter(true)
		if r == '\\' && p.accept("u") {
			r = p.parseUnicodeEscape(true)
		}
		valid = r == '$' || r == '_' || unicodedata.IsIDStart(r) || len(name) > 0 && unicodedata.IsIDContinue(r)
		p.keep(12)
		name = append(name, r)
	}
	if !valid || len(name) == 0 {
		p.fail("invalid group name")
	}
	return string(name)
}

func (p *parser) nameNextGroup(name string) {
	p.keep(nameBytes)
	index, taken := p.nameIndex[name]
	if !taken {
		if p.nameIndex == nil {
			p.nameIndex = map[string]int{}
		}
		p.nameIndex[name] = len(p.names)
		p.names = append(p.names, GroupName{name, []int{int(p.groups)}})
		return
	}
	// A group that excludes the latest of its name also excludes those that one does.
	groups := p.names[index].Groups
	latest := int32(groups[len(groups)-1])
	p.step(int64(len(p.open) / 8))
	if !slices.ContainsFunc(p.open, func(d disjunction) bool { return d.firstGroup <= latest && latest < d.alternativeGroup }) {
		p.fail("duplicate group name")
	}
	p.names[index].Groups = append(groups, int(p.groups))
}
