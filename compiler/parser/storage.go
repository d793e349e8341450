package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// storage cuts down allocations: the commonest nodes come from slabs, and lists
// are gathered on shared stacks, then copied out at their final size.
type storage struct {
	words     slab.Of[ast.Word]
	idents    slab.Of[ast.Ident]
	members   slab.Of[ast.Member]
	calls     slab.Of[ast.Call]
	binaries  slab.Of[ast.Binary]
	strings   slab.Of[ast.String]
	numbers   slab.Of[ast.Number]
	assigns   slab.Of[ast.Assign]
	functions slab.Of[ast.Function]
	exprStmts slab.Of[ast.ExprStmt]
	varDecls  slab.Of[ast.VarDecl]
	returns   slab.Of[ast.Return]
	blocks    slab.Of[ast.Block]
	ifs       slab.Of[ast.If]

	exprs             stack[ast.Expr]
	stmts             stack[ast.Stmt]
	elements          stack[ast.Element]
	properties        stack[ast.Property]
	patternProperties stack[ast.PatternProperty]
	classMembers      stack[ast.ClassMember]
	cases             stack[ast.Case]
	templateParts     stack[ast.TemplatePart]
}

// stackMarks has the height of each stack.
type stackMarks struct{ exprs, stmts, elements, properties, patternProperties, classMembers, cases, templateParts int }

func (s *storage) marks() stackMarks {
	return stackMarks{
		s.exprs.mark(), s.stmts.mark(), s.elements.mark(), s.properties.mark(),
		s.patternProperties.mark(), s.classMembers.mark(), s.cases.mark(), s.templateParts.mark(),
	}
}

func (s *storage) cutTo(m stackMarks) {
	s.exprs.pop(m.exprs)
	s.stmts.pop(m.stmts)
	s.elements.pop(m.elements)
	s.properties.pop(m.properties)
	s.patternProperties.pop(m.patternProperties)
	s.classMembers.pop(m.classMembers)
	s.cases.pop(m.cases)
	s.templateParts.pop(m.templateParts)
}

type stack[T any] struct {
	items []T
	lists slab.Of[T]
}

func (s *stack[T]) mark() int { return len(s.items) }

func (s *stack[T]) push(p *parser, item T) { s.items = slab.Append(p, s.items, item) }

// pop removes the items pushed since mark. They are valid until the next push.
func (s *stack[T]) pop(mark int) []T {
	items := s.items[mark:]
	s.items = s.items[:mark]
	return items
}

// take removes the items pushed since mark and returns a copy of them.
func (s *stack[T]) take(p *parser, mark int) []T { return s.lists.Clone(p, s.pop(mark)) }

// single returns a list of one item.
func (s *stack[T]) single(p *parser, item T) []T { return s.lists.Clone(p, []T{item}) }
