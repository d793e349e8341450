package regex

import "cmp"

// A long alternation is mostly keywords. Past its first few alternatives, those that are
// just a text share one node and one instruction, which goes through a list of them.
const (
	fewAlternatives = 8
	// wordBytes is what a word counts for, with its place in a slice that grows.
	wordBytes = 96
	// wordsPerScan is how many words are tried between two looks at the fuel.
	wordsPerScan = 256
)

// A word is a text, with a bit in anyCase for each letter that may be in either case.
type word struct {
	text    []uint16
	anyCase uint32
}

type wordList struct{ words []word }

// addAlternative adds a node to the disjunction at base.
func (p *parser) addAlternative(base int, n *node) {
	if len(p.terms)-base < fewAlternatives || n != p.newestText {
		p.terms = append(p.terms, n)
		return
	}
	p.keep(wordBytes)
	text, size := word{n.text, n.anyCase}, n.size
	if last := p.terms[len(p.terms)-1]; last.kind == nodeWords {
		p.spare, n = n, last
	} else {
		*n = node{kind: nodeWords, list: new(wordList)}
		p.terms = append(p.terms, n)
	}
	p.newestText = nil
	n.list.words, n.size = append(n.list.words, text), capSize(int64(n.size+size+1))
}

func (e *emitter) emitWords(list *wordList, next *inst) *inst {
	if e.expand || e.backward {
		var entry *inst
		for i := len(list.words) - 1; i >= 0 && e.step(1); i-- {
			if text := e.emitText(list.words[i], next); entry == nil {
				entry = text
			} else {
				entry = e.add(inst{op: opFork, next: text, alt: entry})
			}
		}
		return cmp.Or(entry, next)
	}
	index := int32(len(e.lists))
	e.lists = append(e.lists, list.words)
	in := inst{op: opWords, register: index, first: e.newSet(), next: next, alt: e.add(inst{op: opMoreWords, register: index, next: next})}
	for i, w := range list.words {
		if i%16 == 0 && !e.step(1) {
			break
		}
		in.first.addAll(w.start())
	}
	return e.add(in)
}

// findWord returns the first of some words that the subject starts with, or their count,
// and the fuel that took.
func findWord[U unit](words []word, subject []U) (index, fuel int) {
	for i, w := range words {
		if len(w.text) <= len(subject) && uint16(subject[0])|uint16(w.anyCase&1)*caseBit == w.text[0] {
			if fuel += 1 + len(w.text)/4; startsWith(subject, w) {
				return i, fuel + i/2
			}
		}
	}
	return len(words), fuel + len(words)/2
}

// startsWith compares a word with a subject that is long enough.
func startsWith[U unit](subject []U, w word) bool {
	for i, u := range subject[:len(w.text)] {
		if uint16(u)|uint16(w.anyCase&1)*caseBit != w.text[i] {
			return false
		}
		w.anyCase >>= 1
	}
	return true
}

// start returns the units that a word may start with.
func (w word) start() *unitSet {
	if w.anyCase&1 != 0 {
		return &eitherCase[w.text[0]-'a']
	}
	return &soleUnits[min(w.text[0], keyWide)]
}
