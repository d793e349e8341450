package segment

import ucd "github.com/djs-go/djs/internal/engine/unicodedata"

func (s *scanner[T]) sentenceEnd(start int) int {
	var last ucd.SentenceClass
	for c := s.at(start); ; {
		if endsParagraph(c.Sentence) {
			return s.lineEnd(c)
		}
		if !isTerminator(c.Sentence) {
			last = c.Sentence
			_, c = s.skipMarks(c)
			continue
		}
		isFullStop := c.Sentence == ucd.SentenceATerm
		end, next := s.skipMarks(c)
		// As in 3.4 and U.S.
		inWord := next.Sentence == ucd.SentenceNumeric || next.Sentence == ucd.SentenceUpper && (last == ucd.SentenceUpper || last == ucd.SentenceLower)
		for _, trailer := range [...]ucd.SentenceClass{ucd.SentenceClose, ucd.SentenceSp} {
			for next.Sentence == trailer {
				end, next = s.skipMarks(next)
			}
		}
		goesOn := endsParagraph(next.Sentence) || isTerminator(next.Sentence) || next.Sentence == ucd.SentenceSContinue
		if !goesOn && !(isFullStop && (inWord || s.lowerCaseFollows(next))) {
			return end
		}
		last, c = c.Sentence, next
	}
}

// skipMarks returns the end of c with its marks, and the character there.
func (s *scanner[T]) skipMarks(c char) (end int, next char) {
	for {
		if next = s.at(c.end); next.Sentence != ucd.SentenceExtend && next.Sentence != ucd.SentenceFormat {
			return c.end, next
		}
		c = next
	}
}

// lowerCaseFollows reports whether the first letter from c on, in this sentence, is a small one.
func (s *scanner[T]) lowerCaseFollows(c char) bool {
	for ; !endsParagraph(c.Sentence) && !isTerminator(c.Sentence); c = s.at(c.end) {
		if c.Sentence == ucd.SentenceLower || c.Sentence == ucd.SentenceUpper || c.Sentence == ucd.SentenceOLetter {
			break
		}
	}
	return c.Sentence == ucd.SentenceLower
}

func endsParagraph(class ucd.SentenceClass) bool {
	return class == ucd.SentenceCR || class == ucd.SentenceLF || class == ucd.SentenceSep
}

func isTerminator(class ucd.SentenceClass) bool {
	return class == ucd.SentenceATerm || class == ucd.SentenceSTerm
}

func restartsSentences(class ucd.SentenceClass) bool {
	switch class {
	case ucd.SentenceExtend, ucd.SentenceFormat, ucd.SentenceClose, ucd.SentenceSp:
		return false
	}
	return !isTerminator(class)
}
