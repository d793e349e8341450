package parser

import (
	"slices"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// names finds clashing declarations and labels in constant time each.
//
// Clashes never cross a function, so each function has one table with an entry
// for each name, which its word points to. Scopes are numbered as they open, which
// means that an open scope contains a var exactly when that var was declared in a
// scope with the same or a higher number. A var therefore needs no walk through the
// blocks that it is hoisted past.
type names struct {
	// arguments is the word of that name, once the source has had it.
	arguments *ast.Word
	entries   []nameEntry // the tables of the open functions, innermost last
	undo      []shadowed
	scopes    int32

	firstEntries [16]nameEntry
	firstUndo    [16]shadowed
}

// topScope is the number of the outermost scope.
const topScope = 1

// A nameTable is one function's part of names.
type nameTable struct {
	base  int
	scope int32 // the innermost open scope
}

type nameEntry struct {
	word     *ast.Word
	outer    int32   // the word's Entry before this one
	lexical  lexical // the innermost one that is in scope
	varScope int32   // the highest scope that declared it as a var or a parameter
	label    labelKind
}

type lexical struct {
	scope int32
	kind  bindingKind
	// blocksVar is set unless this and all that it shadows are simple catch parameters.
	blocksVar bool
}

type shadowed struct {
	entry   int32
	lexical lexical
}

type bindingKind uint8

const (
	bindVar bindingKind = iota
	bindLexical
	bindEnum           // which a second declaration adds to
	bindSloppyFunction // in a block, where it may be declared twice
	bindSimpleCatch    // a var may share its name
)

type labelKind uint8

const (
	noLabel labelKind = iota
	plainLabel
	loopLabel
)

// A blockScope is what closeScope needs to return to the enclosing scope.
type blockScope struct {
	outer int32
	undo  int
}

func (p *parser) openFunctionScope() {
	p.fn.table = nameTable{base: len(p.names.entries)}
	p.fn.outermost = p.openScope()
}

func (p *parser) closeFunctionScope() {
	p.names.truncate(p.fn.table.base, p.fn.outermost.undo)
}

// truncate drops whole tables, down to these lengths.
func (n *names) truncate(entries, undo int) {
	for _, entry := range slices.Backward(n.entries[entries:]) {
		entry.word.Entry = entry.outer
	}
	n.entries, n.undo = n.entries[:entries], n.undo[:undo]
}

func (p *parser) openScope() blockScope {
	scope := blockScope{outer: p.fn.table.scope, undo: len(p.names.undo)}
	p.names.scopes++
	p.fn.table.scope = p.names.scopes
	return scope
}

func (p *parser) closeScope(scope blockScope) {
	for _, old := range p.names.undo[scope.undo:] {
		p.names.entries[old.entry].lexical = old.lexical
	}
	p.names.undo = p.names.undo[:scope.undo]
	p.fn.table.scope = scope.outer
}

// word returns the one word with this spelling.
func (p *parser) word(name string) *ast.Word {
	p.Work(nameFuel)
	word, isNew := p.words.Intern(p, name)
	if isNew {
		if word.Name = name; name == "arguments" {
			p.names.arguments = word
		}
	}
	return word
}

// lookUp returns the entry for a word in the current function's table, adding it if
// need be. It is valid until the next is added.
func (p *parser) lookUp(word *ast.Word) *nameEntry {
	if int(word.Entry) <= p.fn.table.base {
		p.names.entries = slab.Append(p, p.names.entries, nameEntry{word: word, outer: word.Entry})
		word.Entry = int32(len(p.names.entries))
	}
	return &p.names.entries[word.Entry-1]
}

func (p *parser) declare(id *ast.Ident, kind bindingKind) {
	entry, scope := p.lookUp(id.Word), p.fn.table.scope
	old := entry.lexical
	switch {
	case kind == bindVar && !old.blocksVar:
		entry.varScope = max(entry.varScope, scope)
	case kind == bindSloppyFunction && old.kind == kind && old.scope == scope:
	case kind == bindVar || old.scope == scope || entry.varScope >= scope:
		p.failName(id.Start, id.Name, "has already been declared")
	default:
		p.names.undo = slab.Append(p, p.names.undo, shadowed{id.Entry - 1, old})
		entry.lexical = lexical{scope: scope, kind: kind, blocksVar: old.blocksVar || kind != bindSimpleCatch}
	}
}

// isDeclared reports whether the current function has a variable of this name in scope.
func (p *parser) isDeclared(id *ast.Ident) bool {
	entry := p.lookUp(id.Word)
	return entry.varScope != 0 || entry.lexical.scope != 0
}

func (p *parser) declareAll(target ast.Target, kind bindingKind) {
	ast.BoundNames(target, func(id *ast.Ident) { p.declare(id, kind) })
}

// identifier reads a reference to a variable, or a label.
func (p *parser) identifier() *ast.Ident {
	if !p.tok.Kind.IsIdentifier() {
		if p.tok.Kind.IsReserved() {
			p.checkWord(p.tok.Word, p.tok.Text, p.tok.Start)
		}
		p.unexpected("a name")
	}
	if p.tok.Word != scanner.Name {
		p.checkWord(p.tok.Word, p.tok.Text, p.tok.Start)
	}
	id := p.idents.New(p)
	id.Start, id.End, id.Word = p.tok.Start, p.tok.End, p.word(p.tok.Text)
	p.next()
	return id
}

func (p *parser) bindingIdentifier() *ast.Ident {
	id := p.identifier()
	p.checkAssignable(id)
	return id
}

// checkWord checks that a word can be an identifier here.
func (p *parser) checkWord(word scanner.Kind, name string, offset int32) {
	switch {
	case word.IsReserved():
		p.failName(offset, name, "is a reserved word and cannot be used as a name")
	case word == scanner.Yield && p.fn.generator:
		p.failName(offset, name, "cannot be used as a name in a generator")
	case word.IsStrictReserved() && p.fn.strict:
		p.failName(offset, name, "is a reserved word in strict mode")
	case word == scanner.Await:
		p.sawAwait = true
		if p.inModule() && !p.fn.async {
			p.fail(offset, misplacedAwait)
		}
		if p.fn.async || p.fn.staticBlock {
			p.failName(offset, name, "cannot be used as a name in async code, a module or a static block")
		}
		p.fn.lastAwaitName, p.awaitName = offset, ast.Span{Start: offset, End: offset + int32(len(name))}
	case word == scanner.Arguments:
		if p.fn.noArguments {
			p.failName(offset, name, "cannot be used in a class field or a static block")
		}
		p.fn.uses |= ast.UsesArguments
	}
}

func (p *parser) checkAssignable(id *ast.Ident) {
	if p.fn.strict && (id.Name == "eval" || id.Name == "arguments") {
		p.failName(id.Start, id.Name, "cannot be declared or assigned to in strict mode")
	}
}

// recheckStrict checks a name that was bound before its function turned out to be strict.
func (p *parser) recheckStrict(id *ast.Ident) {
	if word := scanner.Lookup(id.Name); word.IsStrictReserved() {
		p.checkWord(word, id.Name, id.Start)
	}
	p.checkAssignable(id)
}
