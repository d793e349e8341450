package codegen

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// maxFields keeps a constructor from reserving much room that it may not fill.
const maxFields = 64

// closure creates a function, which takes the given name if it has none.
func (f *builder) closure(n *ast.Function, dst reg, name string) {
	if n.Name != nil {
		name = n.Name.Name
	}
	f.closureOf(job{info: f.Functions.At(n.Scope), node: n, name: name, span: n.Span}, dst)
}

func (f *builder) closureOf(j job, dst reg) {
	if f.dead {
		return
	}
	if j.name == "" && j.span == f.assigning.value {
		j.name, j.inferred = f.pathOf(f.assigning.target), true
	}
	index, top := f.constant(box(f, f.enqueue(j))), f.top
	if f.innermost.reg == none {
		f.emit(bytecode.NewOuterClosure, dst, 0, 0, index)
	} else {
		f.emit(bytecode.NewClosure, dst, f.reach(f.innermost), 0, index)
	}
	f.top = top
}

func (f *builder) kindOf(j job) bytecode.Kind {
	switch n := j.node; {
	case n != nil && n.Async && n.Generator:
		return bytecode.AsyncGenerator
	case n != nil && n.Generator:
		return bytecode.Generator
	case n != nil && n.Async, j.info == f.Top && !j.linksModule && f.tree.Uses.Has(ast.UsesAwait):
		return bytecode.Async
	case j.info.Role == scope.Plain:
		return bytecode.Ordinary
	case j.info.Role == scope.BaseConstructor:
		return bytecode.BaseConstructor
	case j.info.Role == scope.DerivedConstructor:
		return bytecode.DerivedConstructor
	}
	return bytecode.Method
}

// build fills the buffers with a function. Its code is of no use if it needs the
// spill scope and spills is not set.
func (f *builder) build(j job, fn *bytecode.Function, spills bool) {
	f.reset(j, fn)
	f.fn.Kind, f.fn.SimpleParams = f.kindOf(j), j.node == nil || j.node.SimpleParams
	f.allocPair()
	f.named[calleeReg], f.named[thisReg] = true, true
	arguments, rest := f.collectArguments()
	if f.fn.Kind == bytecode.Async {
		f.op0(bytecode.StartAsync)
	}
	if spills {
		f.spillReg, f.spillPC = f.alloc(), len(f.code)
		f.op1(bytecode.NewFunctionScope, f.spillReg)
	}
	f.floor = f.top
	switch {
	case j.node != nil:
		f.parameters(j.node, arguments, rest)
		f.body(j.node)
	case j.linksModule:
		f.linkModule()
	case j.class == nil:
		f.topLevel()
	default:
		f.synthetic(rest)
	}
	f.leave(exit{}, none)
	f.emitResumes()
	if f.fn.Kind == bytecode.Ordinary || j.info.Class != nil {
		f.fn.Fields = uint8(min(f.fields, maxFields))
	}
}

// collectArguments sets aside the parameters' registers, and returns those with
// the arguments object and the array of further arguments, or none.
func (f *builder) collectArguments() (arguments, rest reg) {
	n, info := f.job.node, f.job.info
	needsRest := n == nil && info.Role == scope.DerivedConstructor
	if n != nil {
		f.fn.Params = uint8(min(len(n.Params), maxParams))
		f.fn.Length = int32(len(n.Params))
		if i := slices.IndexFunc(n.Params, func(p ast.Element) bool { return p.Init != nil }); i >= 0 {
			f.fn.Length = int32(i)
		}
		needsRest = n.Rest != nil || len(n.Params) > maxParams
	}
	for range f.fn.Params {
		f.alloc()
	}
	arguments, rest = none, none
	var bits reg
	if b := info.Arguments; b != nil && (b.Reads > 0 || b.Captured) {
		arguments = f.alloc()
		if !info.CountOnly {
			bits |= bytecode.CollectArguments
		}
	}
	if needsRest {
		rest = f.alloc()
		bits |= bytecode.CollectRest
	}
	if bits != 0 {
		last := f.top - 1
		f.op3(bytecode.CollectArgs, last-flag(arguments != none && needsRest), last, bits)
	}
	if arguments != none && info.CountOnly {
		f.op1(bytecode.ArgCount, arguments)
	}
	return arguments, rest
}

