package parser

import "github.com/djs-go/djs/compiler/ast"

// storage cuts down allocations: the commonest nodes come from slabs, and lists
// are gathered on shared stacks, then copied out at their final size.
type storage struct {
	idents    slab[ast.Ident]
	members   slab[ast.Member]
	calls     slab[ast.Call]
	binaries  slab[ast.Binary]
	strings   slab[ast.String]
	numbers   slab[ast.Number]
	assigns   slab[ast.Assign]
	exprStmts slab[ast.ExprStmt]

	exprs      stack[ast.Expr]
	stmts      stack[ast.Stmt]
	elements   stack[ast.Element]
	properties stack[ast.Property]
}

// Slabs double between these lengths, so that a short script wastes little.
const (
	minSlab = 4
	maxSlab = 128
)

type slab[T any] struct {
	chunk []T
	used  int
}

func (s *slab[T]) new() *T {
	if s.used == len(s.chunk) {
		s.chunk, s.used = make([]T, min(max(2*len(s.chunk), minSlab), maxSlab)), 0
	}
	s.used++
	return &s.chunk[s.used-1]
}

type stack[T any] struct{ items []T }

func (s *stack[T]) mark() int { return len(s.items) }

func (s *stack[T]) push(item T) {
	if s.items == nil {
		s.items = make([]T, 0, 2*minSlab)
	}
	s.items = append(s.items, item)
}

// pop removes the items pushed since mark. They are valid until the next push.
func (s *stack[T]) pop(mark int) []T {
	items := s.items[mark:]
	s.items = s.items[:mark]
	return items
}

// take removes the items pushed since mark and returns a copy of them.
func (s *stack[T]) take(mark int) []T {
	items := s.pop(mark)
	if len(items) == 0 {
		return nil
	}
	list := make([]T, len(items))
	copy(list, items)
	return list
}
