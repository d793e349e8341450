package types

import "github.com/djs-go/djs/compiler/scanner"

func (r *Reader) functionType() {
	r.parameters()
	r.expect(scanner.Arrow, "'=>'")
	r.result()
}

func (r *Reader) signature() {
	if r.parameters(); r.eat(scanner.Colon) {
		r.result()
	}
}

func (r *Reader) result() {
	named := func(t scanner.Token) bool { return t.Kind.IsIdentifier() || t.Kind == scanner.This }
	if !named(r.tok.Token) {
		r.anyType()
		return
	}
	next := r.peek(1)
	asserts := r.tok.Is("asserts") && named(next) && !next.NewlineBefore && !next.Is("is")
	if asserts {
		r.next()
		next = r.peek(1)
	}
	switch {
	case next.Is("is") && !next.NewlineBefore:
		r.next()
		r.next()
		r.anyType()
	case asserts:
		r.next()
	default:
		r.anyType()
	}
}

func (r *Reader) typeParameters() { r.angled((*Reader).typeParameter) }

func (r *Reader) typeParameter() {
	for r.tok.Kind == scanner.Const || r.tok.Kind == scanner.In || r.tok.Is("out") && r.peek(1).Kind.IsIdentifier() {
		r.next()
	}
	if r.name(); r.eat(scanner.Extends) {
		r.anyType()
	}
	if r.eat(scanner.Assign) {
		r.anyType()
	}
}

// parameters reads <T>(a: T), where the first part is optional.
func (r *Reader) parameters() {
	if r.tok.Kind == scanner.Less {
		r.typeParameters()
	}
	if r.tok.Kind != scanner.LParen {
		r.fail("'('")
	}
	r.list((*Reader).parameter, scanner.RParen, "',' or ')'")
}

func (r *Reader) parameter() {
	r.eat(scanner.Ellipsis)
	if r.tok.Kind == scanner.LBrace || r.tok.Kind == scanner.LBracket {
		r.group()
	} else if !r.eat(scanner.This) {
		r.name()
	}
	r.eat(scanner.Question)
	r.annotation()
}

func (r *Reader) annotation() {
	if r.eat(scanner.Colon) {
		r.anyType()
	}
}

// atParameters reports whether the current ( opens the parameters of a function type.
// It looks no further than the next (, so it reads no token twice.
func (r *Reader) atParameters() bool {
	place, end := r.tok.Place(), r.End
	r.next()
	found := r.tok.Kind == scanner.RParen || r.tok.Kind == scanner.Ellipsis
	if !found && r.skipBinding() {
		kind := r.tok.Kind
		found = kind == scanner.Colon || kind == scanner.Comma || kind == scanner.Question ||
			r.eat(scanner.RParen) && r.tok.Kind == scanner.Arrow
	}
	r.tok.Return(place)
	r.End = end
	return found
}

// skipBinding moves past a name or what may be a pattern, and reports whether there was one.
func (r *Reader) skipBinding() bool {
	if r.tok.Kind.IsIdentifier() || r.tok.Kind == scanner.This {
		r.next()
		return true
	}
	for open := 0; ; {
		switch kind := r.tok.Kind; {
		case kind == scanner.LBrace || kind == scanner.LBracket:
			open++
		case open == 0:
			return false
		case kind == scanner.RBrace || kind == scanner.RBracket:
			open--
		case kind == scanner.String || kind == scanner.Number:
			if r.peek(1).Kind != scanner.Colon {
				return false
			}
		case !kind.IsWord() && kind != scanner.Comma && kind != scanner.Colon && kind != scanner.Ellipsis:
			return false
		}
		if r.next(); open == 0 {
			return true
		}
	}
}

func (r *Reader) members() {
	for r.expect(scanner.LBrace, "'{'"); !r.eat(scanner.RBrace) && !r.failed; {
		r.member()
		if !r.eat(scanner.Semicolon) && !r.eat(scanner.Comma) && r.tok.Kind != scanner.RBrace && !r.tok.NewlineBefore {
			r.fail("';' or '}'")
		}
	}
}

func (r *Reader) member() {
	if r.tok.Kind != scanner.LParen && r.tok.Kind != scanner.Less {
		r.sign()
		if r.tok.Is("readonly") || r.tok.Kind == scanner.Get || r.tok.Kind == scanner.Set {
			if next := r.peek(1); next.Kind.StartsKey() && !next.NewlineBefore {
				r.next()
			}
		}
		r.key()
		r.sign()
		r.eat(scanner.Question)
	}
	if r.tok.Kind == scanner.LParen || r.tok.Kind == scanner.Less {
		r.signature()
	} else {
		r.annotation()
	}
}

// sign reads the + or - before a mapped type's readonly or ?.
func (r *Reader) sign() {
	if r.tok.Kind == scanner.Plus || r.tok.Kind == scanner.Minus {
		r.next()
	}
}

func (r *Reader) key() {
	switch {
	case !r.tok.Kind.StartsKey():
		r.fail("a property name or '}'")
	case r.tok.Kind != scanner.LBracket:
		r.next()
	case r.atIndexKey():
		r.next()
		r.next()
		r.next()
		if r.anyType(); r.eat(scanner.As) {
			r.anyType()
		}
		r.expect(scanner.RBracket, "']'")
	default:
		r.group()
	}
}

// atIndexKey reports whether [key: or [K in is here.
func (r *Reader) atIndexKey() bool {
	if !r.peek(1).Kind.IsIdentifier() {
		return false
	}
	after := r.peek(2).Kind
	return after == scanner.Colon || after == scanner.In
}