// enterFunction enters the scope of the parameters, and stores in it what arrow
// functions and eval see of the frame.
func (f *builder) enterFunction() {
	info := f.job.info
	if info.This != nil && !info.Strict {
		f.op0(bytecode.CoerceThis)
	}
	f.pin(info.Name, calleeReg)
	f.enter(info.Params)
	f.initialize(info.Name, calleeReg)
	if info.This != nil && info.This.Captured && info.Role != scope.DerivedConstructor {
		f.initialize(info.This, thisReg)
	}
	if info.NewTarget != nil && info.NewTarget.Captured {
		target := f.alloc()
		f.loadNewTarget(target)
		f.initialize(info.NewTarget, target)
		f.top = target
	}
	if info.Role == scope.BaseConstructor && len(f.properties) == 0 {
		f.initializeInstance(thisReg)
	}
}

func (f *builder) pinTarget(t ast.Target, r reg) {
	if id, ok := t.(*ast.Ident); ok {
		f.pin(f.binding(id), r)
	}
}

func (f *builder) parameters(n *ast.Function, arguments, rest reg) {
	info, count := f.job.info, int(f.fn.Params)
	for i, p := range n.Params[:count] {
		f.pinTarget(p.Target, firstParam+reg(i))
	}
	for _, p := range n.Params {
		if id := p.Property(); id != nil {
			f.properties = slab.Append(f.ledger, f.properties, id)
		}
	}
	f.pinTarget(n.Rest, rest)
	if arguments != none {
		f.pin(info.Arguments, arguments)
	}
	f.enterFunction()
	if arguments != none {
		if info.Mapped {
			f.emit(bytecode.MapArguments, arguments, f.innermost.reg, 0, f.mappedSlots(n.Params))
		}
		f.initialize(info.Arguments, arguments)
	}
	for i, p := range n.Params[:count] {
		r := firstParam + reg(i)
		// Of two parameters with one name, the later has it.
		if own := f.directTarget(p.Target, true); own <= r || own >= firstParam+reg(count) {
			f.applyDefault(p, r)
			f.bindTo(p.Target, r, true)
		}
	}
	for i, p := range n.Params[count:] {
		f.receive(p, true, func(dst reg) { f.elementOrUndefined(dst, rest, i) })
	}
	if n.Rest != nil {
		f.dropElements(rest, len(n.Params)-count)
		f.bindTo(n.Rest, rest, true)
	}
	if info.Role == scope.BaseConstructor && len(f.properties) > 0 {
		f.initializeInstance(thisReg)
	}
}

func (f *builder) mappedSlots(params []ast.Element) int32 {
	slots := slab.Make[int32](f.lasting, len(params))
	var seen map[int32]bool
	for i, p := range slices.Backward(params) {
		f.ledger.Work(entryFuel)
		slot := f.binding(p.Target.(*ast.Ident)).Slot
		slots[i] = slot
		if seen[slot] {
			slots[i] = -1
		}
		slab.Set(f.ledger, &seen, slot, true)
	}
	return f.constant(box(f, bytecode.Slots(slots)))
}

// dropElements replaces an array with one that lacks its first count elements.
func (f *builder) dropElements(array reg, count int) {
	if count == 0 {
		return
	}
	kept, index, length, element := f.alloc(), f.alloc(), f.alloc(), f.alloc()
	next, end := f.newLabel(), f.newLabel()
	f.op3(bytecode.NewArray, kept, kept, 0)
	f.loadInt(index, count)
	f.getNamed(length, array, "length")
	f.bind(next)
	f.jumpIf(bytecode.JumpIfNotLess, index, length, end)
	f.op3(bytecode.GetElem, element, array, index)
	f.op2(bytecode.Append, kept, element)
	f.op2(bytecode.Inc, index, index)
	f.jump(next)
	f.bind(end)
	f.move(array, kept)
	f.top = kept
}

func (f *builder) body(n *ast.Function) {
	info := f.job.info
	if info.Body != info.Params {
		f.enter(info.Body)
		for _, b := range info.Body.Bindings {
			if b.From() != nil {
				top := f.top
				value := f.home(b)
				if v := f.local(b.From()); v.reg != none {
					f.move(value, v.reg)
				} else {
					f.slotOp(bytecode.GetSlot, b.From(), value)
				}
				f.initialize(b, value)
				f.top = top
			}
		}
	}
	f.hoist(n.Body)
	if n.Generator {
		f.op0(bytecode.StartGenerator)
	}
	f.disposing(info.Body, func() {
		for _, s := range n.Body {
			if info.Role == scope.DerivedConstructor && ast.IsSuperCall(s) && !info.Body.HasUsing {
				f.effect(s.(*ast.ExprStmt).X)
				f.thisReady = true
			} else {
				f.statement(s)
			}
		}
	})
}
