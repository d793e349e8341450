package scanner

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/wtf8"
)

func (s *Scanner) scanString(quote byte) {
	src, start, escaped := s.src, s.pos+1, false
	end := start
	for ; s.reaches(end); end++ {
		if end = s.skipPlain(end, endsString); src[end] == '\n' || src[end] == '\r' {
			break
		}
		switch src[end] {
		case '\\':
			escaped = true
			end += max(1, s.newlineSize(end+1))
		case quote:
			s.Kind, s.Text, s.pos = String, src[start:end], end+1
			if escaped {
				text, flaws := s.cook(start, end)
				s.Text, s.Legacy = text, flaws.legacy > 0
				if flaws.malformed > 0 {
					s.illegal(flaws.malformed, malformedEscape)
				}
			}
			return
		}
	}
	s.illegal(s.pos, "unterminated string: it needs a closing "+string(quote)+" on the same line")
	s.pos = min(end, len(src))
}

// A TemplatePart is the text of a template up to a substitution or the end.
type TemplatePart struct {
	Cooked, Raw string
	// BadEscape is the offset of an escape that only a tagged template may have, or zero.
	BadEscape int32
	Last      bool
}

// TemplatePart extends the current token, a backtick or a closing brace, through
// the next ${ or backtick. If there is neither, the token becomes Illegal.
func (s *Scanner) TemplatePart() TemplatePart {
	src, start, escaped := s.src, s.pos, false
	for end := start; s.reaches(end); end++ {
		switch c := src[end]; {
		case c == '\\':
			escaped = true
			end++
		case c == '\r':
			escaped = true
		case c == '`' || c == '$' && s.at(end+1) == '{':
			part := TemplatePart{Cooked: src[start:end], Raw: src[start:end], Last: c == '`'}
			if escaped {
				s.cookTemplate(&part, start, end)
			}
			if s.pos = end + 1; !part.Last {
				s.pos++
			}
			s.End = int32(s.pos)
			return part
		}
	}
	s.illegal(int(s.Start), "unterminated template literal: missing `")
	s.pos = len(src)
	return TemplatePart{}
}

func (s *Scanner) cookTemplate(part *TemplatePart, start, end int) {
	cooked, flaws := s.cook(start, end)
	part.Cooked, part.BadEscape = cooked, int32(max(flaws.legacy, flaws.malformed))
	if !strings.Contains(part.Raw, "\r") {
		return
	}
	raw := s.buffer(end - start)
	s.reread(start, end)
	for offset := start; offset < end && s.reaches(offset); offset++ {
		if c := s.src[offset]; c != '\r' {
			raw = append(raw, c)
		} else if s.at(offset+1) != '\n' {
			raw = append(raw, '\n')
		}
	}
	part.Raw = s.keep(raw)
}

// RegExp extends the current token, / or /=, over the regular expression that it
// begins. If that does not end on this line, the token becomes Illegal.
func (s *Scanner) RegExp() (pattern, flags string) {
	start, inClass, escaped := int(s.Start)+1, false, false
	end := start
	for ; s.reaches(end) && !s.endsLine(end); end++ {
		switch c := s.src[end]; {
		case escaped:
			escaped = false
		case c == '\\':
			escaped = true
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.pos = end + 1
			s.skipFlags()
			s.End = int32(s.pos)
			return s.src[start:end], s.src[end+1 : s.pos]
		}
	}
	s.pos = end
	s.illegal(int(s.Start), "unterminated regular expression: it needs a closing / on the same line")
	return "", ""
}

func (s *Scanner) skipFlags() {
	for s.reaches(s.pos) {
		r, size := wtf8.DecodeRune(s.src[s.pos:])
		if !isWordPart(r) {
			return
		}
		s.pos += size
	}
}
