package weburl

import (
	"encoding/hex"
	"strings"
)

// An escapeSet has a bit for each character from "!" to "~" that must be escaped, and
// for the space. All other bytes always are.
type escapeSet struct{ low, high uint64 }

const (
	fragmentLow = 1<<' ' | 1<<'"' | 1<<'<' | 1<<'>'
	queryLow    = fragmentLow | 1<<'#'
	pathLow     = queryLow | 1<<'?'
	userinfoLow = pathLow | 1<<'/' | 1<<':' | 1<<';' | 1<<'='
	formLow     = userinfoLow | 1<<'!' | 1<<'$' | 1<<'%' | 1<<'&' | 1<<'\'' | 1<<'(' | 1<<')' | 1<<'+' | 1<<','

	fragmentHigh = 1 << '`' >> 64
	pathHigh     = fragmentHigh | (1<<'^'|1<<'{'|1<<'}')>>64
	userinfoHigh = pathHigh | (1<<'@'|1<<'['|1<<'\\'|1<<']'|1<<'|')>>64
	formHigh     = userinfoHigh | 1<<'~'>>64
)

var (
	inOpaque       = escapeSet{}
	inFragment     = escapeSet{fragmentLow, fragmentHigh}
	inQuery        = escapeSet{queryLow, 0}
	inSpecialQuery = escapeSet{queryLow | 1<<'\'', 0}
	inPath         = escapeSet{pathLow, pathHigh}
	inUserinfo     = escapeSet{userinfoLow, userinfoHigh}
	inForm         = escapeSet{formLow &^ (1 << ' '), formHigh}
)

func (s escapeSet) has(c byte) bool {
	return c < ' ' || c > '~' || (s.low>>c|s.high>>(c-64))&1 != 0
}

// escape percent-encodes a text.
func (p *parser) escape(text string, set escapeSet) string {
	size := len(text)
	for i := range len(text) {
		if i%stretch == 0 && !p.pay(1+min(stretch, len(text)-i)/4) {
			return ""
		}
		if set.has(text[i]) {
			size += 2
		}
	}
	if size == len(text) || !p.lease(size) {
		return text
	}
	const digits = "0123456789ABCDEF"
	var b strings.Builder
	b.Grow(size)
	for i := range len(text) {
		if i%stretch == 0 && !p.pay(min(stretch, len(text)-i)) {
			return ""
		}
		if c := text[i]; set.has(c) {
			b.Write([]byte{'%', digits[c>>4], digits[c&15]})
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// unescape percent-decodes a text, to bytes that need not be UTF-8.
func (p *parser) unescape(text string) string {
	if !strings.Contains(text, "%") || !p.lease(len(text)) {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	for i := 0; i < len(text) && p.pay(1); i++ {
		c := [1]byte{text[i]}
		if c[0] == '%' && i+2 < len(text) && isHex(text[i+1]) && isHex(text[i+2]) {
			_, _ = hex.Decode(c[:], []byte(text[i+1:i+3]))
			i += 2
		}
		b.WriteByte(c[0])
	}
	return b.String()
}

func isHex(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }
