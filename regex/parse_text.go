package regex

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// maxTextUnits keeps the comparison of one text short, and gives each unit a bit of a uint32.
const maxTextUnits = 31

// caseBit is all that tells the two cases of an ASCII letter apart.
const caseBit = 0x20

var wordUnits = unitSet{0x03FF << 48, 0x07FFFFFE_87FFFFFE}

// parseWord reads letters and digits that no quantifier follows, and reports whether there
// were any. They are most of a long pattern.
func (p *parser) parseWord(base int) bool {
	rest, length := p.pattern[p.pos:], 0
	for length < min(len(rest), maxTextUnits) && rest[length] < utf8.RuneSelf && wordUnits.has(uint(rest[length])) {
		length++
	}
	if next := p.peekAt(length); length > 0 && (next == '*' || next == '+' || next == '?' || next == '{') {
		length--
	}
	p.pos += length
	folding := p.folding()
	for word := rest[:length]; len(word) > 0; {
		if folding == unicodeCase {
			p.appendLiteral(base, rune(word[0]))
			word = word[1:]
			continue
		}
		n := p.openText(base)
		taken := min(len(word), maxTextUnits-len(n.text))
		n.addUnits(folding != exactCase, word[:taken]...)
		word, p.units = word[taken:], p.units[taken:]
	}
	return length > 0
}

// appendLiteral adds a character to the sequence at base. It joins the text before it
// where comparing code units, less the case of ASCII letters, is enough.
func (p *parser) appendLiteral(base int, r rune) {
	folding := p.folding()
	// The long s and the Kelvin sign are the only characters that fold into ASCII.
	needsClass := folding == unicodeCase && (r|caseBit == 'k' || r|caseBit == 's')
	if r >= utf8.RuneSelf {
		needsClass = p.byCodePoint && utf16.IsSurrogate(r) || folding.next(r) != r
	}
	if needsClass {
		p.terms = append(p.terms, p.classNode(p.literalClass(r)))
		return
	}
	n := p.openText(base)
	if r > 0xFFFF {
		lead, trail := utf16.EncodeRune(r)
		n.addUnits(false, uint16(lead))
		r, p.units = trail, p.units[1:]
	}
	n.addUnits(folding != exactCase, uint16(r))
	p.units = p.units[1:]
}

// openText returns a text at the end of the sequence at base, which p.units goes on from.
func (p *parser) openText(base int) *node {
	if last := len(p.terms) - 1; last >= base && p.terms[last] == p.newestText && len(p.newestText.text) < maxTextUnits {
		return p.newestText
	}
	if need := maxTextUnits + 1; len(p.units) < need {
		const chunk = 1024
		size := min(need+len(p.pattern)-min(p.pos, len(p.pattern)), chunk)
		p.keep(2 * int64(size))
		p.units = make([]uint16, size)
	}
	p.newestText = p.newNode(node{kind: nodeText, text: p.units[:0]})
	p.terms = append(p.terms, p.newestText)
	return p.newestText
}

func (n *node) addUnits(anyCase bool, units ...uint16) {
	start, letters := len(n.text), n.anyCase
	text := n.text[:start+len(units)]
	for i, u := range units {
		if text[start+i] = u; anyCase && isLetter(rune(u)) {
			text[start+i], letters = u|caseBit, letters|1<<((start+i)&31)
		}
	}
	n.text, n.size, n.anyCase = text, int32(len(text)), letters
}

func (p *parser) literalClass(r rune) *class {
	key := letter{r, p.folding()}
	if known, ok := p.letters[key]; ok {
		return known
	}
	p.keep(rangeBytes)
	c := p.leaf(unicodedata.Set{r, r + 1}, false, key.folding)
	// Only a long pattern repeats its letters often enough for a table.
	const longPattern = 256
	if len(p.pattern) >= longPattern && p.use(stringBytes) {
		if p.letters == nil {
			p.letters = map[letter]*class{}
		}
		p.letters[key] = c
	}
	return c
}
