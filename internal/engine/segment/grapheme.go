package segment

import ucd "github.com/djs-go/djs/internal/engine/unicodedata"

// A sequence is how far a grapheme has got in one of the patterns that take more than a pair to tell.
type sequence uint8

const (
	noSequence       sequence = iota
	halfFlag                  // one regional indicator
	pictograph                // and marks
	joinedPictograph          // and a joiner
	consonant                 // and marks
	linkedConsonant           // with a linker among them
)

func (s *scanner[T]) graphemeEnd(start int) int {
	last := s.at(start)
	if isControl(last.Grapheme) {
		return s.lineEnd(last)
	}
	for state := noSequence; ; {
		state = state.after(last.Grapheme)
		c := s.at(last.end)
		if isControl(c.Grapheme) || !continuesGrapheme(state, last.Grapheme, c.Grapheme) {
			return last.end
		}
		last = c
	}
}

func isControl(class ucd.GraphemeClass) bool {
	return class == ucd.GraphemeCR || class == ucd.GraphemeLF || class == ucd.GraphemeControl
}

func isExtender(class ucd.GraphemeClass) bool {
	return class == ucd.GraphemeExtend || class == ucd.GraphemeConjunctExtend || class == ucd.GraphemeLinker || class == ucd.GraphemeZWJ
}

func (state sequence) after(class ucd.GraphemeClass) sequence {
	inConjunct := state == consonant || state == linkedConsonant
	switch {
	case class == ucd.GraphemeRegionalIndicator && state != halfFlag:
		return halfFlag
	case class == ucd.GraphemePictograph:
		return pictograph
	case class == ucd.GraphemeConsonant:
		return consonant
	case state == pictograph && class == ucd.GraphemeZWJ:
		return joinedPictograph
	case inConjunct && class == ucd.GraphemeLinker:
		return linkedConsonant
	case isExtender(class) && (state == pictograph || inConjunct && class != ucd.GraphemeExtend):
		return state
	}
	return noSequence
}

func continuesGrapheme(state sequence, last, class ucd.GraphemeClass) bool {
	if isExtender(class) || class == ucd.GraphemeSpacingMark || last == ucd.GraphemePrepend {
		return true
	}
	switch class {
	case ucd.GraphemeRegionalIndicator:
		return state == halfFlag
	case ucd.GraphemePictograph:
		return state == joinedPictograph
	case ucd.GraphemeConsonant:
		return state == linkedConsonant
	case ucd.GraphemeL, ucd.GraphemeLV, ucd.GraphemeLVT:
		return last == ucd.GraphemeL
	case ucd.GraphemeV:
		return last == ucd.GraphemeL || last == ucd.GraphemeLV || last == ucd.GraphemeV
	case ucd.GraphemeT:
		return last == ucd.GraphemeLV || last == ucd.GraphemeV || last == ucd.GraphemeLVT || last == ucd.GraphemeT
	}
	return false
}

func restartsGraphemes(class ucd.GraphemeClass) bool {
	return !isExtender(class) && class != ucd.GraphemeRegionalIndicator
}
