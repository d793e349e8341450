package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// to evaluates e into dst.
func (f *builder) to(e ast.Expr, dst reg) {
	f.ledger.Work(nodeFuel)
	top := f.top
	switch {
	case f.leaf(e, dst):
	case f.crowded():
		f.spill(none)
		value := f.alloc()
		f.compound(e, value)
		f.top = value + 1
		f.unspill(dst, value)
	default:
		f.compound(e, dst)
	}
	f.top = top
}

// leaf evaluates e if it has no subexpressions.
func (f *builder) leaf(e ast.Expr, dst reg) bool {
	switch e := e.(type) {
	case *ast.Ident:
		f.loadIdent(e, dst, false)
	case *ast.Number:
		f.loadNumber(dst, e)
	case *ast.String:
		f.loadString(dst, e.Value)
	case *ast.Bool:
		f.loadBool(dst, e.Value)
	case *ast.Null:
		f.op1(bytecode.LoadNull, dst)
	case *ast.This:
		f.move(dst, f.thisValue(e.Span, dst))
	case *ast.Function:
		f.closure(e, dst, "")
	case *ast.BigInt:
		f.emit(bytecode.LoadConst, dst, 0, 0, f.constant(bytecode.BigInt{Value: f.bigInt(e)}))
	case *ast.RegExp:
		f.at(e.Start)
		f.emit(bytecode.NewRegExp, dst, 0, 0, f.constant(f.regExps[e]))
	case *ast.NewTarget:
		f.loadNewTarget(dst)
	case *ast.ImportMeta:
		f.at(e.Start)
		f.op1(bytecode.ImportMeta, dst)
	default:
		return false
	}
	return true
}

func (f *builder) compound(e ast.Expr, dst reg) {
	switch e := e.(type) {
	case *ast.Member, *ast.Index, *ast.PrivateMember, *ast.Call, *ast.TaggedTemplate:
		f.chain(e, dst, 0, false)
	case *ast.Binary:
		f.binary(e, dst)
	case *ast.Unary:
		f.unary(e, dst)
	case *ast.Assign:
		f.assign(e, dst)
	case *ast.Update:
		f.update(e, dst)
	case *ast.Conditional:
		f.choose(e, func(x ast.Expr) { f.to(x, dst) })
	case *ast.Sequence:
		f.to(f.allButLast(e), dst)
	case *ast.Object:
		f.object(e, dst)
	case *ast.Array:
		f.array(e.Elements, dst, e.Start)
	case *ast.Template:
		f.template(e, dst)
	case *ast.New:
		f.construct(e, dst)
	case *ast.Class:
		f.class(e, dst, "", none)
	case *ast.Chain:
		f.optional(func(skip label) { f.chain(e.X, dst, skip, false) }, func() { f.op1(bytecode.LoadUndefined, dst) })
	case *ast.SuperMember:
		f.load(f.prepare(e, e.End, false), dst)
	case *ast.SuperCall:
		f.superCall(e, dst)
	case *ast.PrivateIn:
		f.privateIn(e, dst)
	case *ast.ImportCall:
		specifier := f.operand(e.Specifier, e.Span, none)
		options := f.valueOrUndefined(e.Options)
		f.at(e.Start)
		f.op3(bytecode.ImportCall, dst, specifier, options)
	case *ast.Await:
		value := f.operand(e.X, ast.Span{}, f.spare(dst))
		f.at(e.Start)
		f.op2(bytecode.Await, dst, value)
	case *ast.Yield:
		f.yield(e, dst)
	}
}

func (f *builder) loadBool(dst reg, value bool) { f.op2(bytecode.LoadBool, dst, flag(value)) }

// spare returns dst if it may hold intermediate values, else none.
func (f *builder) spare(dst reg) reg {
	if dst == none || f.named[dst] {
		return none
	}
	return dst
}

// value evaluates e, for use before anything else is evaluated.
func (f *builder) value(e ast.Expr) reg { return f.operand(e, ast.Span{}, none) }

