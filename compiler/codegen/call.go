package codegen

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

// spreadCount is the argument count of a call whose arguments are in an array.
const spreadCount reg = -1

func isOptional(link ast.Expr) bool {
	switch link := link.(type) {
	case *ast.Member:
		return link.Optional
	case *ast.Index:
		return link.Optional
	case *ast.PrivateMember:
		return link.Optional
	case *ast.Call:
		return link.Optional
	}
	return false
}

// chain evaluates accesses and calls from the inside out. An optional link jumps
// to skip. If asCallee, dst is the top register and the receiver goes above it.
func (f *builder) chain(e ast.Expr, dst reg, skip label, asCallee bool) {
	base, top := len(f.links), f.top
	for head := ast.Head(e); head != nil; head = ast.Head(e) {
		f.pushLink(e)
		e = head
	}
	i := len(f.links) - 1
	if i < base {
		f.to(e, dst)
		return
	}
	work := f.topScratch(dst)
	during := ast.Span{Start: e.Range().End, End: f.links[i].Range().End}
	var value reg
	var hasThis bool
	if scope.IsCall(f.links[i]) {
		value, hasThis = f.callee(e, work, during)
	} else {
		value = f.operand(e, during, work)
		if f.isArgumentCount(e) {
			i--
		}
	}
	for ; i >= base; i-- {
		link, out := f.links[i], work
		if i == base && !asCallee {
			out = dst
		}
		if isOptional(link) {
			f.jumpIf(bytecode.JumpIfNullish, value, 0, skip)
		}
		if scope.IsCall(link) {
			f.call(link, out, work, value, hasThis)
			hasThis = false
		} else {
			hasThis = i == base && asCallee || i > base && scope.IsCall(f.links[i-1])
			f.access(link, out, value, hasThis)
		}
		value, f.top = out, work+1+flag(hasThis)
	}
	f.move(dst, value)
	if asCallee && !hasThis {
		f.op1(bytecode.LoadUndefined, f.alloc())
	}
	f.links, f.top = f.links[:base], top
}

// isArgumentCount reports whether e is arguments, and holds only its length.
func (f *builder) isArgumentCount(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	if !ok {
		return false
	}
	b := f.binding(id)
	return b != nil && b.Kind == scope.Arguments && b.Scope.Func.CountOnly
}

// callee evaluates the head of a chain that is called. If there is a receiver,
// the function is in work and the receiver in a new register above it.
func (f *builder) callee(e ast.Expr, work reg, during ast.Span) (function reg, hasThis bool) {
	switch e := e.(type) {
	case *ast.Ident:
		if f.intercepted(e) {
			f.findHolder(e, work, f.alloc())
			f.loadHeld(e, work, work, false)
			return work, true
		}
	case *ast.SuperMember:
		this := f.alloc()
		ref := f.prepare(e, e.End, false)
		f.load(ref, work)
		f.move(this, ref.object+1)
		f.top = this + 1
		return work, true
	case *ast.Chain:
		f.optional(func(skip label) {
			f.chain(e.X, work, skip, true)
			f.alloc()
		}, func() { f.clear(work, 2) })
		return work, true
	}
	return f.operand(e, during, work), false
}

// access reads a property. For a method, dst is the top register and the object
// goes in a new one above it.
func (f *builder) access(link ast.Expr, dst, object reg, method bool) {
	name, isNamed := "", false
	switch link := link.(type) {
	case *ast.Member:
		name, isNamed = link.Name, true
	case *ast.Index:
		name, isNamed = plainName(link.Key)
	}
	if method {
		this := f.alloc()
		if isNamed {
			f.atProperty(link)
			f.opName(bytecode.GetMethod, dst, object, name)
			return
		}
		f.move(this, object)
		object = this
	}
	if isNamed {
		f.atProperty(link)
		f.getNamed(dst, object, name)
	} else if index, ok := link.(*ast.Index); ok {
		key := f.value(index.Key)
		f.atProperty(link)
		f.op3(bytecode.GetElem, dst, object, key)
	} else {
		f.loadPrivate(link.(*ast.PrivateMember), dst, object)
	}
}

func isSpread(e ast.Expr) bool {
	_, ok := e.(*ast.Spread)
	return ok
}

func (f *builder) fitInPlace(args []ast.Expr) bool {
	return len(args) <= f.listRoom() && !slices.ContainsFunc(args, isSpread)
}

