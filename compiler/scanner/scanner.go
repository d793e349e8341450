// Package scanner turns source text into tokens. It is part of the engine's
// insides, not an offered API.
//
// The source is WTF-8. A Scanner holds one token. Where only the grammar can
// tell what follows, the parser says so: it calls RegExp on a slash, and
// TemplatePart on a backtick or on the brace that ends a substitution. An error
// is a token of kind Illegal, and the parser must not go past it.
package scanner

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/wtf8"
)

// A Scanner reads tokens from one source.
type Scanner struct {
	Token
	// Decoded is the memory of all the texts so far that are not parts of the source.
	Decoded int64

	src     string
	pos     int
	peeked  int // how far Peek has read
	paidTo  int
	module  bool
	payer   slab.Payer
	scratch []byte
}

// Init prepares s to read src, and reads the first token. A module has no HTML comments.
// The payer is paid before s allocates or reads on.
func (s *Scanner) Init(src string, module bool, payer slab.Payer) {
	*s = Scanner{src: src, module: module, payer: payer}
	for start, piece := range Pieces(src) {
		payer.Work(int64(len(piece) / checkedPerFuel))
		if offset := firstInvalidByte(piece); offset >= 0 {
			s.illegal(start+offset, fmt.Sprintf("the source is not valid UTF-8 (byte 0x%02X); save it as UTF-8", piece[offset]))
			return
		}
	}
	if text := strings.TrimPrefix(src, "\uFEFF"); strings.HasPrefix(text, "#!") {
		s.skipLine()
	}
	s.Next()
}

func firstInvalidByte(src string) int {
	if utf8.ValidString(src) {
		return -1
	}
	for offset := 0; offset < len(src); {
		r, size := wtf8.DecodeRune(src[offset:])
		if r == utf8.RuneError && size == 1 {
			return offset
		}
		offset += size
	}
	return -1
}

// Next moves to the next token.
func (s *Scanner) Next() {
	// This loop takes the commonest tokens, as far as the source has been paid for.
	paid, pos, newline := s.src[:s.paidTo], s.pos, false
	for uint(pos) < uint(len(paid)) {
		c := paid[pos]
		kind, end := firstBytes[c], pos+1
		switch {
		case c == ' ':
			pos++
			continue
		case kind == Name:
			for uint(end) < uint(len(paid)) && asciiWordPart[paid[end]] {
				end++
			}
			if uint(end) < uint(len(paid)) && paid[end] < utf8.RuneSelf && paid[end] != '\\' {
				text := paid[pos:end]
				s.Token, s.pos = Token{NewlineBefore: newline, Start: int32(pos), End: int32(end), Text: text}, end
				s.Kind = Lookup(text)
				s.Word = s.Kind
				return
			}
		case kind != EOF && (kind != Dot || end < len(paid) && firstBytes[paid[end]] == Name):
			s.Token, s.pos = Token{Kind: kind, NewlineBefore: newline, Start: int32(pos), End: int32(end)}, end
			return
		case c == '\n':
			pos, newline = afterIndent(paid, end), true
			continue
		}
		break
	}
	s.pos = pos
	s.scanAny(newline)
}

// afterIndent skips spaces, eight at a time. It may leave some near the end of src.
func afterIndent(src string, pos int) int {
	const spaces = 0x2020202020202020
	for ; pos+8 <= len(src); pos += 8 {
		if others := binary.LittleEndian.Uint64([]byte(src[pos:pos+8])) ^ spaces; others != 0 {
			return pos + bits.TrailingZeros64(others)/8
		}
	}
	return pos
}

// scanAny is Next for any token. Newline says that a line has ended since the last.
func (s *Scanner) scanAny(newline bool) {
	atStart := s.End == 0
	s.Token = Token{NewlineBefore: newline}
	for s.reaches(s.pos) {
		s.Start = int32(s.pos)
		switch c := s.src[s.pos]; c {
		case ' ', '\t', '\v', '\f':
			s.pos++
			continue
		case '\n', '\r':
			s.pos, s.NewlineBefore = afterIndent(s.src[:s.paidTo], s.pos+1), true
			continue
		case '(', ')', '{', '}', '[', ']', ',', ';', ':', '~', '`':
			s.take(firstBytes[c], 1)
		case '"', '\'':
			s.scanString(c)
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			s.scanNumber()
		case '.':
			if isDigit(s.at(s.pos + 1)) {
				s.scanNumber()
			} else if s.lookingAt("...") {
				s.take(Ellipsis, 3)
			} else {
				s.take(Dot, 1)
			}
		case '/':
			if next := s.at(s.pos + 1); next == '/' {
				s.skipLine()
				continue
			} else if next != '*' {
				s.scanOperator()
			} else if s.skipComment() {
				continue
			}
		case '<':
			if !s.lookingAt("<!--") {
				s.scanOperator()
			} else if s.module {
				s.take(Less, 1)
			} else {
				s.skipLine()
				continue
			}
		case '-':
			if !s.lookingAt("-->") {
				s.scanOperator()
			} else if s.module || !s.NewlineBefore && !atStart {
				s.take(Dec, 2)
			} else {
				s.skipLine()
				continue
			}
		case '?', '=', '!', '>', '+', '*', '%', '&', '|', '^':
			s.scanOperator()
		case '@':
			s.illegal(s.pos, "unexpected '@': decorators are not supported")
		case '#':
			s.scanPrivateName()
		default:
			if c >= utf8.RuneSelf && s.skipWideSpace() {
				continue
			}
			s.scanWord()
		}
		s.End = int32(s.pos)
		return
	}
	s.Start, s.End = int32(s.pos), int32(s.pos)
}

