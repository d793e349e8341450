package codegen

import (
	"cmp"
	"math"
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// A variable is where a binding of the function being built lives.
type variable struct {
	stamp int32
	// spillSlot is its place if it has no register and is not captured.
	spillSlot int32
	reg       reg
	// ready is set once the walk has passed the declaration.
	ready bool
	// pinned is set if it was given a register before its scope was entered.
	pinned bool
}

// A scopeHome is where the function being built keeps a run-time scope: in a register,
// or in a slot of the spill scope. With no register it is the closure's scope.
type scopeHome struct {
	slot int32
	reg  reg
}

// inSpill is the register of a scope that has a slot instead.
const inSpill reg = -2

// A mark is what leaving a scope restores.
type mark struct {
	top, floor reg
	innermost  scopeHome
	spillTop   int32
	scope      *scope.Scope
}

func (f *builder) mark() mark { return mark{f.top, f.floor, f.innermost, f.spillTop, f.scope} }

func (f *builder) restore(m mark) {
	f.top, f.floor, f.innermost, f.spillTop, f.scope = m.top, m.floor, m.innermost, m.spillTop, m.scope
}

// local returns the variable for b, or nil if another function declares it or
// its scope has not been entered.
func (f *builder) local(b *scope.Binding) *variable {
	if b.Global() || b.Scope.Func != f.job.info || f.variables[b.Index].stamp != f.stamp {
		return nil
	}
	return &f.variables[b.Index]
}

// suitsRegister reports whether a register could always hold the value of b.
func suitsRegister(b *scope.Binding) bool {
	if b.Global() || b.Kind == scope.Hidden {
		return false
	}
	return !b.Captured || !b.WrittenRemotely && !b.NeedsHole && b.Scope.Kind != scope.ModuleScope
}

// pin makes r the register of b when its scope is entered, if b can have one.
func (f *builder) pin(b *scope.Binding, r reg) {
	if b != nil && suitsRegister(b) && r < variableLimit {
		f.variables[b.Index] = variable{stamp: f.stamp, reg: r, pinned: true}
		f.floor = max(f.floor, r+1)
	}
}

// enter makes s the current scope, unless it is nil, and gives its variables
// their places and their values before any declaration.
func (f *builder) enter(s *scope.Scope) {
	if s == nil {
		return
	}
	f.scope = s
	top := f.top
	if s.Slots > 0 && s.Kind != scope.ModuleScope {
		f.newScope(s)
	}
	if s.Kind == scope.GlobalScope {
		return
	}
	f.place(s)
	if f.top > top {
		f.floor = f.top
	}
	f.preset(s)
}

// newScope makes the run-time scope of s, and makes it the innermost.
func (f *builder) newScope(s *scope.Scope) {
	home := scopeHome{reg: f.alloc()}
	if f.innermost.reg == none {
		f.emit(bytecode.NewFunctionScope, home.reg, 0, 0, s.Slots)
	} else {
		f.emit(bytecode.NewScope, home.reg, f.reach(f.innermost), 0, s.Slots)
	}
	f.top = home.reg + 1
	if r := home.reg; r >= scopeLimit {
		home = scopeHome{slot: f.spillSlots(1), reg: inSpill}
		f.emit(bytecode.InitSlot, r, f.spillReg, 0, home.slot)
		f.top = r
	}
	f.innermost, f.homes[s.Index] = home, home
}

// reach returns a register with a scope. It is a new one unless the scope has its own.
func (f *builder) reach(home scopeHome) reg {
	if home.reg >= 0 {
		return home.reg
	}
	r := f.alloc()
	if home.reg == inSpill {
		f.emit(bytecode.PeekSlot, r, f.spillReg, 0, home.slot)
	} else {
		f.op1(bytecode.LoadScope, r)
	}
	return r
}

// renewScope replaces the innermost scope with a copy, for the next turn of a loop.
func (f *builder) renewScope() {
	top := f.top
	r := f.reach(f.innermost)
	f.op2(bytecode.CopyScope, r, r)
	if f.innermost.reg == inSpill {
		f.emit(bytecode.InitSlot, r, f.spillReg, 0, f.innermost.slot)
	}
	f.top = top
}

// place gives out registers, to the most read variables if there are too few.
func (f *builder) place(s *scope.Scope) {
	f.ledger.Work(instrFuel * int64(len(s.Bindings)))
	wanting := f.placing[:0]
	for _, b := range s.Bindings {
		v := &f.variables[b.Index]
		if v.stamp != f.stamp || !v.pinned {
			*v = variable{stamp: f.stamp, reg: none}
			if suitsRegister(b) && (!b.Captured || b.Reads > 0) {
				wanting = slab.Append(f.ledger, wanting, b)
			}
		}
		v.pinned, v.ready = false, !b.Kind.HasDeadZone()
	}
	f.placing = wanting
	if room := max(0, int(variableLimit-f.top)); len(wanting) > room {
		f.ledger.Work(2 * entryFuel * int64(len(wanting)))
		slices.SortFunc(wanting, func(a, b *scope.Binding) int {
			return cmp.Or(cmp.Compare(b.Reads, a.Reads), cmp.Compare(a.Index, b.Index))
		})
		for _, b := range wanting[room:] {
			if !b.Captured {
				f.variables[b.Index].spillSlot = f.spillSlots(1)
			}
		}
		wanting = wanting[:room]
	}
	first := f.top
	for _, b := range wanting {
		if b.NeedsUndefined {
			f.variables[b.Index].reg = f.alloc()
		}
	}
	f.clear(first, f.top-first)
	for _, b := range wanting {
		if !b.NeedsUndefined {
			f.variables[b.Index].reg = f.alloc()
		}
	}
}

func (f *builder) clear(first, count reg) {
	switch {
	case count == 1:
		f.op1(bytecode.LoadUndefined, first)
	case count > 1:
		f.op2(bytecode.Clear, first, count)
	}
}

// preset stores the undefined and the holes that place has not.
func (f *builder) preset(s *scope.Scope) {
	top, undefined := f.top, none
	for _, b := range s.Bindings {
		v := &f.variables[b.Index]
		if v.reg != none {
			f.named[v.reg] = v.ready || b.NeedsHole
		}
		switch {
		case b.NeedsHole && v.reg != none:
			f.op1(bytecode.LoadHole, v.reg)
		case b.NeedsHole && !b.Captured:
			hole := f.alloc()
			f.op1(bytecode.LoadHole, hole)
			f.slotOp(bytecode.InitSlot, b, hole)
			f.top = hole
		case !b.NeedsUndefined, b.Captured && s.Kind == scope.ModuleScope:
		case v.reg != none:
			f.publish(b)
		default:
			if undefined == none {
				undefined = f.alloc()
				f.op1(bytecode.LoadUndefined, undefined)
			}
			f.slotOp(bytecode.InitSlot, b, undefined)
		}
	}
	if s.Object != nil && s.Kind != scope.WithScope {
		object := f.alloc()
		f.op1(bytecode.NewVarObject, object)
		f.slotOp(bytecode.InitSlot, s.Object, object)
	}
	f.top = top
}

// slotOp emits GetSlot, SetSlot, InitSlot or PeekSlot for b, or a shorter form.
func (f *builder) slotOp(op bytecode.Op, b *scope.Binding, value reg) {
	s := b.Scope
	switch hops := f.outerDepth - s.Depth; {
	case !b.Captured:
		f.emit(op, value, f.spillReg, 0, f.variables[b.Index].spillSlot)
	case hops < 0:
		top := f.top
		f.emit(op, value, f.reach(f.homes[s.Index]), 0, b.Slot)
		f.top = top
	case hops <= math.MaxUint8 && op == bytecode.GetSlot:
		f.emit(bytecode.GetOuter, value, 0, reg(hops), b.Slot)
	case hops <= math.MaxUint8 && op == bytecode.SetSlot:
		f.emit(bytecode.SetOuter, value, 0, reg(hops), b.Slot)
	default:
		outer := f.alloc()
		f.op1(bytecode.LoadScope, outer)
		for ; hops > math.MaxUint8; hops -= math.MaxUint8 {
			f.op3(bytecode.ParentScope, outer, outer, math.MaxUint8)
		}
		f.emit(op, value, outer, reg(hops), b.Slot)
		f.top = outer
	}
}
