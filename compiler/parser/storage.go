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
	ifs           slab.Few[ast.If]
	thises        slab.Some[ast.This]
	nulls         slab.Few[ast.Null]
	bools         slab.Few[ast.Bool]
	indexes       slab.Few[ast.Index]
	unaries       slab.Few[ast.Unary]
	updates       slab.Few[ast.Update]
	conditionals  slab.Few[ast.Conditional]
	sequences     slab.Of[ast.Sequence]
	objects       slab.Few[ast.Object]
	arrays        slab.Few[ast.Array]
	news          slab.Few[ast.New]
	awaits        slab.Few[ast.Await]
	templates     slab.Few[ast.Template]
	spreads       slab.Few[ast.Spread]
	functionDecls slab.Few[ast.FunctionDecl]
	throws        slab.Of[ast.Throw]
	breaks        slab.Of[ast.Break]
	fors          slab.Of[ast.For]

	exprs             slab.Stack[ast.Expr]
	stmts             slab.Stack[ast.Stmt]
	elements          slab.Stack[ast.Element]
	properties        slab.Stack[ast.Property]
	patternProperties slab.Stack[ast.PatternProperty]
	classMembers      slab.Stack[ast.ClassMember]
	cases             slab.Stack[ast.Case]
	templateParts     slab.Stack[ast.TemplatePart]

	firstExprs             [96]ast.Expr
	firstStmts             [72]ast.Stmt
	firstElements          [36]ast.Element
	firstProperties        [24]ast.Property
	firstPatternProperties [9]ast.PatternProperty
	firstTemplateParts     [18]ast.TemplatePart
}

func (s *storage) init() {
	s.idents.Init()
	s.members.Init()
	s.calls.Init()
	s.binaries.Init()
	s.strings.Init()
	s.numbers.Init()
	s.assigns.Init()
	s.functions.Init()
	s.exprStmts.Init()
	s.varDecls.Init()
	s.returns.Init()
	s.blocks.Init()
	s.ifs.Init()
	s.thises.Init()
	s.nulls.Init()
	s.bools.Init()
	s.indexes.Init()
	s.unaries.Init()
	s.updates.Init()
	s.conditionals.Init()
	s.objects.Init()
	s.arrays.Init()
	s.news.Init()
	s.awaits.Init()
	s.templates.Init()
	s.spreads.Init()
	s.functionDecls.Init()
	s.exprs.Start(s.firstExprs[:])
	s.stmts.Start(s.firstStmts[:])
	s.elements.Start(s.firstElements[:])
	s.properties.Start(s.firstProperties[:])
	s.patternProperties.Start(s.firstPatternProperties[:])
	s.templateParts.Start(s.firstTemplateParts[:])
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