// Peek returns the token that is distance tokens ahead, or an Illegal one before it.
func (s *Scanner) Peek(distance int) Token {
	current, pos := s.Token, s.pos
	for ; distance > 0 && s.Kind != Illegal; distance-- {
		s.Next()
	}
	ahead := s.Token
	s.Token, s.pos, s.peeked = current, pos, max(s.peeked, s.pos)
	return ahead
}

// A Place is a token that a scanner can return to.
type Place struct {
	Token
	pos int
}

// Place returns where s is.
func (s *Scanner) Place() Place { return Place{s.Token, s.pos} }

// Return goes back. It pays for reading again what it had read since, and returns how
// many bytes that is.
func (s *Scanner) Return(to Place) int64 {
	distance := int64(max(s.pos, s.peeked) - to.pos)
	s.payer.Work(distance)
	s.Token, s.pos, s.peeked = to.Token, to.pos, 0
	return distance
}

// SkipTo moves to the token after one that is known to end at offset.
func (s *Scanner) SkipTo(offset int32) {
	s.pos = int(offset)
	s.Next()
}

// at returns the byte at offset, or zero past the end.
func (s *Scanner) at(offset int) byte {
	if offset < len(s.src) {
		return s.src[offset]
	}
	return 0
}

func (s *Scanner) lookingAt(text string) bool { return strings.HasPrefix(s.src[s.pos:], text) }

func (s *Scanner) take(kind Kind, size int) {
	s.Kind = kind
	s.pos += size
}

func (s *Scanner) illegal(offset int, message string) {
	s.Kind, s.Start, s.Text = Illegal, int32(offset), message
}

// skipComment reports whether the comment was closed.
func (s *Scanner) skipComment() bool {
	for end := s.pos + len("/*"); s.reaches(end); end++ {
		if end = s.skipPlain(end, endsComment); s.src[end] == '*' && s.at(end+1) == '/' {
			s.pos = end + len("*/")
			return true
		}
		s.NewlineBefore = s.NewlineBefore || s.endsLine(end)
	}
	s.pos = len(s.src)
	s.illegal(int(s.Start), "unterminated comment: missing */")
	return false
}

func (s *Scanner) skipLine() {
	for ; s.reaches(s.pos); s.pos++ {
		if s.pos = s.skipPlain(s.pos, mayEndLine); s.endsLine(s.pos) {
			return
		}
	}
}

// The sets of bytes that skipPlain can stop at.
const (
	mayEndLine uint8 = 1 << iota
	endsComment
	endsString
)

var stopsAt = [256]uint8{
	'\n': mayEndLine | endsComment | endsString, '\r': mayEndLine | endsComment | endsString,
	0xE2: mayEndLine | endsComment, // the first byte of U+2028 and U+2029
	'*':  endsComment, '"': endsString, '\'': endsString, '\\': endsString,
}

// skipPlain moves from an offset that is paid for to the first byte in a set, or else
// to the last that is paid for.
func (s *Scanner) skipPlain(offset int, set uint8) int {
	for paid := s.src[:s.paidTo-1]; uint(offset) < uint(len(paid)) && stopsAt[paid[offset]]&set == 0; {
		offset++
	}
	return offset
}

func (s *Scanner) endsLine(offset int) bool {
	return s.src[offset]-' ' > '~'-' ' && s.newlineSize(offset) > 0
}

// newlineSize returns the size of the line terminator at offset, or zero.
func (s *Scanner) newlineSize(offset int) int {
	switch s.at(offset) {
	case '\n':
		return 1
	case '\r':
		if s.at(offset+1) == '\n' {
			return 2
		}
		return 1
	case "\u2028"[0]:
		if rest := s.src[offset:]; strings.HasPrefix(rest, "\u2028") || strings.HasPrefix(rest, "\u2029") {
			return len("\u2028")
		}
	}
	return 0
}

// skipWideSpace skips one space or line terminator outside ASCII, if there is one.
func (s *Scanner) skipWideSpace() bool {
	r, size := wtf8.DecodeRune(s.src[s.pos:])
	if !numtext.IsSpace(r) {
		return false
	}
	s.NewlineBefore = s.NewlineBefore || s.newlineSize(s.pos) > 0
	s.pos += size
	return true
}
