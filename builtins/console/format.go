package console

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/global"
	"github.com/djs-go/djs/builtins/json"
	"github.com/djs-go/djs/interp"
)

// arguments writes a call's arguments from the given one on, with spaces between. If
// the first is a string, its directives take the ones after it.
func (p *printer) arguments(c interp.Call, first int) {
	next := first
	if c.Arg(first).IsString() && c.Len() > first+1 {
		next = p.template(c, first)
	}
	for loop := p.vm.Loop(); next < c.Len() && p.ok(loop.Next()); next++ {
		if next > first {
			p.write(" ")
		}
		if v := c.Arg(next); v.IsString() {
			p.plain(v)
		} else {
			p.inspect(v, style{depth: usualDepth})
		}
	}
}

// template returns the index of the first argument that no directive took.
func (p *printer) template(c interp.Call, first int) (next int) {
	text, next := c.Arg(first), first+1
	length := p.flat(text)
	for from, loop := 0, p.vm.Loop(); from < length && p.ok(loop.Next()); {
		at := p.find(text, from, length, '%')
		if at >= length-1 {
			p.encode(text, from, length, utf8.AppendRune)
			break
		}
		p.encode(text, from, at, utf8.AppendRune)
		switch letter := rune(p.vm.View(text).At(at + 1)); {
		case letter == '%':
			p.write("%")
			from = at + 2
		case next < c.Len() && strings.ContainsRune("sdifjoOc", letter):
			p.directive(letter, c.Arg(next))
			from, next = at+2, next+1
		default:
			p.write("%")
			from = at + 1
		}
	}
	return next
}

// directive writes one argument. The conversions that a script asks for here do run
// its toString, valueOf and toJSON.
func (p *printer) directive(letter rune, v interp.Value) {
	const detailedDepth = 4
	switch {
	case p.err != nil, letter == 'c':
	case letter == 'O':
		p.inspect(v, style{depth: usualDepth})
	case letter == 'o':
		p.inspect(v, style{depth: detailedDepth, hidden: true})
	case letter == 'j':
		p.json(v)
	case letter != 's':
		p.numeric(letter, v)
	case v.IsString(), p.vm.IsCallable(v), v.IsObject() && p.hasOwnText(v):
		p.asString(v)
	default:
		p.inspect(v, style{})
	}
}

// hasOwnText reports whether a script has said how an object turns into a string.
func (p *printer) hasOwnText(o interp.Value) bool {
	o = p.target(o)
	isScripted := func(f interp.Value) bool { return p.vm.IsCallable(f) && p.vm.BuiltinOf(f) == nil }
	return isScripted(p.stored(o, interp.KeyToString)) || isScripted(p.stored(o, interp.SymbolToPrimitive))
}

func (p *printer) numeric(letter rune, v interp.Value) {
	vm := p.vm
	var err error
	switch {
	case v.IsSymbol():
		v = interp.Number(math.NaN())
	case letter == 'd', letter == 'i' && v.IsBigInt():
		v, err = vm.ToNumeric(v)
	default:
		parse := global.ParseFloat
		if letter == 'i' {
			parse = global.ParseInt
		}
		if v, err = vm.ToString(v); err == nil {
			v, err = vm.Call(vm.Intrinsic(parse), interp.Undefined, v)
		}
	}
	if p.ok(err) {
		p.primitive(v)
	}
}

func (p *printer) json(v interp.Value) {
	text, err := json.Stringify(p.vm, v)
	exception, thrown := p.vm.Catch(err)
	switch {
	case thrown && strings.Contains(p.storedName(exception, interp.KeyMessage), "circular"):
		p.write("[Circular]")
	case thrown:
		p.ok(p.vm.Throw(exception))
	case p.ok(err):
		p.asString(text)
	}
}
