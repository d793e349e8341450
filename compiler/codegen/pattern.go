package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// destructure takes value apart. Subject is the text that value came from. If
// declares, the names are initialised and not assigned.
func (f *builder) destructure(pattern ast.Target, value reg, subject ast.Span, declares bool) {
	top, spills := f.top, f.crowded()
	if spills {
		value = f.spill(value)
	}
	if array, ok := pattern.(*ast.ArrayPattern); ok {
		f.arrayPattern(array, value, subject, declares)
	} else {
		f.objectPattern(pattern.(*ast.ObjectPattern), value, subject, declares)
	}
	if spills {
		f.unspill(none, none)
	}
	f.top = top
}

// directTarget returns the register of t, if a value can be put there before
// initialize is called with it. Otherwise it returns none.
func (f *builder) directTarget(t ast.Target, declares bool) reg {
	id, ok := t.(*ast.Ident)
	if !ok || !declares {
		return f.writable(t)
	}
	if v := f.local(f.binding(id)); v != nil {
		return v.reg
	}
	return none
}

// receive gives the target of e the value that fetch puts in a register, or else
// its default.
func (f *builder) receive(e ast.Element, declares bool, fetch func(dst reg)) {
	f.ledger.Work(nodeFuel)
	top := f.top
	value := f.directTarget(e.Target, declares)
	direct := value != none && (e.Init == nil || !f.named[value])
	var ref reference
	assigns := !direct && !declares && !isPattern(e.Target)
	if assigns {
		ref = f.prepare(e.Target, e.End, false)
	}
	if !direct {
		value = f.alloc()
	}
	fetch(value)
	f.applyDefault(e, value)
	if assigns {
		f.store(ref, value)
	} else {
		f.bindTo(e.Target, value, declares)
	}
	f.top = top
}

func (f *builder) applyDefault(e ast.Element, value reg) {
	if e.Init != nil {
		given := f.newLabel()
		f.jumpIf(bytecode.JumpIfNotUndefined, value, 0, given)
		f.toNamed(e.Init, value, nameOf(e.Target))
		f.bind(given)
	}
}

// bindTo initialises a name, or takes value apart.
func (f *builder) bindTo(t ast.Target, value reg, declares bool) {
	if id, ok := t.(*ast.Ident); ok {
		f.initialize(f.binding(id), value)
	} else {
		f.destructure(t, value, ast.Span{}, declares)
	}
}

func restElement(t ast.Target) ast.Element { return ast.Element{Span: t.Range(), Target: t} }

func (f *builder) arrayPattern(p *ast.ArrayPattern, value reg, subject ast.Span, declares bool) {
	iterator := f.allocPair()
	f.about(p.Start, subject)
	f.op2(bytecode.GetIterator, iterator, value)
	// Only the iterator can throw while plain variables are filled.
	guarded := p.Rest != nil && f.directTarget(p.Rest, declares) == none
	for _, e := range p.Elements {
		guarded = guarded || e.Init != nil || e.Target != nil && f.directTarget(e.Target, declares) == none
	}
	if guarded {
		f.cleanups = slab.Append(f.ledger, f.cleanups, cleanup{kind: closesIterator, outer: f.handler, reg: iterator, offset: p.Start})
		f.guard()
	}
	for _, e := range p.Elements {
		take := func(dst reg) {
			f.about(p.Start, subject)
			f.op2(bytecode.IterTake, dst, iterator)
		}
		if e.Target != nil {
			f.receive(e, declares, take)
		} else {
			take(f.alloc())
			f.top--
		}
	}
	if p.Rest != nil {
		f.receive(restElement(p.Rest), declares, func(dst reg) {
			f.about(p.Start, subject)
			f.op2(bytecode.IterRest, dst, iterator)
		})
	}
	if guarded {
		end := f.newLabel()
		f.popCleanup()
		f.jump(end)
		f.abortIterator(f.handler, iterator, false)
		f.bind(end)
	}
	if p.Rest == nil {
		f.at(p.Start)
		f.op1(bytecode.IterClose, iterator)
	}
}

// readsAtOnce reports whether the first thing that p does is to read a property.
func (f *builder) readsAtOnce(p *ast.ObjectPattern) bool {
	if len(p.Properties) == 0 || p.Properties[0].Computed {
		return false
	}
	id, ok := p.Properties[0].Target.(*ast.Ident)
	return ok && !f.intercepted(id)
}

// listTaken makes the array of the keys that a rest leaves out, with those at the start
// that are plain names.
func (f *builder) listTaken(p *ast.ObjectPattern) (taken reg, listed int) {
	taken = f.alloc()
	for room := min(len(p.Properties), f.listRoom(), maxListed); listed < room; listed++ {
		name, ok := plainName(p.Properties[listed].Key)
		if !ok {
			break
		}
		if listed > 0 {
			f.alloc()
		}
		f.loadString(taken+reg(listed), name)
	}
	f.op3(bytecode.NewArray, taken, taken, reg(listed))
	f.top = taken + 1
	return taken, listed
}

func (f *builder) objectPattern(p *ast.ObjectPattern, object reg, subject ast.Span, declares bool) {
	if !f.readsAtOnce(p) {
		f.about(p.Start, subject)
		f.op1(bytecode.CheckCoercible, object)
	}
	taken, listed := none, 0
	if p.Rest != nil {
		taken, listed = f.listTaken(p)
	}
	top := f.top
	for i := range p.Properties {
		property := &p.Properties[i]
		name, isNamed := plainName(property.Key)
		key, lists := none, taken != none && i >= listed
		if !isNamed || lists {
			key = f.propertyKey(property.Key, property.Computed)
		}
		if lists {
			f.op2(bytecode.Append, taken, key)
		}
		f.receive(ast.Element{Span: property.Span, Target: property.Target, Init: property.Init}, declares, func(dst reg) {
			f.about(property.Start, subject)
			if isNamed {
				f.getNamed(dst, object, name)
			} else {
				f.op3(bytecode.GetElem, dst, object, key)
			}
		})
		f.top = top
	}
	if p.Rest != nil {
		f.receive(restElement(p.Rest), declares, func(dst reg) {
			f.about(p.Rest.Range().Start, subject)
			f.op3(bytecode.CopyRest, dst, object, taken)
		})
	}
}
