package codegen

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// A stack shows this much of the path that a function was assigned to.
const (
	maxPathLinks = 4
	maxPathBytes = 100
)

// An assignment is an anonymous function or class on its way to a property.
type assignment struct {
	target ast.Target
	value  ast.Span
}

// toAssigned is to, for a value that t is about to get.
func (f *builder) toAssigned(t ast.Target, e ast.Expr, dst reg) {
	outer := f.assigning
	f.assigning = assignment{t, e.Range()}
	f.toNamed(e, dst, nameOf(t))
	f.assigning = outer
}

// nameOf returns the name that assigning to t gives an anonymous function.
func nameOf(t ast.Target) string {
	if id, ok := t.(*ast.Ident); ok && !id.Parenthesized {
		return id.Name
	}
	return ""
}

// pathOf spells the end of a target, such as a.b. Neither this nor prototype tells a
// reader anything, so they are left out.
func (f *builder) pathOf(t ast.Target) string {
	var parts [2 * maxPathLinks]string
	first, size := len(parts), 0
	e, _ := t.(ast.Expr)
	for range maxPathLinks {
		name, ok := linkName(e)
		if size += len(".") + len(name); !ok || size > maxPathBytes {
			break
		}
		if name != "prototype" || first == len(parts) {
			first -= 2
			parts[first], parts[first+1] = ".", name
		}
		e = ast.Head(e)
	}
	if first == len(parts) {
		return ""
	}
	return slab.Concat(f.lasting, parts[first+1:]...)
}

func linkName(e ast.Expr) (string, bool) {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name, true
	case *ast.Member:
		return e.Name, true
	case *ast.PrivateMember:
		return e.Name.Name, true
	case *ast.Index:
		return plainName(e.Key)
	}
	return "", false
}
