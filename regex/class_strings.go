package regex

import (
	"math/bits"
	"slices"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// runeBytes is what a character of a class's string is counted as.
const runeBytes = 8

// parseStrings reads what follows \q{.
func (p *parser) parseStrings(u *union) {
	for more := true; more; more = p.accept("|") {
		var text []rune
		for c := p.peek(); c != '|' && c != '}' && p.use(runeBytes); c = p.peek() {
			text = append(text, p.folding().key(p.parseSetCharacter()))
		}
		if len(text) == 1 {
			p.addCharacters(u, text[0])
		} else if p.use(stringBytes) {
			u.strings, u.mayHaveStrings = append(u.strings, text), true
		}
	}
	p.accept("}")
}

func (p *parser) stringProperty(property *unicodedata.StringProperty) classSet {
	set := classSet{class: p.leaf(property.Singles, false, p.folding()), mayHaveStrings: true}
	for _, member := range property.Strings {
		if !p.use(stringBytes + 2*int64(len(member))) {
			break
		}
		text := []rune(member)
		for i, r := range text {
			text[i] = p.folding().key(r)
		}
		set.strings = append(set.strings, text)
	}
	return set
}

// stepsToCompare prices finding each string's place among so many others.
func stepsToCompare(strings [][]rune, others int) int64 {
	length := int64(0)
	for _, text := range strings {
		length += int64(len(text)) + 8
	}
	return (length/32 + 1) * int64(bits.Len(uint(others)))
}

// sortStrings returns the distinct strings in order.
func (p *parser) sortStrings(strings [][]rune) [][]rune {
	if !sortPaying(p.account, strings, stepsToCompare(strings, len(strings)), slices.Compare) {
		return nil
	}
	return slices.CompactFunc(strings, slices.Equal)
}

// filterStrings keeps the strings that are among the others, or those that are not.
func (p *parser) filterStrings(strings, others [][]rune, keepCommon bool) [][]rune {
	others = p.sortStrings(others)
	if !p.step(stepsToCompare(strings, len(others)+1)) {
		return nil
	}
	return slices.DeleteFunc(strings, func(text []rune) bool {
		_, common := slices.BinarySearchFunc(others, text, slices.Compare)
		return common != keepCommon
	})
}

// setNode returns the node that matches a member of the set, trying longer ones first.
func (p *parser) setNode(set classSet) *node {
	single := p.classNode(set.class)
	if len(set.strings) == 0 {
		return single
	}
	if p.backward {
		for _, text := range set.strings {
			slices.Reverse(text)
		}
	}
	return p.trie(p.sortStrings(set.strings), 0, single)
}

// trie returns the node that matches the rest of one of the sorted strings, whose
// first depth characters are the same. In a lookbehind the strings are reversed.
func (p *parser) trie(strings [][]rune, depth int, single *node) *node {
	var alternatives []*node
	mayStop := len(strings) > 0 && len(strings[0]) == depth
	if mayStop {
		strings = strings[1:]
	}
	for len(strings) > 0 && p.err == nil {
		count := 1
		for count < len(strings) && strings[count][depth] == strings[0][depth] {
			count++
		}
		p.step(int64(count / 8))
		alternatives = append(alternatives, p.trieBranch(strings[:count], depth))
		strings = strings[count:]
	}
	if single != nil {
		alternatives = append(alternatives, single)
	}
	if mayStop || len(alternatives) == 0 {
		alternatives = append(alternatives, p.sequence(nil))
	}
	return p.alternation(alternatives)
}

// trieBranch is trie for strings that share at least one more character.
func (p *parser) trieBranch(strings [][]rune, depth int) *node {
	first, last := strings[0], strings[len(strings)-1]
	end := depth
	for end < len(first) && first[end] == last[end] {
		end++
	}
	var rest []*node
	if len(strings) > 1 {
		p.descend()
		rest = append(rest, p.trie(strings, end, nil))
		p.depth--
	}
	base := len(p.terms)
	if p.backward {
		p.terms, rest = append(p.terms, rest...), nil
	}
	shared := len(p.terms)
	for i := depth; i < end && p.err == nil; i++ {
		if p.backward {
			p.appendLiteral(shared, first[end-1-(i-depth)])
		} else {
			p.appendLiteral(shared, first[i])
		}
	}
	p.terms = append(p.terms, rest...)
	return p.closeTerms(base, p.sequence)
}
