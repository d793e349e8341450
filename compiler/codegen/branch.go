package codegen

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// A jumpPair is a jump and its opposite.
type jumpPair struct{ ifTrue, ifFalse bytecode.Op }

func (p jumpPair) when(truth bool) bytecode.Op {
	if truth {
		return p.ifTrue
	}
	return p.ifFalse
}

// comparisons has the fused jumps of each operator, and the operator that means
// the same with its operands swapped.
var comparisons = [...]struct {
	plain, withInt jumpPair
	swapped        ast.Op
}{
	ast.OpEq: {plain: jumpPair{bytecode.JumpIfEq, bytecode.JumpIfNotEq}, swapped: ast.OpEq},
	ast.OpStrictEq: {jumpPair{bytecode.JumpIfStrictEq, bytecode.JumpIfNotStrictEq},
		jumpPair{bytecode.JumpIfStrictEqInt, bytecode.JumpIfNotStrictEqInt}, ast.OpStrictEq},
	ast.OpLess: {jumpPair{bytecode.JumpIfLess, bytecode.JumpIfNotLess},
		jumpPair{bytecode.JumpIfLessInt, bytecode.JumpIfNotLessInt}, ast.OpGreater},
	ast.OpGreater: {jumpPair{bytecode.JumpIfGreater, bytecode.JumpIfNotGreater},
		jumpPair{bytecode.JumpIfGreaterInt, bytecode.JumpIfNotGreaterInt}, ast.OpLess},
	ast.OpLessEq: {jumpPair{bytecode.JumpIfLessEq, bytecode.JumpIfNotLessEq},
		jumpPair{bytecode.JumpIfLessEqInt, bytecode.JumpIfNotLessEqInt}, ast.OpGreaterEq},
	ast.OpGreaterEq: {jumpPair{bytecode.JumpIfGreaterEq, bytecode.JumpIfNotGreaterEq},
		jumpPair{bytecode.JumpIfGreaterEqInt, bytecode.JumpIfNotGreaterEqInt}, ast.OpLessEq},
}

func isComparison(op ast.Op) bool { return ast.OpEq <= op && op <= ast.OpGreaterEq }

// A pendingTest is the right operand of && or ||, whose left is being tested.
type pendingTest struct {
	test         ast.Expr
	target, past label
	when         bool
}

// branch jumps to target if the truth of e is when.
func (f *builder) branch(e ast.Expr, target label, when bool) {
	base := len(f.tests)
	for {
		link, ok := e.(*ast.Binary)
		if !ok || link.Op != ast.OpAnd && link.Op != ast.OpOr {
			break
		}
		pending := pendingTest{test: link.Right, target: target, when: when}
		if decides := link.Op == ast.OpOr; decides != when {
			pending.past = f.newLabel()
			target, when = pending.past, decides
		}
		f.ledger.Work(nodeFuel)
		f.tests = slab.Append(f.ledger, f.tests, pending)
		e = link.Left
	}
	top := f.top
	f.test(e, target, when)
	f.top = top
	for i := len(f.tests) - 1; i >= base; i-- {
		pending := f.tests[i]
		f.branch(pending.test, pending.target, pending.when)
		if pending.past != 0 {
			f.bind(pending.past)
		}
	}
	f.tests = f.tests[:base]
}

// truthOf returns the truth of a literal.
func truthOf(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Bool:
		return e.Value
	case *ast.Number:
		return e.Value != 0 && !math.IsNaN(e.Value)
	case *ast.String:
		return e.Value != ""
	}
	return false
}

func (f *builder) test(e ast.Expr, target label, when bool) {
	f.ledger.Work(nodeFuel)
	if scope.IsLiteral(e) {
		if truthOf(e) == when {
			f.jump(target)
		}
		return
	}
	switch e := e.(type) {
	case *ast.Unary:
		if e.Op == ast.OpNot {
			f.branch(e.X, target, !when)
			return
		}
	case *ast.Sequence:
		f.branch(f.allButLast(e), target, when)
		return
	case *ast.Conditional:
		f.choose(e, func(arm ast.Expr) { f.branch(arm, target, when) })
		return
	case *ast.Binary:
		if isComparison(e.Op) {
			f.compare(e, target, when)
			return
		}
	}
	f.jumpIf(jumpPair{bytecode.JumpIfTrue, bytecode.JumpIfFalse}.when(when), f.value(e), 0, target)
}

func (f *builder) compare(e *ast.Binary, target label, when bool) {
	op, left, right := e.Op, e.Left, e.Right
	switch op {
	case ast.OpNotEq:
		op, when = ast.OpEq, !when
	case ast.OpStrictNotEq:
		op, when = ast.OpStrictEq, !when
	}
	if x, kind, ok := typeTest(e); ok {
		f.jumpIf(jumpPair{bytecode.JumpIfType, bytecode.JumpIfNotType}.when(when), f.typeofOperand(x), reg(kind), target)
		return
	}
	if scope.IsLiteral(left) {
		op, left, right = comparisons[op].swapped, right, left
	}
	f.compareWith(op, f.operand(left, right.Range(), none), right, f.operatorAfter(e.Left), target, when)
}

func (f *builder) compareWith(op ast.Op, left reg, right ast.Expr, offset int32, target label, when bool) {
	_, isNull := right.(*ast.Null)
	text, isString := right.(*ast.String)
	n, isInt := asInt(right)
	switch strict := op == ast.OpStrictEq; {
	case op == ast.OpEq && (isNull || scope.IsUndefined(right)):
		f.jumpIf(jumpPair{bytecode.JumpIfNullish, bytecode.JumpIfNotNullish}.when(when), left, 0, target)
	case strict && isNull:
		f.jumpIf(jumpPair{bytecode.JumpIfNull, bytecode.JumpIfNotNull}.when(when), left, 0, target)
	case strict && scope.IsUndefined(right):
		f.jumpIf(jumpPair{bytecode.JumpIfUndefined, bytecode.JumpIfNotUndefined}.when(when), left, 0, target)
	case strict && isString:
		f.jumpIf(jumpPair{bytecode.JumpIfStrictEqConst, bytecode.JumpIfNotStrictEqConst}.when(when), left, 0, target)
		f.opName(bytecode.Operand, 0, 0, text.Value)
	case op != ast.OpEq && isInt && n == int32(int16(n)):
		if !strict {
			f.at(offset)
		}
		f.jumpIfInt(comparisons[op].withInt.when(when), left, int(n), target)
	default:
		top := f.top
		value := f.value(right)
		if !strict {
			f.at(offset)
		}
		f.jumpIf(comparisons[op].plain.when(when), left, value, target)
		f.top = top
	}
}
