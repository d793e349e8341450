package scanner

import (
	"fmt"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/unicodedata"
	"github.com/djs-go/djs/internal/engine/wtf8"
)

var asciiWordPart = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = isWordPart(c)
	}
	return table
}()

func isWordStart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || r == '$' || r == '_'
	}
	return unicodedata.IsIDStart(r)
}

func isWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return isWordStart(r) || isDigit(byte(r))
	}
	return r == '\u200C' || r == '\u200D' || unicodedata.IsIDContinue(r)
}

func (s *Scanner) scanWord() {
	start, end := s.pos, s.pos
	for more := true; more && s.reaches(end); more = end == s.paidTo {
		for paid := s.src[:s.paidTo]; end < len(paid) && asciiWordPart[paid[end]]; {
			end++
		}
	}
	if c := s.at(end); end == start || c == '\\' || c >= utf8.RuneSelf {
		s.reread(start, end)
		s.scanUnicodeWord(Name)
		return
	}
	s.pos, s.Text = end, s.src[start:end]
	s.Kind = Lookup(s.Text)
	s.Word = s.Kind
}

func (s *Scanner) scanPrivateName() {
	s.pos++
	s.scanUnicodeWord(PrivateName)
}

// scanUnicodeWord reads a Name or a PrivateName that may have escapes and
// characters outside ASCII.
func (s *Scanner) scanUnicodeWord(kind Kind) {
	start, first, escaped := int(s.Start), s.pos, false
	for allowed := isWordStart; s.reaches(s.pos); allowed = isWordPart {
		r, end := s.wordRune(s.pos)
		isEscape := s.src[s.pos] == '\\'
		if r < 0 || !allowed(r) {
			if isEscape {
				s.illegal(s.pos, `a backslash outside a string must begin a \u escape for a character of a name`)
				return
			}
			break
		}
		s.pos, escaped = end, escaped || isEscape
	}
	if s.pos == first {
		r, _ := wtf8.DecodeRune(s.src[start:])
		s.illegal(start, fmt.Sprintf("unexpected character %#U", r))
		return
	}
	s.Kind, s.Text = kind, s.src[start:s.pos]
	if escaped {
		text := s.buffer(s.pos - start)
		s.reread(start, s.pos)
		for offset := start; offset < s.pos && s.reaches(offset); {
			var r rune
			r, offset = s.wordRune(offset)
			text = utf8.AppendRune(text, r)
		}
		s.Text = s.keep(text)
	}
	if kind == Name {
		s.Word = Lookup(s.Text)
		if !escaped {
			s.Kind = s.Word
		}
	}
}

// wordRune reads a character or a \u escape. A bad escape gives a negative rune.
func (s *Scanner) wordRune(offset int) (r rune, end int) {
	if s.src[offset] != '\\' {
		r, size := wtf8.DecodeRune(s.src[offset:])
		return r, offset + size
	}
	if s.at(offset+1) != 'u' {
		return -1, offset
	}
	return s.unicodeEscape(offset + 2)
}