func (f *builder) valueOrUndefined(e ast.Expr) reg {
	if e != nil {
		return f.value(e)
	}
	r := f.alloc()
	f.op1(bytecode.LoadUndefined, r)
	return r
}

// operand evaluates e and returns a register that keeps the value while the code
// in during runs: that of a variable, or else spare, or else a new one.
func (f *builder) operand(e ast.Expr, during ast.Span, spare reg) reg {
	var written ast.Target
	switch e := e.(type) {
	case *ast.Ident:
		if r := f.readable(e); r != none && !f.binding(e).WrittenWithin(during) {
			return r
		}
	case *ast.This:
		return f.thisValue(e.Span, spare)
	case *ast.Member:
		if f.isArgumentCount(e.Object) {
			return f.operand(e.Object, during, spare)
		}
	case *ast.Assign:
		written = e.Target
	case *ast.Update:
		if e.Prefix {
			written = e.Target
		}
	}
	if r := f.writable(written); r != none && !f.binding(written.(*ast.Ident)).WrittenWithin(during) {
		f.effect(e)
		return r
	}
	if spare == none {
		spare = f.alloc()
	}
	f.to(e, spare)
	return spare
}

// effect evaluates e and drops its value.
func (f *builder) effect(e ast.Expr) {
	f.ledger.Work(nodeFuel)
	top := f.top
	binary, _ := e.(*ast.Binary)
	switch {
	case scope.IsLiteral(e):
	case f.crowded():
		f.to(e, f.alloc())
	case binary != nil && (binary.Op == ast.OpAnd || binary.Op == ast.OpOr):
		end := f.newLabel()
		f.branch(binary.Left, end, binary.Op == ast.OpOr)
		f.effect(binary.Right)
		f.bind(end)
	default:
		f.plainEffect(e)
	}
	f.top = top
}

func (f *builder) plainEffect(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Assign:
		f.assign(e, none)
	case *ast.Update:
		f.update(e, none)
	case *ast.Sequence:
		f.effect(f.allButLast(e))
	case *ast.Conditional:
		f.choose(e, f.effect)
	case *ast.SuperCall:
		f.superCall(e, none)
	default:
		f.value(e)
	}
}

// allButLast evaluates a sequence up to its last expression, which it returns.
func (f *builder) allButLast(e *ast.Sequence) ast.Expr {
	last := len(e.Exprs) - 1
	for _, x := range e.Exprs[:last] {
		f.effect(x)
	}
	return e.Exprs[last]
}

// choose emits a conditional expression, with use for each of its arms.
func (f *builder) choose(e *ast.Conditional, use func(ast.Expr)) {
	otherwise, end := f.newLabel(), f.newLabel()
	f.branch(e.Test, otherwise, false)
	use(e.Then)
	f.jump(end)
	f.bind(otherwise)
	use(e.Else)
	f.bind(end)
}

// optional emits an optional chain, and then what happens if it is cut short.
func (f *builder) optional(chain func(skip label), skipped func()) {
	skip, end := f.newLabel(), f.newLabel()
	chain(skip)
	f.jump(end)
	f.bind(skip)
	skipped()
	f.bind(end)
}

// toNamed is to, where an anonymous function or class takes the given name.
func (f *builder) toNamed(e ast.Expr, dst reg, name string) {
	switch e := e.(type) {
	case *ast.Function:
		f.closure(e, dst, name)
	case *ast.Class:
		f.class(e, dst, name, none)
	default:
		f.to(e, dst)
	}
}

// toKeyed is toNamed for a name that is computed, and held in key.
func (f *builder) toKeyed(e ast.Expr, dst, key reg) {
	if class, ok := e.(*ast.Class); ok && class.Name == nil {
		f.class(class, dst, "", key)
		return
	}
	f.to(e, dst)
	if ast.IsAnonymousFunction(e) {
		f.op2(bytecode.SetName, dst, key)
	}
}

// pushLink adds to the stack on which flat chains are walked.
func (f *builder) pushLink(e ast.Expr) {
	f.ledger.Work(nodeFuel)
	f.links = slab.Append(f.ledger, f.links, e)
}
