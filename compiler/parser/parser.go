// Package parser builds the syntax tree of a source and reports its early
// errors, apart from those inside regular expression literals. It is part of the
// engine's insides, not an offered API.
//
// It descends recursively, and in JavaScript never backs up: what may turn out to be
// a pattern or an arrow's parameters is read as an expression and converted once.
// TypeScript and snippets have a few places where it must try one reading first, and
// what it reads again is bounded in total. Time and memory are linear in the source,
// and paid to a meter first. Recursion is bounded by [ast.MaxDepth]; flat chains are
// built by loops.
//
// The first error ends the parse by a panic that never leaves this package.
package parser

import (
	"errors"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/internal/engine/meter"
)

// A Goal is the grammar that a source is read by.
type Goal uint8

// The goals.
const (
	// Script is a standard script, or the text of an eval.
	Script Goal = iota
	Module
	// Relaxed is a script that may use await, return and using at its top level; the
	// program's Uses tells whether it does. If it parses only with await as an
	// identifier, it is read that way.
	Relaxed
)

// Options say how to read a source.
type Options struct {
	Goal Goal
	// TypeScript allows types, and drops them.
	TypeScript bool
	// SpotTypeScript looks at a source that fails once more, to set NeedsTypeScript.
	SpotTypeScript bool
	// Snippet lets a Relaxed source import and export, be an anonymous function, and
	// end in an object literal.
	Snippet bool

	// The rest describe the place of a direct eval, and are zero for any other source.
	Strict bool
	// NewTarget, SuperProperty and SuperCall allow those expressions.
	NewTarget, SuperProperty, SuperCall bool
	// NoArguments forbids the name arguments, as a class field's initializer does.
	NoArguments bool
	// PrivateNames are those in scope, each with its '#'.
	PrivateNames []string
}

// A Result is a parsed source.
type Result struct {
	Program *ast.Program
	// Source is the text that the tree's offsets refer to.
	Source string
	// Leased is the bytes to release to the meter once the tree is dropped.
	Leased int64
	// Decoded is the part of that which the tree's strings take.
	Decoded int64
}

// A Room holds a parser and the start of its tree, which lasts until the room is cleared
// or used again. Whoever holds it pays for it.
type Room struct {
	parser  parser
	storage storage
	cleared bool
}

// Clear drops all that the room has of a source.
func (r *Room) Clear() {
	r.parser, r.cleared = parser{}, true
	r.storage.reset()
}

func (r *Room) newParser(options Options, m meter.Meter) *parser {
	if !r.cleared {
		r.Clear()
	}
	r.parser.meter, r.parser.options, r.parser.storage, r.cleared = m, options, &r.storage, false
	return &r.parser
}

// Parse parses src, which is WTF-8 and under 2 GiB. An error is an *Error or comes from m, and
// leaves nothing leased.
func (r *Room) Parse(src string, options Options, m meter.Meter) (Result, error) {
	result, err := r.parseEitherAwait(src, options, m)
	plain, ok := errors.AsType[*Error](err)
	if !ok || plain.NeedsModule || !options.SpotTypeScript || options.TypeScript {
		return result, err
	}
	options.TypeScript = true
	result, err = r.parseEitherAwait(src, options, m)
	m.Release(result.Leased)
	typed, ok := errors.AsType[*Error](err)
	if err != nil && !ok {
		return Result{}, err
	}
	plain.NeedsTypeScript = err == nil || typed.NeedsModule
	return Result{}, plain
}

func (r *Room) parseEitherAwait(src string, options Options, m meter.Meter) (Result, error) {
	p := r.newParser(options, m)
	result, err := p.run(func() *ast.Program { return p.program(src, options.Goal != Script) })
	first, failed := errors.AsType[*Error](err)
	if options.Goal != Relaxed || !p.sawAwait || !failed || first.NeedsModule {
		return result, err
	}
	p = r.newParser(options, m)
	result, err = p.run(func() *ast.Program { return p.program(src, false) })
	// The reading that got further is the likelier one.
	if second, failed := errors.AsType[*Error](err); failed && second.reached <= first.reached {
		return result, first
	}
	return result, err
}

// A Dynamic is the input of the Function constructor or one of its relatives.
type Dynamic struct {
	Params, Body     string // the parameters already joined by commas
	Async, Generator bool
}

func (d Dynamic) head() string {
	head := "function"
	if d.Async {
		head = "async " + head
	}
	if d.Generator {
		head += "*"
	}
	return head + " anonymous("
}

// Text returns the function's whole source, which offsets refer to.
func (d Dynamic) Text() string { return d.head() + d.Params + "\n) {\n" + d.Body + "\n}" }

