package numformat

import (
	"strings"
	"unicode"

	"github.com/djs-go/djs/internal/engine/parts"
)

const (
	kindCurrency = "currency"
	kindDecimal  = "decimal"
	kindGroup    = "group"
	kindUnit     = "unit"
)

// A Text collects what formats write. The zero value is empty, and keeps no parts.
type Text struct {
	KeepParts bool

	bytes  []byte
	spans  []span
	source string
}

type span struct {
	kind, source string
	end          int
}

func (t *Text) add(kind, text string) {
	if text != "" {
		t.addSome(kind, text)
	}
}

func (t *Text) addSome(kind, text string) {
	if t.bytes == nil {
		t.bytes = make([]byte, 0, 32)
	}
	if len(text) == 1 {
		t.bytes = append(t.bytes, text[0])
	} else {
		t.bytes = append(t.bytes, text...)
	}
	if !t.KeepParts {
		return
	}
	if last := len(t.spans) - 1; last >= 0 && t.spans[last].kind == kind && t.spans[last].source == t.source {
		t.spans = t.spans[:last]
	}
	t.spans = append(t.spans, span{kind, t.source, len(t.bytes)})
}

func (t *Text) String() string { return string(t.bytes) }

func isBlank(r rune) bool { return unicode.In(r, unicode.Zs, unicode.Bidi_Control) }

// Parts returns the pieces of a text, which is a single literal unless it keeps them. Spaces
// and marks of direction around a sign or a name are literals.
func (t *Text) Parts() (list parts.List) {
	text, start := t.String(), 0
	if !t.KeepParts {
		list.Add(parts.Literal, text)
	}
	for _, s := range t.spans {
		value := text[start:s.end]
		start = s.end
		before, after := "", ""
		if s.kind != kindGroup && s.kind != kindDecimal {
			rest := strings.TrimLeftFunc(value, isBlank)
			before, value = value[:len(value)-len(rest)], strings.TrimRightFunc(rest, isBlank)
			after = rest[len(value):]
		}
		list.Append(
			parts.Part{Type: parts.Literal, Value: before, Source: s.source},
			parts.Part{Type: s.kind, Value: value, Source: s.source},
			parts.Part{Type: parts.Literal, Value: after, Source: s.source},
		)
	}
	return list
}