// arguments evaluates args into new registers and returns their count, or into
// an array in one new register.
func (f *builder) arguments(args []ast.Expr, inPlace bool, offset int32) reg {
	if !inPlace {
		f.array(args, f.alloc(), offset)
		return spreadCount
	}
	for _, arg := range args {
		f.to(arg, f.alloc())
	}
	return reg(len(args))
}

func (f *builder) call(link ast.Expr, dst, base, function reg, hasThis bool) {
	call, _ := link.(*ast.Call)
	tagged, _ := link.(*ast.TaggedTemplate)
	var args []ast.Expr
	if call != nil {
		args = call.Args
	} else {
		args = tagged.Template.Exprs
	}
	inPlace, isEval := f.fitInPlace(args), call != nil && call.Eval
	if !hasThis {
		this := f.alloc()
		if hasThis = isEval || !inPlace; hasThis {
			f.move(base, function)
			f.op1(bytecode.LoadUndefined, this)
		}
	}
	callee := ast.Head(link)
	offset := callOffset(callee)
	var count reg
	if call != nil {
		count = f.arguments(args, inPlace, offset)
	} else {
		count = f.templateArguments(tagged.Template, inPlace)
	}
	var end label
	if isEval {
		end = f.directEval(call, dst, base, count)
	}
	f.about(offset, callee.Range())
	switch {
	case count == spreadCount:
		f.op2(bytecode.CallSpread, dst, base)
	case hasThis:
		f.op3(bytecode.Call, dst, base, count)
	default:
		f.emit(bytecode.CallFunc, dst, base, count, int32(function))
	}
	if isEval {
		f.bind(end)
	}
}

func callOffset(callee ast.Expr) int32 {
	switch callee := callee.(type) {
	case *ast.Member:
		return callee.NameStart
	case *ast.PrivateMember:
		return callee.Name.Start
	case *ast.Ident:
		return callee.Start
	}
	return callee.Range().End
}

func (f *builder) templateArguments(t *ast.Template, inPlace bool) reg {
	first := f.alloc()
	f.at(t.Start)
	f.emit(bytecode.TemplateObject, first, 0, 0, f.templateConstant(t))
	if inPlace {
		return 1 + f.arguments(t.Exprs, true, t.Start)
	}
	f.op3(bytecode.NewArray, first, first, 1)
	f.appendAll(first, t.Exprs)
	return spreadCount
}

// directEval emits the path on which the callee is the real eval. That path ends
// with a jump to the label that it returns.
func (f *builder) directEval(call *ast.Call, dst, base, count reg) label {
	ordinary, notText, end := f.newLabel(), f.newLabel(), f.newLabel()
	f.jumpIf(bytecode.JumpIfNotEval, base, 0, ordinary)
	text := f.alloc()
	switch count {
	case 0:
		f.op1(bytecode.LoadUndefined, text)
	case spreadCount:
		f.elementOrUndefined(text, base+2, 0)
	default:
		f.move(text, base+2)
	}
	f.jumpIf(bytecode.JumpIfNotType, text, reg(bytecode.TypeString), notText)
	current := f.reach(f.innermost)
	f.naming(call.Callee.Range())
	f.emit(bytecode.CompileEval, base, text, current, f.constant(box(f, bytecode.EvalScope{Scope: f.Sites[call]})))
	f.emit(bytecode.CallFunc, dst, base, 0, int32(base))
	f.jump(end)
	f.bind(notText)
	f.move(dst, text)
	f.jump(end)
	f.top = text
	f.bind(ordinary)
	return end
}

// elementOrUndefined reads an array without consulting its prototype.
func (f *builder) elementOrUndefined(dst, array reg, i int) {
	end, index, length := f.newLabel(), f.alloc(), f.alloc()
	f.op1(bytecode.LoadUndefined, dst)
	f.loadInt(index, i)
	f.getNamed(length, array, "length")
	f.jumpIf(bytecode.JumpIfNotLess, index, length, end)
	f.op3(bytecode.GetElem, dst, array, index)
	f.bind(end)
	f.top = index
}

func (f *builder) construct(e *ast.New, dst reg) {
	base := f.topScratch(dst)
	f.to(e.Callee, base)
	newTarget := f.alloc()
	count := f.arguments(e.Args, f.fitInPlace(e.Args), e.Start)
	if count == spreadCount {
		f.move(newTarget, base)
	}
	f.about(e.Start, e.Callee.Range())
	if count == spreadCount {
		f.op2(bytecode.ConstructSpread, dst, base)
	} else {
		f.op3(bytecode.New, dst, base, count)
	}
}