// ParseFunction is [Room.Parse] for a dynamic function. The program is one expression
// statement. Its function has no Name, because anonymous is not bound inside it.
func (r *Room) ParseFunction(d Dynamic, m meter.Meter) (Result, error) {
	p := r.newParser(Options{}, m)
	return p.run(func() *ast.Program { return p.dynamicFunction(d) })
}

type parser struct {
	tok     scanner.Scanner
	src     string
	options Options
	// prevEnd and prevWord describe the token before tok.
	prevEnd  int32
	prevWord scanner.Kind

	tokens   int32
	fn       context
	depth    int
	sawAwait bool
	// awaitName is where await was last read as a name, in any function.
	awaitName ast.Span

	cover   cover
	names   names
	private privateNames
	exports exports
	ts      typeScript
	// reread counts the bytes that it has gone back over.
	reread int64

	meter  meter.Meter
	leased int64
	// fuel and bytes have been bought and not yet used.
	fuel, bytes int64
	*storage
}

// A bailout carries an error of the meter to run. An *Error gets there as it is.
type bailout struct{ err error }

func (p *parser) run(parse func() *ast.Program) (result Result, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			p.meter.Release(p.leased)
			p.blameJSX(r)
			err = r
		case bailout:
			p.meter.Release(p.leased)
			err = r.err
		default:
			panic(r)
		}
	}()
	program := parse()
	return Result{Program: program, Source: p.src, Leased: p.leased, Decoded: p.tok.Decoded}, nil
}

// begin reads the first token of src and opens the outermost scope.
func (p *parser) begin(src string) {
	p.src = src
	p.cover.unresolved.offset = nowhere
	p.fn = newContext()
	p.names.entries, p.names.undo = p.names.firstEntries[:0], p.names.firstUndo[:0]
	p.openFunctionScope()
	p.tok.Init(src, p.inModule(), p)
	p.ts.reader.Init(&p.tok, p)
	p.checkToken()
}

func (p *parser) inModule() bool { return p.options.Goal == Module }

func (p *parser) program(src string, topLevelAwait bool) *ast.Program {
	p.begin(src)
	p.fn.async = topLevelAwait
	p.fn.strict = p.options.Strict || p.inModule()
	p.fn.allowReturn = p.options.Goal == Relaxed
	p.fn.allowNewTarget = p.options.NewTarget
	p.fn.allowSuperProperty = p.options.SuperProperty
	p.fn.allowSuperCall = p.options.SuperCall
	p.fn.noArguments = p.options.NoArguments

	mark := p.stmts.Mark()
	p.directives()
	for p.tok.Kind != scanner.EOF {
		switch {
		case p.inModule():
			p.stmts.Push(p, p.moduleItem())
		case p.options.Snippet:
			p.stmts.Push(p, p.snippetItem())
		default:
			p.stmts.Push(p, p.statement(inScript))
		}
	}
	p.checkLocalExports()
	body := p.stmts.Take(p, mark)
	if p.options.TypeScript {
		p.dropTypeExports(body)
	}
	if p.options.Snippet {
		body = p.unexport(body)
	}
	return p.finishProgram(body)
}

func (p *parser) finishProgram(body []ast.Stmt) *ast.Program {
	p.checkPrivateNames()
	p.root = ast.Program{
		Span: ast.Span{End: int32(len(p.src))}, Body: body,
		Module: p.inModule(), Strict: p.fn.strict, Uses: p.fn.uses, Arguments: p.names.arguments, Tokens: p.tokens,
	}
	return &p.root
}

func (p *parser) dynamicFunction(d Dynamic) *ast.Program {
	head, size := d.head(), len(d.Params)+len(d.Body)
	p.Pay(slab.Rounded(int64(size + len(Dynamic{Async: true, Generator: true}.Text()))))
	p.begin(d.Text())
	for p.tok.Kind != scanner.LParen {
		p.next()
	}

	// Each part parses alone exactly when the brackets added here close it.
	f := p.functions.Put(p, ast.Function{Async: d.Async, Generator: d.Generator})
	outer := p.enterFunction(f)
	p.parameters(f)
	if want := len(head) + len(d.Params) + len("\n)"); int(p.prevEnd) != want {
		p.fail(int32(len(head)), "the parameters of a dynamic function must be complete by themselves")
	}
	p.functionBody(f)
	if int(p.prevEnd) != len(p.src) {
		p.fail(p.prevEnd-1, "unexpected '}' in the body of a dynamic function")
	}
	p.leaveFunction(f, &outer)
	return p.finishProgram(p.stmts.Single(p, p.exprStmts.Put(p, ast.ExprStmt{Span: f.Span, X: f})))
}
