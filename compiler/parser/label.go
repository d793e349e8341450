package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// labeled reads from the colon after first. It takes all adjacent labels at
// once, since what follows the last decides whether continue may name them.
func (p *parser) labeled(first *ast.Ident, where place) ast.Stmt {
	labels := slab.Append(p, nil, first)
	for p.next(); p.tok.Kind.IsIdentifier() && p.tok.Peek(1).Kind == scanner.Colon; p.next() {
		p.descend(plainWeight)
		labels = slab.Append(p, labels, p.identifier())
	}
	kind := plainLabel
	if p.tok.Kind == scanner.For || p.tok.Kind == scanner.While || p.tok.Kind == scanner.Do {
		kind = loopLabel
	}
	for _, label := range labels {
		entry := p.lookUp(label.Word)
		if entry.label != noLabel {
			p.failName(label.Start, label.Name, "is already the label of an enclosing statement")
		}
		entry.label = kind
	}
	isFunction := p.atSloppyFunction()
	if !isFunction {
		where = inBody
	}
	stmt := p.statement(where)
	for i := len(labels) - 1; i >= 0; i-- {
		p.lookUp(labels[i].Word).label = noLabel
		if !isFunction {
			stmt = slab.New(p, ast.Labeled{Span: p.span(labels[i].Start), Label: labels[i].Name, Body: stmt})
		}
	}
	p.ascend((len(labels) - 1) * plainWeight)
	return stmt
}

// jump reads a break or a continue.
func (p *parser) jump() ast.Stmt {
	isBreak := p.tok.Kind == scanner.Break
	start, label := p.consume().Start, ""
	switch {
	case !p.atStatementEnd():
		id := p.identifier()
		label = id.Name
		if kind := p.lookUp(id.Word).label; kind == noLabel {
			p.failName(id.Start, label, "is not the label of an enclosing statement")
		} else if !isBreak && kind != loopLabel {
			p.failName(id.Start, label, "does not label a loop, so continue cannot name it")
		}
	case isBreak && !p.fn.inLoop && !p.fn.inSwitch:
		p.fail(start, "break is only valid in a loop or a switch of the same function")
	case !isBreak && !p.fn.inLoop:
		p.fail(start, "continue is only valid in a loop of the same function")
	}
	p.semicolon()
	if isBreak {
		return p.breaks.Put(p, ast.Break{Span: p.span(start), Label: label})
	}
	return slab.New(p, ast.Continue{Span: p.span(start), Label: label})
}
