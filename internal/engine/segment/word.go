package segment

import ucd "github.com/djs-go/djs/internal/engine/unicodedata"

// A cluster is a character with the marks after it, which the rules for words look through.
type cluster struct {
	char       // end is that of the marks
	start      int
	hasMarks   bool
	endsJoined bool // in a zero-width joiner
}

func (s *scanner[T]) clusterAt(start int) cluster {
	c := cluster{char: s.at(start), start: start}
	if isLineBreak(c.Word) {
		return c
	}
	c.endsJoined = c.Word == ucd.WordZWJ
	for mark := s.at(c.end); isMark(mark.Word); mark = s.at(c.end) {
		c.end, c.hasMarks, c.endsJoined = mark.end, true, mark.Word == ucd.WordZWJ
	}
	return c
}

func (s *scanner[T]) word(start int) Segment {
	last := s.clusterAt(start)
	if isLineBreak(last.Word) {
		return Segment{Start: start, End: s.lineEnd(last.char)}
	}
	wordLike, halfFlag := isWordLike(last.Word), last.Word == ucd.WordRegionalIndicator
	// Up to lookedUp, a dictionary has found no boundary.
	for lookedUp := start; ; {
		if last.start >= lookedUp {
			var cuts bool
			if lookedUp, cuts = s.lookUp(last); cuts {
				return Segment{start, lookedUp, true}
			}
		}
		c := s.clusterAt(last.end)
		switch {
		case c.start < lookedUp && c.r != endOfText, continuesWord(last, c):
			wordLike = isWordLike(c.Word) || c.Word == ucd.WordExtendNumLet
		case halfFlag && c.Word == ucd.WordRegionalIndicator:
		case s.bridges(last, c):
			c = s.clusterAt(c.end)
		case last.Word == ucd.WordHebrewLetter && c.Word == ucd.WordSingleQuote:
		default:
			return Segment{start, last.end, wordLike}
		}
		last, halfFlag = c, false
	}
}

func continuesWord(last, c cluster) bool {
	switch {
	case last.endsJoined && c.Grapheme == ucd.GraphemePictograph:
		return true
	case last.Word == ucd.WordExtendNumLet:
		return takesConnector(c.Word)
	case c.Word == ucd.WordExtendNumLet:
		return takesConnector(last.Word)
	case c.Word == ucd.WordWSegSpace, c.Word == ucd.WordHangul:
		return last.Word == c.Word && !last.hasMarks
	case c.Word == ucd.WordKatakana:
		return last.Word == c.Word
	}
	return isAlphanumeric(last.Word) && isAlphanumeric(c.Word)
}

// bridges reports whether c is punctuation within a word or a number, as in can't and 3.4.
func (s *scanner[T]) bridges(last, c cluster) bool {
	isEither := c.Word == ucd.WordMidNumLet || c.Word == ucd.WordSingleQuote
	switch {
	case isLetter(last.Word) && (isEither || c.Word == ucd.WordMidLetter):
		return isLetter(s.at(c.end).Word)
	case last.Word == ucd.WordNumeric && (isEither || c.Word == ucd.WordMidNum),
		last.Word == ucd.WordHebrewLetter && c.Word == ucd.WordDoubleQuote:
		return s.at(c.end).Word == last.Word
	}
	return false
}

func isLineBreak(class ucd.WordClass) bool {
	return class == ucd.WordCR || class == ucd.WordLF || class == ucd.WordNewline
}

func isMark(class ucd.WordClass) bool {
	return class == ucd.WordExtend || class == ucd.WordFormat || class == ucd.WordZWJ
}

func isLetter(class ucd.WordClass) bool {
	return class == ucd.WordALetter || class == ucd.WordHebrewLetter || class == ucd.WordUnspaced
}

func isAlphanumeric(class ucd.WordClass) bool { return isLetter(class) || class == ucd.WordNumeric }

// takesConnector reports whether a class stays together with an underscore.
func takesConnector(class ucd.WordClass) bool {
	return isAlphanumeric(class) || class == ucd.WordKatakana || class == ucd.WordExtendNumLet
}

func isWordLike(class ucd.WordClass) bool {
	return isAlphanumeric(class) || isChineseOrJapanese(class) || class == ucd.WordHangul || class == ucd.WordIdeograph
}

func isChineseOrJapanese(class ucd.WordClass) bool {
	return class == ucd.WordHanOrHiragana || class == ucd.WordKatakana
}

func restartsWords(class ucd.WordClass) bool {
	switch class {
	case ucd.WordMidLetter, ucd.WordMidNum, ucd.WordMidNumLet, ucd.WordSingleQuote, ucd.WordDoubleQuote,
		ucd.WordRegionalIndicator, ucd.WordUnspaced:
		return false
	}
	return !isMark(class) && !isChineseOrJapanese(class)
}
