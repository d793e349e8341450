package codegen

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// A jump table needs this many cases, and may have this many entries for each.
const (
	minTableCases  = 4
	entriesPerCase = 8
)

func (f *builder) switchCases(s *ast.Switch) {
	subject := f.operand(s.Subject, ast.Span{Start: s.Subject.Range().End, End: s.End}, none)
	f.enter(f.Scopes.At(s.Scope))
	for i := range s.Cases {
		f.hoist(s.Cases[i].Body)
	}
	f.disposing(f.scope, func() {
		outer := f.breakTo
		f.breakTo = f.newExit()
		// The clauses have consecutive labels.
		first, fallback := f.breakTo.label+1, f.breakTo.label
		for i := range s.Cases {
			if l := f.newLabel(); s.Cases[i].Test == nil {
				fallback = l
			}
		}
		if !f.jumpTable(s.Cases, subject, first, fallback) {
			for i, c := range s.Cases {
				if c.Test != nil {
					f.compareWith(ast.OpStrictEq, subject, c.Test, c.Start, first+label(i), true)
				}
			}
		}
		f.jump(fallback)
		for i := range s.Cases {
			f.bind(first + label(i))
			f.statements(s.Cases[i].Body)
		}
		f.bind(f.breakTo.label)
		f.breakTo = outer
	})
}

// jumpTable emits a Switch if the cases are dense integers.
func (f *builder) jumpTable(cases []ast.Case, subject reg, first, fallback label) bool {
	low, high, count := int64(math.MaxInt32), int64(math.MinInt32), int64(0)
	for _, c := range cases {
		n, ok := asInt(c.Test)
		if ok {
			low, high, count = min(low, int64(n)), max(high, int64(n)), count+1
		} else if c.Test != nil {
			return false
		}
	}
	size := high - low + 1
	if f.dead || count < minTableCases || size > min(count*entriesPerCase, math.MaxInt16) {
		return false
	}
	f.ledger.Work(size)
	targets := slab.Make[label](f.ledger, int(size))
	for i, c := range cases {
		if n, ok := asInt(c.Test); ok && targets[int64(n)-low] == 0 {
			targets[int64(n)-low] = first + label(i)
		}
	}
	f.put(bytecode.MakeShort(bytecode.Switch, uint8(subject), int16(size), int32(low)))
	for _, target := range targets {
		if target == 0 {
			target = fallback
		}
		f.jump(target)
		f.dead = false
	}
	f.joined = len(f.code)
	return true
}
