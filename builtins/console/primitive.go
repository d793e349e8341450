package console

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/djs-go/djs/interp"
)

// maxString is how much of a string is shown in quotes.
const maxString = 10_000

func (p *printer) primitive(v interp.Value) {
	switch {
	case v.IsString():
		p.stringLiteral(v)
	case v.IsSymbol():
		p.write("Symbol(")
		if description := p.vm.SymbolDescription(v); description.IsString() {
			p.plain(description)
		}
		p.write(")")
	case v.IsNumber() && v.Float() == 0 && math.Signbit(v.Float()):
		p.write("-0")
	default:
		if p.asString(v); v.IsBigInt() {
			p.write("n")
		}
	}
}

// asString writes what ToString gives, so for an object it runs a script.
func (p *printer) asString(v interp.Value) {
	if p.err != nil {
		return
	}
	if s, err := p.vm.ToString(v); p.ok(err) {
		p.plain(s)
	}
}

// stringLiteral quotes a string, line by line if it is too long for one.
func (p *printer) stringLiteral(s interp.Value) {
	const leastToSplit = 16
	length := p.flat(s)
	shown := min(length, maxString)
	from := 0
	for shown > max(leastToSplit, p.lineWidth-p.indent-4) && p.err == nil {
		end := p.find(s, from, shown, '\n') + 1
		if end >= shown {
			break
		}
		p.quote(s, from, end)
		p.write(" +")
		p.newline(p.indent + 2)
		from = end
	}
	if p.quote(s, from, shown); length > shown {
		p.write("... ")
		p.counted(int64(length-shown), "more character")
	}
}

// quote writes part of a flat string in the first kind of quotes that needs no escape.
func (p *printer) quote(s interp.Value, from, to int) {
	has := func(c uint16) bool { return p.find(s, from, to, c) < to }
	mark := "'"
	switch {
	case !has('\''):
	case !has('"'):
		mark = `"`
	case !has('`') && !p.hasPlaceholder(s, from, to):
		mark = "`"
	}
	p.write(mark)
	p.encode(s, from, to, func(dst []byte, r rune) []byte { return p.escape(dst, r, rune(mark[0])) })
	p.write(mark)
}

func (p *printer) hasPlaceholder(s interp.Value, from, to int) bool {
	var last uint16
	return p.scan(s, from, to, func(unit uint16) bool {
		found := last == '$' && unit == '{'
		last = unit
		return found
	}) < to
}

func (p *printer) escape(dst []byte, r, mark rune) []byte {
	const fuelPerEscape = 24
	isControl := r < ' ' || r >= 0x7F && r <= 0x9F
	switch {
	case r == mark || r == '\\':
		return append(dst, '\\', byte(r))
	case !isControl && !utf16.IsSurrogate(r):
		return utf8.AppendRune(dst, r)
	}
	if i := strings.IndexRune("\b\t\n\f\r", r); i >= 0 {
		return append(dst, '\\', "btnfr"[i])
	}
	if p.vm.Accrue(fuelPerEscape); isControl {
		return fmt.Appendf(dst, `\x%02X`, r)
	}
	return fmt.Appendf(dst, `\u%04x`, r)
}

func isDigit(unit uint16) bool { return unit-'0' < 10 }

func (p *printer) isIdentifier(s interp.Value) bool {
	n := p.flat(s)
	isOther := func(unit uint16) bool { return unit|0x20-'a' >= 26 && unit != '_' && !isDigit(unit) }
	return n > 0 && !isDigit(p.vm.View(s).At(0)) && p.scan(s, 0, n, isOther) == n
}

var keyProto = interp.Name("__proto__")

// key writes a property's name, in brackets unless it is an enumerable string.
func (p *printer) key(key interp.Key, enumerable bool) {
	name, err := p.vm.KeyValue(key)
	escaped := func(dst []byte, r rune) []byte { return p.escape(dst, r, '\'') }
	switch {
	case !p.ok(err):
	case key.IsSymbol():
		p.write("[Symbol(")
		if description := p.vm.SymbolDescription(name); description.IsString() {
			p.encode(description, 0, p.flat(description), escaped)
		}
		p.write(")]")
	case p.vm.SameKey(key, keyProto):
		p.write("['__proto__']")
	case !enumerable:
		p.write("[")
		p.encode(name, 0, p.flat(name), escaped)
		p.write("]")
	case p.isIdentifier(name):
		p.plain(name)
	default:
		p.quote(name, 0, p.flat(name))
	}
}
