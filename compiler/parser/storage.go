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

	exprs             slab.Stack[ast.Expr, [64]ast.Expr]
	stmts             slab.Stack[ast.Stmt, [64]ast.Stmt]
	elements          slab.Stack[ast.Element, [16]ast.Element]
	properties        slab.Stack[ast.Property, [16]ast.Property]
	patternProperties slab.Stack[ast.PatternProperty, [4]ast.PatternProperty]
	classMembers      slab.Stack[ast.ClassMember, [0]ast.ClassMember]
	cases             slab.Stack[ast.Case, [0]ast.Case]
	templateParts     slab.Stack[ast.TemplatePart, [4]ast.TemplatePart]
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
