// Package segment cuts text into graphemes, words and sentences, by UAX #29 on Unicode 17.
// It is part of the engine's insides.
//
// The end of a segment follows from its start and the text alone, so no state is kept between
// two, and nothing is allocated. Scripts that are written without spaces are cut by dictionaries
// if the host has package locales. Those are unpacked on first use, immutable and shared.
package segment

import (
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// A Text is a string of JavaScript.
type Text interface {
	Len() int
	CodePointAt(i int) (r rune, size int)
}

// Rules say what a segment is.
type Rules uint8

// The rules.
const (
	Graphemes Rules = iota
	Words
	Sentences
	// GreekSentences may also end in a semicolon, which is the Greek question mark.
	GreekSentences
)

// A Segment is a range of code units.
type Segment struct {
	Start, End int
	// WordLike tells words and numbers from spaces, punctuation and symbols.
	WordLike bool
}

// charFuel is the price of reading a character and looking it up.
const charFuel = 3

// Next returns the segment at start, which is zero or the end of another, and within the text.
func Next[T Text](m meter.Meter, rules Rules, text T, start int) (Segment, error) {
	s := newScanner(m, rules, text)
	found := s.next(start)
	return found, s.tab.Settle()
}

// Containing returns the segment that has a code unit. It looks back twice as far each time,
// until it meets a boundary.
func Containing[T Text](m meter.Meter, rules Rules, text T, index int) (Segment, error) {
	s := newScanner(m, rules, text)
	from := s.restartPoint(max(0, index-1))
	found := s.next(from)
	for from > 0 && found.End > index && s.tab.Add(1) {
		from = s.restartPoint(max(0, from-(index-from)))
		found = s.next(from)
	}
	for found.End <= index && s.tab.Add(1) {
		found = s.next(found.End)
	}
	return found, s.tab.Settle()
}

type scanner[T Text] struct {
	text   T
	length int
	rules  Rules
	tab    meter.Tab
}

func newScanner[T Text](m meter.Meter, rules Rules, text T) scanner[T] {
	return scanner[T]{text, text.Len(), rules, meter.Tab{Meter: m}}
}

// A char is a code point of the text, and where it ends.
type char struct {
	unicodedata.Breaks
	r   rune
	end int
}

// endOfText is the rune of a char that is not there.
const endOfText = -1

// at reads a character. The end of the text, or of the fuel, reads as a line feed of no width,
// since every rule stops at that.
func (s *scanner[T]) at(i int) char {
	if i >= s.length || !s.tab.Add(charFuel) {
		return char{unicodedata.BreaksOf('\n'), endOfText, i}
	}
	r, size := s.text.CodePointAt(i)
	c := char{unicodedata.BreaksOf(r), r, i + size}
	if s.rules == GreekSentences && (r == ';' || r == '\u037e') {
		c.Sentence = unicodedata.SentenceSTerm
	}
	return c
}

// lineEnd returns the end of a line break that starts with c.
func (s *scanner[T]) lineEnd(c char) int {
	if c.r == '\r' && s.at(c.end).r == '\n' {
		return c.end + 1
	}
	return c.end
}

func (s *scanner[T]) next(start int) Segment {
	switch s.rules {
	case Graphemes:
		return Segment{Start: start, End: s.graphemeEnd(start)}
	case Words:
		return s.word(start)
	}
	return Segment{Start: start, End: s.sentenceEnd(start)}
}

// restartPoint returns the last index up to i from which the following boundaries come out
// as they do from the start of the text.
func (s *scanner[T]) restartPoint(i int) int {
	for ; i > 0; i-- {
		if s.at(i-1).end > i {
			continue // within a surrogate pair
		}
		switch c := s.at(i); s.rules {
		case Graphemes:
			if restartsGraphemes(c.Grapheme) {
				return i
			}
		case Words:
			if restartsWords(c.Word) {
				return i
			}
		default:
			if restartsSentences(c.Sentence) {
				return i
			}
		}
	}
	return 0
}
