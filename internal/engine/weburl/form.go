package weburl

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/meter"
)

const fuelPerField = 12

// EscapeField returns a name or a value as a form's query has it.
func EscapeField(m meter.Meter, text string) (string, error) {
	p := parser{meter: m}
	text = p.swap(p.escape(text, inForm), " ", "+")
	return text, p.err
}

// UnescapeField is the inverse of EscapeField. Its result need not be UTF-8.
func UnescapeField(m meter.Meter, text string) (string, error) {
	p := parser{meter: m}
	text = p.unescape(p.swap(text, "+", " "))
	return text, p.err
}

func (p *parser) swap(text, from, to string) string {
	if n := strings.Count(text, from); p.pay(fuelPerField+len(text)/16+2*n) && n > 0 && p.lease(len(text)) {
		return strings.ReplaceAll(text, from, to)
	}
	return text
}
