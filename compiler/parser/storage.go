package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// storage cuts down allocations: the commoner nodes come from slabs, and lists
// are gathered on shared stacks, then copied out at their final size. A script of a few
// lines fits the parts that are inline.
type storage struct {
	root          ast.Program
	words         slab.Names[ast.Word]
	idents        slab.Many[ast.Ident]
	members       slab.Many[ast.Member]
	calls         slab.Some[ast.Call]
	binaries      slab.Some[ast.Binary]
	strings       slab.Some[ast.String]
	numbers       slab.Some[ast.Number]
	assigns       slab.Few[ast.Assign]
	functions     slab.Some[ast.Function]
	exprStmts     slab.Some[ast.ExprStmt]
	varDecls      slab.Some[ast.VarDecl]
	returns       slab.Some[ast.Return]
	blocks        slab.Few[ast.Block]
	fors          slab.Few[ast.For]
	ifs           slab.Few[ast.If]
	thises        slab.Some[ast.This]
	nulls         slab.Few[ast.Null]
	bools         slab.Few[ast.Bool]
	indexes       slab.Few[ast.Index]
	unaries       slab.Few[ast.Unary]
	updates       slab.Few[ast.Update]
	conditionals  slab.Few[ast.Conditional]
	objects       slab.Few[ast.Object]
	arrays        slab.Few[ast.Array]
	news          slab.Few[ast.New]
	awaits        slab.Few[ast.Await]
	templates     slab.Few[ast.Template]
	spreads       slab.Few[ast.Spread]
	functionDecls slab.Few[ast.FunctionDecl]

	exprs             slab.Stack[ast.Expr]
	stmts             slab.Stack[ast.Stmt]
	elements          slab.Stack[ast.Element]
	properties        slab.Stack[ast.Property]
	patternProperties slab.Stack[ast.PatternProperty]
	templateParts     slab.Stack[ast.TemplatePart]

	firstExprs             [96]ast.Expr
	firstStmts             [72]ast.Stmt
	firstElements          [36]ast.Element
	firstProperties        [24]ast.Property
	firstPatternProperties [9]ast.PatternProperty
	firstTemplateParts     [18]ast.TemplatePart

	rareStorage
}

// rareStorage has nothing inline.
type rareStorage struct {
	sequences    slab.Of[ast.Sequence]
	throws       slab.Of[ast.Throw]
	breaks       slab.Of[ast.Break]
	classMembers slab.Stack[ast.ClassMember]
	cases        slab.Stack[ast.Case]
}

// reset zeroes what has been used, and makes the inline parts ready.
func (s *storage) reset() {
	s.root, s.rareStorage = ast.Program{}, rareStorage{}
	s.words.Reset()
	s.idents.Reset()
	s.members.Reset()
	s.calls.Reset()
	s.binaries.Reset()
	s.strings.Reset()
	s.numbers.Reset()
	s.assigns.Reset()
	s.functions.Reset()
	s.exprStmts.Reset()
	s.varDecls.Reset()
	s.returns.Reset()
	s.blocks.Reset()
	s.fors.Reset()
	s.ifs.Reset()
	s.thises.Reset()
	s.nulls.Reset()
	s.bools.Reset()
	s.indexes.Reset()
	s.unaries.Reset()
	s.updates.Reset()
	s.conditionals.Reset()
	s.objects.Reset()
	s.arrays.Reset()
	s.news.Reset()
	s.awaits.Reset()
	s.templates.Reset()
	s.spreads.Reset()
	s.functionDecls.Reset()
	s.exprs.Restart(s.firstExprs[:])
	s.stmts.Restart(s.firstStmts[:])
	s.elements.Restart(s.firstElements[:])
	s.properties.Restart(s.firstProperties[:])
	s.patternProperties.Restart(s.firstPatternProperties[:])
	s.templateParts.Restart(s.firstTemplateParts[:])
}

// stackMarks has the height of each stack.
type stackMarks struct{ exprs, stmts, elements, properties, patternProperties, classMembers, cases, templateParts int }

func (s *storage) marks() stackMarks {
	return stackMarks{
		s.exprs.Mark(), s.stmts.Mark(), s.elements.Mark(), s.properties.Mark(),
		s.patternProperties.Mark(), s.classMembers.Mark(), s.cases.Mark(), s.templateParts.Mark(),
	}
}

func (s *storage) cutTo(m stackMarks) {
	s.exprs.Pop(m.exprs)
	s.stmts.Pop(m.stmts)
	s.elements.Pop(m.elements)
	s.properties.Pop(m.properties)
	s.patternProperties.Pop(m.patternProperties)
	s.classMembers.Pop(m.classMembers)
	s.cases.Pop(m.cases)
	s.templateParts.Pop(m.templateParts)
}
