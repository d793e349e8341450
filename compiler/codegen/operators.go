package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

// binaryOps has each operator's instruction, and its form for an integer on the
// right, if there is one.
var binaryOps = [...]struct {
	plain, withInt bytecode.Op
	commutes       bool
}{
	ast.OpAdd:         {bytecode.Add, bytecode.AddInt, false},
	ast.OpSub:         {bytecode.Sub, bytecode.SubInt, false},
	ast.OpMul:         {bytecode.Mul, bytecode.MulInt, true},
	ast.OpDiv:         {bytecode.Div, bytecode.DivInt, false},
	ast.OpMod:         {bytecode.Mod, bytecode.ModInt, false},
	ast.OpBitAnd:      {bytecode.And, bytecode.AndInt, true},
	ast.OpBitOr:       {bytecode.Or, bytecode.OrInt, true},
	ast.OpBitXor:      {bytecode.Xor, bytecode.XorInt, true},
	ast.OpShl:         {bytecode.Shl, bytecode.ShlInt, false},
	ast.OpShr:         {bytecode.Shr, bytecode.ShrInt, false},
	ast.OpUShr:        {bytecode.UShr, bytecode.UShrInt, false},
	ast.OpExp:         {plain: bytecode.Pow},
	ast.OpEq:          {plain: bytecode.Eq},
	ast.OpNotEq:       {plain: bytecode.NotEq},
	ast.OpStrictEq:    {plain: bytecode.StrictEq},
	ast.OpStrictNotEq: {plain: bytecode.StrictNotEq},
	ast.OpLess:        {plain: bytecode.Less},
	ast.OpLessEq:      {plain: bytecode.LessEq},
	ast.OpGreater:     {plain: bytecode.Greater},
	ast.OpGreaterEq:   {plain: bytecode.GreaterEq},
	ast.OpIn:          {plain: bytecode.In},
	ast.OpInstanceof:  {plain: bytecode.InstanceOf},
}

// shortCircuit returns the jump that skips the right operand of op.
func shortCircuit(op ast.Op) bytecode.Op {
	switch op {
	case ast.OpAnd:
		return bytecode.JumpIfFalse
	case ast.OpOr:
		return bytecode.JumpIfTrue
	}
	return bytecode.JumpIfNotNullish
}

// operatorAfter returns the offset of the token that follows n.
func (f *builder) operatorAfter(n ast.Node) int32 {
	text, i := f.source.Text, n.Range().End
	for int(i) < len(text) && (text[i] <= ' ' || text[i] == ')') {
		i++
	}
	return i
}

// operate emits dst = left op right, for an operator that evaluates both sides.
func (f *builder) operate(op ast.Op, dst, left reg, right ast.Expr, offset int32) {
	ops := binaryOps[op]
	if n, ok := asInt(right); ok && ops.withInt != bytecode.Nop {
		f.at(offset)
		f.emit(ops.withInt, dst, left, 0, n)
		return
	}
	top, spare := f.top, none
	if dst != left {
		spare = f.spare(dst)
	}
	value := f.operand(right, ast.Span{}, spare)
	if op == ast.OpIn || op == ast.OpInstanceof {
		f.about(offset, right.Range())
	} else {
		f.at(offset)
	}
	f.op3(ops.plain, dst, left, value)
	f.top = top
}

func (f *builder) binary(e *ast.Binary, dst reg) {
	if x, kind, ok := typeTest(e); ok {
		value := f.typeofOperand(x)
		if e.Op == ast.OpEq || e.Op == ast.OpStrictEq {
			f.op3(bytecode.IsType, dst, value, reg(kind))
		} else {
			is := f.scratch(dst)
			f.op3(bytecode.IsType, is, value, reg(kind))
			f.op2(bytecode.Not, dst, is)
		}
		return
	}
	base := len(f.links)
	for {
		f.pushLink(e)
		left, ok := e.Left.(*ast.Binary)
		if !ok {
			break
		}
		if _, _, ok := typeTest(left); ok {
			break
		}
		e = left
	}
	f.operatorChain(base, dst)
	f.links = f.links[:base]
}

