package parser

import (
	"unicode/utf8"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

type exports struct {
	names map[string]bool
	// locals are exported variables, which may be declared further down.
	locals []*ast.Ident
}

func (p *parser) atModuleItem() bool {
	if p.tok.Kind != scanner.Import {
		return p.tok.Kind == scanner.Export
	}
	next := p.tok.Peek(1).Kind
	return next != scanner.LParen && next != scanner.Dot
}

func (p *parser) refuseModuleItem() {
	p.refuseImportEquals()
	switch {
	case !p.atModuleItem():
	case p.inModule() || p.options.Snippet:
		p.fail(p.tok.Start, p.tok.Text+" is only valid at the top level of a module")
	default:
		p.failNeedsModule(p.tok.Start, p.tok.Text)
	}
}

func (p *parser) moduleItem() ast.Stmt {
	switch {
	case !p.atModuleItem():
		return p.statement(inBlock)
	case p.tok.Kind == scanner.Import:
		return p.importDeclaration()
	}
	start := p.consume().Start
	if p.options.TypeScript && p.typeExport() {
		return p.erased(start)
	}
	switch p.tok.Kind {
	case scanner.Star:
		return p.exportAll(start)
	case scanner.LBrace:
		return p.exportNames(start)
	case scanner.Default:
		return p.exportDefault(start)
	}
	return p.exportDeclaration(start)
}

func (p *parser) importDeclaration() ast.Stmt {
	p.refuseImportEquals()
	start := p.consume().Start
	if p.eatTypeAfterImport() {
		p.typeImport()
		return p.erased(start)
	}
	stmt := slab.New(p, ast.Import{Bare: p.tok.Kind == scanner.String})
	if !stmt.Bare {
		p.importClause(stmt, false)
		p.expect(scanner.From)
	}
	stmt.From = p.moduleRequest()
	p.semicolon()
	stmt.Span = p.span(start)
	return stmt
}

func (p *parser) importClause(stmt *ast.Import, onlyTypes bool) {
	if p.tok.Kind.IsIdentifier() {
		local := p.importBinding(onlyTypes)
		stmt.Names = slab.Append(p, stmt.Names, ast.ImportName{Span: local.Span, Imported: "default", Local: local})
		if !p.eat(scanner.Comma) {
			return
		}
	}
	if p.eat(scanner.Star) {
		p.expect(scanner.As)
		stmt.Namespace = p.importBinding(onlyTypes)
		return
	}
	for p.expect(scanner.LBrace); !p.eat(scanner.RBrace); p.more(scanner.RBrace) {
		isType := p.eatTypeInBraces() || onlyTypes
		start, imported := p.tok.Start, p.tok.Text
		if p.tok.Kind == scanner.String || p.tok.Peek(1).Kind == scanner.As {
			p.exportedName()
			p.expect(scanner.As)
		}
		if local := p.importBinding(isType); !isType {
			stmt.Names = slab.Append(p, stmt.Names, ast.ImportName{Span: p.span(start), Imported: imported, Local: local})
		}
	}
}

func (p *parser) importBinding(isType bool) *ast.Ident {
	id := p.bindingIdentifier()
	if isType {
		p.declareType(id.Word)
	} else {
		p.declare(id, bindLexical)
	}
	return id
}

// wordOrString reads a name that may be a keyword or be in quotes.
func (p *parser) wordOrString() *ast.String {
	if !p.tok.Kind.IsWord() && p.tok.Kind != scanner.String {
		p.unexpected("a name or a string")
	}
	return p.stringLiteral()
}

func (p *parser) exportedName() *ast.String {
	name := p.wordOrString()
	if !utf8.ValidString(name.Value) {
		p.fail(name.Start, "the name of an import or export cannot hold a lone surrogate")
	}
	return name
}

func (p *parser) quoted(wanted string) string {
	if p.tok.Kind != scanner.String {
		p.unexpected(wanted)
	}
	return p.stringLiteral().Value
}

func (p *parser) moduleRequest() *ast.ModuleRequest {
	start := p.tok.Start
	request := slab.New(p, ast.ModuleRequest{Specifier: p.quoted("a module's name in quotes")})
	if p.eat(scanner.With) {
		var seen map[string]bool
		for p.expect(scanner.LBrace); !p.eat(scanner.RBrace); p.more(scanner.RBrace) {
			key := p.wordOrString()
			if seen[key.Value] {
				p.failName(key.Start, key.Value, "is already an attribute of this import")
			}
			slab.Set(p, &seen, key.Value, true)
			p.expect(scanner.Colon)
			request.Attributes = slab.Append(p, request.Attributes, ast.ImportAttribute{Key: key.Value, Value: p.quoted("a string")})
		}
	}
	request.Span = p.span(start)
	return request
}

func (p *parser) addExport(name string, offset int32) {
	if p.exports.names[name] {
		p.failName(offset, name, "is exported twice")
	}
	slab.Set(p, &p.exports.names, name, true)
}

func (p *parser) exportAll(start int32) ast.Stmt {
	p.next()
	stmt := slab.New(p, ast.ExportAll{Named: p.eat(scanner.As)})
	if stmt.Named {
		name := p.exportedName()
		p.addExport(name.Value, name.Start)
		stmt.Exported = name.Value
	}
	p.expect(scanner.From)
	stmt.From = p.moduleRequest()
	p.semicolon()
	stmt.Span = p.span(start)
	return stmt
}

func (p *parser) exportNames(start int32) ast.Stmt {
	stmt := slab.New(p, ast.ExportNames{})
	firstString := int32(nowhere)
	for p.next(); !p.eat(scanner.RBrace); p.more(scanner.RBrace) {
		isType := p.eatTypeInBraces()
		if p.tok.Kind == scanner.String && firstString == nowhere {
			firstString = p.tok.Start
		}
		local := p.exportedName()
		exported := local
		if p.eat(scanner.As) {
			exported = p.exportedName()
		}
		if isType {
			continue
		}
		p.addExport(exported.Value, exported.Start)
		stmt.Names = slab.Append(p, stmt.Names, ast.ExportName{
			Span: p.span(local.Start), Local: p.idents.Put(p, ast.Ident{Span: local.Span, Word: p.word(local.Value)}), Exported: exported.Value,
		})
	}
	switch {
	case p.eat(scanner.From):
		stmt.From = p.moduleRequest()
	case firstString != nowhere:
		p.fail(firstString, "a string can only be exported from another module; expected a variable")
	default:
		for _, name := range stmt.Names {
			p.exports.locals = slab.Append(p, p.exports.locals, name.Local)
		}
	}
	p.semicolon()
	stmt.Span = p.span(start)
	return stmt
}

func (p *parser) exportDefault(start int32) ast.Stmt {
	keyword, stmt := p.consume(), slab.New(p, ast.ExportDefault{})
	if p.tok.Kind == scanner.Function || p.tok.Kind == scanner.Class || p.atAsyncFunction() ||
		p.options.TypeScript && (p.atAbstractClass() || p.atInterface()) {
		stmt.Decl = p.declaration(inExportDefault)
		if erased, ok := stmt.Decl.(*ast.Empty); ok {
			return erased
		}
	} else {
		stmt.X = p.assignment(nothing)
		p.semicolon()
	}
	p.addExport("default", keyword.Start)
	stmt.Span = p.span(start)
	return stmt
}

func (p *parser) exportDeclaration(start int32) ast.Stmt {
	var decl ast.Stmt
	if p.tok.Kind != scanner.Using && p.tok.Kind != scanner.Await {
		decl = p.declaration(inBlock)
	}
	export := func(id *ast.Ident) { p.addExport(id.Name, id.Start) }
	switch decl := decl.(type) {
	case *ast.Empty:
		return decl
	case *ast.FunctionDecl:
		export(decl.Function.Name)
	case *ast.ClassDecl:
		export(decl.Class.Name)
	case *ast.VarDecl:
		for i := range decl.List {
			ast.BoundNames(decl.List[i].Target, export)
		}
	default:
		p.unexpected("a declaration, 'default', '{' or '*'")
	}
	return slab.New(p, ast.ExportDecl{Span: p.span(start), Decl: decl})
}

func (p *parser) checkLocalExports() {
	for _, id := range p.exports.locals {
		if !p.isDeclared(id) && !p.ts.names[id.Word] {
			p.failName(id.Start, id.Name, "is exported but not declared in this module")
		}
	}
}