// operatorChain evaluates the links from base up, the innermost being on top.
func (f *builder) operatorChain(base int, dst reg) {
	first := f.links[len(f.links)-1].(*ast.Binary)
	left, right := first.Left, first.Right
	if _, ok := asInt(left); ok && binaryOps[first.Op].commutes {
		left, right = right, left
	}
	during, single := right.Range(), len(f.links) == base+1
	if first.Op.ShortCircuits() {
		during = ast.Span{}
	}
	sum := f.spare(dst)
	if sum == none && !single {
		sum = f.alloc()
	}
	value := f.operand(left, during, sum)
	var end label
	for i := len(f.links) - 1; i >= base; i-- {
		link := f.links[i].(*ast.Binary)
		if link != first {
			right = link.Right
		}
		out := sum
		if i == base {
			out = dst
		}
		if !link.Op.ShortCircuits() {
			f.operate(link.Op, out, value, right, f.operatorAfter(link.Left))
			value = out
			continue
		}
		// In x = x || y, x keeps its value unless y is evaluated.
		if out != value && f.named[out] {
			if sum == none {
				sum = f.scratch(value)
			}
			out = sum
		}
		if end == 0 {
			end = f.newLabel()
		}
		f.move(out, value)
		f.jumpIf(shortCircuit(link.Op), out, 0, end)
		f.to(right, out)
		if i == base || f.links[i-1].(*ast.Binary).Op != link.Op {
			f.bind(end)
			end = 0
		}
		value = out
	}
	f.move(dst, value)
}

// typeTest recognises typeof x compared with one of its possible answers.
func typeTest(e *ast.Binary) (x ast.Expr, kind bytecode.Type, ok bool) {
	if e.Op < ast.OpEq || e.Op > ast.OpStrictNotEq {
		return nil, 0, false
	}
	left, right := e.Left, e.Right
	if _, reversed := left.(*ast.String); reversed {
		left, right = right, left
	}
	typeof, isUnary := left.(*ast.Unary)
	answer, isString := right.(*ast.String)
	if !isUnary || !isString || typeof.Op != ast.OpTypeof {
		return nil, 0, false
	}
	for kind, name := range typeNames {
		if name == answer.Value {
			return typeof.X, bytecode.Type(kind), true
		}
	}
	return nil, 0, false
}

var typeNames = [...]string{
	bytecode.TypeUndefined: "undefined", bytecode.TypeObject: "object", bytecode.TypeBoolean: "boolean",
	bytecode.TypeNumber: "number", bytecode.TypeString: "string", bytecode.TypeSymbol: "symbol",
	bytecode.TypeBigInt: "bigint", bytecode.TypeFunction: "function",
}

func (f *builder) typeofOperand(e ast.Expr) reg {
	id, ok := e.(*ast.Ident)
	if !ok || !f.binding(id).Global() {
		return f.value(e)
	}
	r := f.alloc()
	f.loadIdent(id, r, true)
	return r
}

func (f *builder) unary(e *ast.Unary, dst reg) {
	op := bytecode.Not
	switch e.Op {
	case ast.OpVoid:
		f.effect(e.X)
		f.op1(bytecode.LoadUndefined, dst)
		return
	case ast.OpDelete:
		f.delete(e.X, dst, 0)
		return
	case ast.OpTypeof:
		f.op2(bytecode.TypeOf, dst, f.typeofOperand(e.X))
		return
	case ast.OpNeg:
		op = bytecode.Neg
	case ast.OpPlus:
		op = bytecode.ToNumber
	case ast.OpBitNot:
		op = bytecode.BitNot
	}
	value := f.operand(e.X, ast.Span{}, f.spare(dst))
	f.at(e.Start)
	f.op2(op, dst, value)
}

// delete emits the operator. Skip is the end of the optional chain, if e is in one.
func (f *builder) delete(e ast.Expr, dst reg, skip label) {
	switch e := e.(type) {
	case *ast.Ident:
		f.deleteIdent(e, dst)
	case *ast.Chain:
		f.optional(func(skip label) { f.delete(e.X, dst, skip) }, func() { f.loadBool(dst, true) })
	case *ast.Member, *ast.Index:
		object := f.alloc()
		f.chain(ast.Head(e), object, skip, false)
		if isOptional(e) {
			f.jumpIf(bytecode.JumpIfNullish, object, 0, skip)
		}
		key := f.alloc()
		member, named := e.(*ast.Member)
		if named {
			f.loadString(key, member.Name)
		} else {
			f.to(e.(*ast.Index).Key, key)
		}
		f.atProperty(e)
		f.emit(bytecode.Delete, dst, object, key, int32(flag(named)))
	case *ast.SuperMember:
		f.thisValue(superKeyword(e.Span), none)
		f.effect(e.Key)
		f.at(e.Start)
		f.throwError(bytecode.ThrowReferenceError, "A property of super cannot be deleted")
	default:
		if !scope.IsLiteral(e) {
			f.chain(e, f.alloc(), skip, false)
		}
		f.loadBool(dst, true)
	}
}
