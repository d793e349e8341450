package interp

import (
	"math"
	"math/bits"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

type registers = [256]heap.Value

// These are no opcodes. Dispatch returns them in place of an instruction's own.
const (
	// opCallBuiltin is a call whose registers are filled in, and whose callee is natives[D].
	opCallBuiltin bytecode.Op = 255 - iota
	// opCallGetter is a read whose getter dispatch has found and left in vm.getter.
	opCallGetter
	// opBigInts is arithmetic on two BigInts. The instruction is in vm.rewritten.
	opBigInts
	// opSpent is an instruction that has not begun, for lack of fuel. Its first unit is on the bill.
	opSpent
)

// flatAndNarrow is the header of a Latin-1 string of its own, less its length.
const flatAndNarrow = heap.Value(heap.KindString) << 32

// maxBelowSetter is the largest frame whose registers leave room for a setter's three.
const maxBelowSetter = 256 - 3

// trueRef tells true from the other special values, without a constant of 64 bits.
const trueRef = heap.Ref(heap.True - heap.Undefined)

// maxExact bounds the doubles that convert to int64 the same way everywhere.
const maxExact = 1 << 62

// infinity is the bits of that double.
const infinity = 0x7FF << 52

// specialTypes is in the order of the special values.
var specialTypes = [8]bytecode.Type{bytecode.TypeUndefined, bytecode.TypeObject, bytecode.TypeBoolean, bytecode.TypeBoolean}

// dispatch runs instructions until no fuel is left, until one needs more than its
// fast path, or until an entry frame returns. In the first two cases the frame's pc is past
// that instruction. An instruction begins if any fuel is left, and may overdraw it.
//
// Each case pays its price from the opcode table as a constant. That keeps the head of the
// loop within 32 bytes, so that it lies in one cache line: see docs/performance.md.
//
// It is one function that calls nothing, so that its few variables stay in registers. It is
// compiled twice: Go checks each index into a slice, and the processor those into a Guarded.
// Go inlines only the smallest callees into a function of this size, which is why some
// expressions are written out. A case that falls out of the switch has changed nothing,
// and step runs the instruction in full. One that does not must leave the same fuel,
// cells and frames as step would: see reference.go.
func dispatch[Arena []heap.Value | *heap.Guarded](vm *VM, mem Arena, r *[window]heap.Value, pc heap.Ref) bytecode.Instr {
	var (
		fuel   = vm.fuel
		at     heap.Ref
		ins    *heap.Instr
		x, y   heap.Value
		answer bool
	)
	_ = mem[0]
	_ = vm.h.Top // on amd64, this check moves the head of the loop to a multiple of 32 bytes
	pc--         // unlike a frame's, this pc is at the running instruction
inFrame:
	_ = r[0]
	for {
		pc++
		ins = heap.InstrAt(&mem[pc])
	fetched:
		if fuel <= 0 {
			goto spent
		}
		switch *(*bytecode.Op)(&ins.Op) { // as ins.Op, it would be held for later uses
		default:
			fuel -= int64(prices[ins.Op])
		// With both ends of a byte among its cases, the switch needs no range check.
		case bytecode.Nop, opCallBuiltin:
			// With a second source, Go keeps ins in a register instead of working it out at each use.
			fuel, pc = fuel-1, pc+1
			ins = heap.InstrAt(&mem[pc])
			goto fetched
		case bytecode.Move:
			fuel--
			r[ins.A] = r[ins.B]
			continue
		case bytecode.Move2:
			fuel -= 2
			r[ins.A] = r[ins.B]
			r[ins.C] = r[uint8(ins.D)]
			continue
		case bytecode.LoadInt:
			fuel--
			r[ins.A] = heap.Value(uint32(ins.D))
			continue
		case bytecode.LoadConst:
			fuel--
			r[ins.A] = mem[pc+heap.Ref(ins.D)]
			continue
		case bytecode.LoadUndefined:
			fuel--
			r[ins.A] = heap.Undefined
			continue
		case bytecode.LoadNull:
			fuel--
			r[ins.A] = heap.Null
			continue
		case bytecode.LoadBool:
			fuel--
			r[ins.A] = heap.False + heap.Value(ins.B&1)
			continue
		case bytecode.LoadHole:
			fuel--
			r[ins.A] = heap.Hole
			continue
		case bytecode.Clear:
			fuel -= 2
			for i := range ins.B {
				r[ins.A+i] = heap.Undefined
			}
			fuel -= int64(ins.B / 8)
			continue

		case bytecode.CheckInit:
			fuel--
			if r[ins.A] != heap.Hole {
				continue
			}
		case bytecode.LoadScope:
			fuel--
			r[ins.A] = mem[r[0].Index()+closureScope]
			continue
		case bytecode.NewScope:
			fuel -= 2
			x = r[ins.B]
			goto newScope
		case bytecode.NewFunctionScope:
			fuel -= 2
			x = mem[r[0].Index()+closureScope]
			goto newScope
		case bytecode.CopyScope:
			fuel -= 2
			from := r[ins.B].Ref()
			size := 1 + heap.Ref(mem[from].Len())
			if at = vm.h.Top; size <= smallCell && at+size <= vm.h.Limit {
				vm.h.Top = at + size
				for i := range size {
					mem[at+i] = mem[from+i]
				}
				fuel -= 1 + int64(size/4)
				r[ins.A] = heap.Box(heap.TagCell, at)
				continue
			}
		case bytecode.ParentScope:
			fuel--
			x = r[ins.B]
			for range ins.C {
				x = mem[x.Index()+scopeParent]
			}
			fuel -= int64(ins.C / 4)
			r[ins.A] = x
			continue
		case bytecode.GetSlot:
			fuel--
			if at = r[ins.B].Ref(); ins.C == 0 {
				if v := mem[uint(at+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
					r[ins.A] = v
					continue
				}
			}
			goto getSlot
		case bytecode.GetOuter:
			fuel--
			at = mem[r[0].Index()+closureScope].Ref()
			goto getSlot
		case opGetOuter0:
			goto getOuter0
		case opGetOuter1:
			at = mem[r[0].Index()+closureScope].Ref()
			goto getFromParent
		case opGetOuter2:
			at = mem[mem[r[0].Index()+closureScope].Index()+scopeParent].Ref()
			goto getFromParent
		case bytecode.InitSlot:
			fuel--
			if at = r[ins.B].Ref(); ins.C == 0 {
				heap.Store(&mem[uint(at+heap.Ref(ins.D))+scopeSlots], r[ins.A])
				continue
			}
			goto useSlot
		case bytecode.SetSlot, bytecode.PeekSlot:
			fuel--
			at = r[ins.B].Ref()
			goto useSlot
		case bytecode.SetOuter:
			fuel--
			if at = mem[r[0].Index()+closureScope].Ref(); ins.C == 0 {
				if slot := &mem[uint(at+heap.Ref(ins.D))+scopeSlots]; *slot != heap.Hole {
					heap.Store(slot, r[ins.A])
					continue
				}
			}
			goto useSlot
		case bytecode.GetImport:
			fuel -= 2
			at = r[ins.B].Ref()
			if x = mem[mem[at+bindingScope].Ref()+scopeSlots+mem[at+bindingSlot].Ref()]; x != heap.Hole {
				r[ins.A] = x
				continue
			}
		case bytecode.GetGlobal:
			fuel -= 2
			site := uint(pc + heap.Ref(ins.D))
			if uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
				r[ins.A] = mem[mem[site].Ref()+mem[site+1].Ref()]
				continue
			}
		case bytecode.SetGlobal:
			fuel -= 2
			site := uint(pc + heap.Ref(ins.D))
			if info := mem[site+1]; uint32(info>>32) == vm.epoch {
				heap.Store(&mem[mem[site].Ref()+info.Ref()], r[ins.A])
				continue
			}

		case bytecode.AddInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Int(ins.D); x.IsInt() {
				if sum := int64(x.Int()) + int64(y.Int()); sum == int64(int32(sum)) {
					r[ins.A] = heap.Int(int32(sum))
					continue
				}
			}
			goto floats
		case bytecode.Add:
			fuel--
			if a, b := r[ins.B], r[ins.C]; (a | b).IsInt() {
				if sum := int64(a.Int()) + int64(b.Int()); sum == int64(int32(sum)) {
					r[ins.A] = heap.Int(int32(sum))
					continue
				} else {
					r[ins.A] = heap.Double(float64(sum))
					continue
				}
			}
			x, y = r[ins.B], r[ins.C]
			goto add
		case bytecode.SubInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Int(ins.D); x.IsInt() {
				if difference := int64(x.Int()) - int64(y.Int()); difference == int64(int32(difference)) {
					r[ins.A] = heap.Int(int32(difference))
					continue
				}
			}
			goto floats
		case bytecode.Sub:
			fuel--
			if x, y = r[ins.B], r[ins.C]; (x | y).IsInt() {
				if difference := int64(x.Int()) - int64(y.Int()); difference == int64(int32(difference)) {
					r[ins.A] = heap.Int(int32(difference))
					continue
				}
			} else if x.IsDouble() && y.IsDouble() {
				r[ins.A] = heap.Double(x.Double() - y.Double())
				continue
			}
			goto floats
		case bytecode.MulInt:
			fuel -= 2
			x, y = r[ins.B], heap.Value(uint32(ins.D))
			goto multiply
		case bytecode.Mul:
			fuel--
			x, y = r[ins.B], r[ins.C]
			goto multiply
		case bytecode.DivInt:
			fuel -= 2
			x, y = r[ins.B], heap.Value(uint32(ins.D))
			goto floats
		case bytecode.Div:
			fuel--
			x, y = r[ins.B], r[ins.C]
			goto floats
		case bytecode.ModInt:
			fuel -= 2
			x, y = r[ins.B], heap.Value(uint32(ins.D))
			goto remainder
		case bytecode.Mod:
			fuel--
			x, y = r[ins.B], r[ins.C]
			goto remainder
		case bytecode.And:
			fuel--
			if x, y = r[ins.B], r[ins.C]; !(x | y).IsInt() {
				goto bitwise
			}
			r[ins.A] = x & y
			continue
		case bytecode.Or:
			fuel--
			if x, y = r[ins.B], r[ins.C]; !(x | y).IsInt() {
				goto bitwise
			}
			r[ins.A] = x | y
			continue
		case bytecode.Xor:
			fuel--
			if x, y = r[ins.B], r[ins.C]; !(x | y).IsInt() {
				goto bitwise
			}
			r[ins.A] = x ^ y
			continue
		case bytecode.Shl:
			fuel--
			if x, y = r[ins.B], r[ins.C]; !(x | y).IsInt() {
				goto bitwise
			}
			r[ins.A] = heap.Int(x.Int() << (y & 31))
			continue
		case bytecode.Shr:
			fuel--
			if x, y = r[ins.B], r[ins.C]; !(x | y).IsInt() {
				goto bitwise
			}
			r[ins.A] = heap.Int(x.Int() >> (y & 31))
			continue
		case bytecode.UShr:
			fuel--
			if x, y = r[ins.B], r[ins.C]; !(x | y).IsInt() || int32(uint32(x)>>(y&31)) < 0 {
				goto bitwise
			}
			r[ins.A] = heap.Value(uint32(x) >> (y & 31))
			continue
		case bytecode.AndInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Value(uint32(ins.D)); !x.IsInt() {
				goto bitwise
			}
			r[ins.A] = x & y
			continue
		case bytecode.OrInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Value(uint32(ins.D)); x.IsInt() {
				r[ins.A] = x | y
				continue
			} else if f := x.Double(); f > -maxExact && f < maxExact { // any other value reads as NaN
				r[ins.A] = heap.Value(uint32(int64(f))) | y
				continue
			}
			goto bitwise
		case bytecode.ShlInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Value(uint32(ins.D)); !x.IsInt() {
				goto bitwise
			}
			r[ins.A] = heap.Int(x.Int() << (y & 31))
			continue
		case bytecode.ShrInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Value(uint32(ins.D)); !x.IsInt() {
				goto bitwise
			}
			r[ins.A] = heap.Int(x.Int() >> (y & 31))
			continue
		case bytecode.UShrInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Value(uint32(ins.D)); !x.IsInt() || int32(uint32(x)>>(y&31)) < 0 {
				goto bitwise
			}
			r[ins.A] = heap.Value(uint32(x) >> (y & 31))
			continue
		case bytecode.XorInt:
			fuel -= 2
			if x, y = r[ins.B], heap.Value(uint32(ins.D)); !x.IsInt() {
				goto bitwise
			}
			r[ins.A] = x ^ y
			continue
		case bytecode.Inc:
			fuel--
			if v := r[ins.B]; v <= math.MaxInt32-1 {
				r[ins.A] = v + 1
				continue
			} else if v.IsInt() && v.Int() < 0 {
				r[ins.A] = heap.Int(v.Int() + 1)
				continue
			}
		case bytecode.Dec:
			fuel--
			if x = r[ins.B]; x.IsInt() && x != 1<<31 {
				r[ins.A] = heap.Int(x.Int() - 1)
				continue
			}
		case bytecode.Neg:
			fuel--
			if x = r[ins.B]; x.IsInt() && x&(1<<31-1) != 0 {
				r[ins.A] = heap.Int(-x.Int())
				continue
			} else if x.IsDouble() {
				r[ins.A] = heap.Double(-x.Double())
				continue
			}
		case bytecode.BitNot:
			fuel--
			if x = r[ins.B]; x.IsInt() {
				r[ins.A] = heap.Int(^x.Int())
				continue
			}
		case bytecode.Not:
			fuel--
			if x = r[ins.B]; x.IsBool() {
				r[ins.A] = x ^ 1
				continue
			}
			goto truthy

		case bytecode.ToNumber, bytecode.ToNumeric:
			fuel--
			if x = r[ins.B]; x.IsNumber() {
				r[ins.A] = x
				continue
			}
		case bytecode.ToString:
			fuel--
			if x = r[ins.B]; x.IsString() {
				r[ins.A] = x
				continue
			}
		case bytecode.ToKey:
			fuel--
			if x = r[ins.B]; !x.IsObject() {
				r[ins.A] = x
				continue
			}
		case bytecode.ToElemKey:
			fuel--
			if x = r[ins.C]; !x.IsObject() && !r[ins.B].IsNullish() {
				r[ins.A] = x
				continue
			}
		case bytecode.CoerceThis:
			fuel--
			if r[1].IsObject() {
				continue
			} else if r[1].IsNullish() {
				r[1] = mem[mem[mem[r[0].Index()+closureTemplate].Index()+templateRealm].Ref()+1+heap.Ref(GlobalObject)]
				continue
			}
		case bytecode.CheckCoercible:
			fuel--
			if !r[ins.A].IsNullish() {
				continue
			}
		case bytecode.CheckIterResult:
			fuel--
			if r[ins.A].IsObject() {
				continue
			}
		case bytecode.TypeOf:
			fuel--
			x = r[ins.B]
			goto typeOf
		case bytecode.IsType:
			fuel -= 3
			x = r[ins.B]
			goto typeOf
		case bytecode.JumpIfType, bytecode.JumpIfNotType:
			fuel -= 3
			x = r[ins.A]
			goto typeOf

		case bytecode.Eq, bytecode.NotEq:
			fuel--
			x, y = r[ins.B], r[ins.C]
			goto looseEquals
		case bytecode.JumpIfEq:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; (x | y).IsInt() {
				if x == y {
					pc += heap.Ref(ins.D)
				}
				continue
			}
			goto looseEquals
		case bytecode.JumpIfNotEq:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; (x | y).IsInt() {
				if x != y {
					pc += heap.Ref(ins.D)
				}
				continue
			}
			goto looseEquals
		case bytecode.StrictEq, bytecode.StrictNotEq:
			fuel--
			if x, y = r[ins.B], r[ins.C]; x.Tag() <= heap.TagObject && !y.IsDouble() {
				r[ins.A] = heap.Bool(x == y) ^ heap.Value(ins.Op-uint8(bytecode.StrictEq))
				continue
			}
			goto strictEquals
		case bytecode.Less, bytecode.LessEq, bytecode.Greater, bytecode.GreaterEq:
			fuel--
			x, y = r[ins.B], r[ins.C]
			goto floats

		case bytecode.Jump:
			fuel--
			pc += heap.Ref(ins.D)
			continue
		case bytecode.JumpIfTrue:
			goto jumpIfTrue
		case bytecode.JumpIfFalse:
			goto jumpIfFalse
		case bytecode.JumpIfNullish:
			fuel--
			if r[ins.A].IsNullish() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfNotNullish:
			fuel--
			if !r[ins.A].IsNullish() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfUndefined:
			fuel--
			if r[ins.A] == heap.Undefined {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfNotUndefined:
			fuel--
			if r[ins.A] != heap.Undefined {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfNull:
			fuel--
			if r[ins.A] == heap.Null {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfNotNull:
			fuel--
			if r[ins.A] != heap.Null {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfHole:
			fuel--
			if r[ins.A] == heap.Hole {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfStrictEq:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; x.Tag() > heap.TagObject || y.IsDouble() {
				goto strictEquals
			} else if x == y {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfNotStrictEq:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; x.Tag() > heap.TagObject || y.IsDouble() {
				goto strictEquals
			} else if x != y {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfLess, bytecode.JumpIfNotGreaterEq:
			goto jumpIfLess
		case bytecode.JumpIfLessEq, bytecode.JumpIfNotGreater:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; !(x | y).IsInt() {
				goto floats
			} else if x.Int() <= y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfGreater, bytecode.JumpIfNotLessEq:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; !(x | y).IsInt() {
				goto floats
			} else if x.Int() > y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfGreaterEq, bytecode.JumpIfNotLess:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; !(x | y).IsInt() {
				goto floats
			} else if x.Int() >= y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfLessInt, bytecode.JumpIfNotGreaterEqInt:
			fuel -= 3
			if x, y = r[ins.A], heap.Int(ins.BC()); !x.IsInt() {
				goto floats
			} else if x.Int() < y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfLessEqInt, bytecode.JumpIfNotGreaterInt:
			fuel -= 3
			if x, y = r[ins.A], heap.Int(ins.BC()); !x.IsInt() {
				goto floats
			} else if x.Int() <= y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfGreaterInt, bytecode.JumpIfNotLessEqInt:
			fuel -= 3
			if x, y = r[ins.A], heap.Int(ins.BC()); !x.IsInt() {
				goto floats
			} else if x.Int() > y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfGreaterEqInt, bytecode.JumpIfNotLessInt:
			fuel -= 3
			if x, y = r[ins.A], heap.Int(ins.BC()); !x.IsInt() {
				goto floats
			} else if x.Int() >= y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfStrictEqInt:
			fuel -= 3
			if x, y = r[ins.A], heap.Int(ins.BC()); !x.IsInt() {
				goto strictEquals
			} else if x.Int() == y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfNotStrictEqInt:
			fuel -= 3
			if x, y = r[ins.A], heap.Int(ins.BC()); !x.IsInt() {
				goto strictEquals
			} else if x.Int() != y.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		case bytecode.JumpIfStrictEqConst:
			if fuel -= 3; !heap.IsStringAt(&r[ins.A]) {
				pc++
				continue
			}
			// The cases of a switch follow each other.
			for atom := heap.HighAt(&mem[r[ins.A].Index()+1]); ; {
				if y = mem[uint(pc+heap.HighAt(&mem[uint(pc)+1]))+1]; atom == y.Ref() {
					pc += heap.Ref(ins.D)
					break
				} else if x = r[ins.A]; atom == 0 && mem[x.Ref()].Len() == mem[y.Ref()].Len() {
					goto equalUnits
				} else if pc++; uint16(mem[uint(pc)+1]) != uint16(ins.Word()) || fuel <= 0 {
					break
				}
				fuel, pc = fuel-3, pc+1
				ins = heap.InstrAt(&mem[pc])
			}
			continue
		case bytecode.JumpIfNotStrictEqConst:
			if fuel -= 3; heap.IsStringAt(&r[ins.A]) {
				x, y = r[ins.A], mem[uint(pc+heap.HighAt(&mem[uint(pc)+1]))+1]
				if atom := heap.HighAt(&mem[x.Index()+1]); atom == y.Ref() {
					pc++
					continue
				} else if atom == 0 && mem[x.Ref()].Len() == mem[y.Ref()].Len() {
					goto equalUnits
				}
			}
			pc += heap.Ref(ins.D)
			continue
		case bytecode.Switch:
			fuel -= 2
			if x = r[ins.A]; x.IsDouble() {
				break
			}
			if i := int64(x.Int()) - int64(ins.D); x.IsInt() && uint64(i) < uint64(ins.BC()) {
				pc += heap.Ref(i) + 1
				pc += heap.HighAt(&mem[pc])
				fuel--
			} else {
				pc += heap.Ref(ins.BC())
			}
			continue

		case bytecode.GetLength:
			goto getLength
		case bytecode.GetProp:
			if fuel -= 2; heap.IsObjectAt(&r[ins.B]) {
				x = r[ins.B]
				shape, site := mem[x.Ref()].Ref(), uint(pc+heap.Ref(ins.D))
				if mem[site+2].Ref() == shape {
					site += 2
				}
				if y = mem[site+1]; mem[site].Ref() == shape {
					if y < inOverflow {
						r[ins.A] = mem[x.Ref()+y.Ref()]
						continue
					} else if y.IsInt() {
						r[ins.A] = mem[mem[x.Index()+1].Ref()+y.Ref()-inOverflow]
						continue
					}
					at = heap.HighAt(&mem[site])
					goto getProperty
				}
			}
			goto getCached
		case bytecode.GetMethod:
			fuel -= 3
			goto getCached
		case opGetShared:
			if fuel -= 2; heap.IsObjectAt(&r[ins.B]) {
				x = r[ins.B]
				id := heap.Pair(mem[x.Ref()].Ref(), heap.HighAt(&mem[uint(pc+heap.Ref(ins.D))+2]))
				if entry := &vm.shared.reads[sharedIndex(id)]; entry.id == id {
					if y = entry.info; y < inOverflow {
						r[ins.A] = mem[x.Ref()+y.Ref()]
						continue
					}
					at = entry.other
					goto getProperty
				}
			}
			goto getCached
		case opMethodShared:
			if fuel -= 3; heap.IsObjectAt(&r[ins.B]) {
				id := heap.Pair(mem[r[ins.B].Ref()].Ref(), heap.HighAt(&mem[uint(pc+heap.Ref(ins.D))+2]))
				if entry := &vm.shared.reads[sharedIndex(id)]; entry.id == id && entry.other != 0 && uint32(entry.info>>32) == vm.epoch {
					if method := mem[entry.other+entry.info.Ref()]; method.IsObject() {
						r[uint(ins.A)], r[uint(ins.A)+1] = method, r[ins.B]
						continue
					}
				}
			}
			goto getCached
		case opGetInline:
			goto getInline
		case opGetOverflow:
			fuel -= 2
			if o := r[ins.B].Index(); heap.IsObjectAt(&r[ins.B]) {
				if site := uint(pc + heap.Ref(ins.D)); mem[o].Ref() == mem[site].Ref() {
					r[ins.A] = mem[mem[o+1].Ref()+mem[site+1].Ref()-inOverflow]
					continue
				}
			}
		case opGetInherited:
			fuel -= 2
			if heap.IsObjectAt(&r[ins.B]) {
				if site := uint(pc + heap.Ref(ins.D)); mem[r[ins.B].Index()].Ref() == mem[site].Ref() && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
					r[ins.A] = mem[heap.HighAt(&mem[site])+mem[site+1].Ref()]
					continue
				}
			}
		case opMethodInline:
			fuel -= 3
			if o := r[ins.B]; heap.IsObjectAt(&r[ins.B]) && mem[o.Index()].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
				r[uint(ins.A)], r[uint(ins.A)+1] = mem[o.Ref()+heap.Ref(ins.C)], o
				continue
			}
		case opMethodOverflow:
			goto methodOverflow
		case opMethodInherited:
			goto methodInherited
		case opMethodOfString:
			goto methodOfString
		case opSetInline:
			goto setInline
		case opAddInline:
			fuel -= 2
			if o := r[ins.A].Index(); heap.IsObjectAt(&r[ins.A]) {
				site := uint(pc + heap.Ref(ins.D))
				if mem[o].Ref() == mem[site].Ref() && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) && heap.HighAt(&mem[o])&heap.Ref((flagSealed|flagWatched)>>32) == 0 {
					heap.Store(&mem[o], heap.Pair(heap.HighAt(&mem[site]), heap.HighAt(&mem[o])))
					heap.Store(&mem[heap.Ref(o)+heap.Ref(ins.C)], r[ins.B])
					continue
				}
			}
		case bytecode.SetProp, bytecode.DefineProp:
			fuel -= 2
			if x = r[ins.A]; !x.IsObject() {
				break
			}
			shape, site := mem[x.Ref()].Ref(), uint(pc+heap.Ref(ins.D))
			if mem[site+2].Ref() == manyShapes {
				id := heap.Pair(shape, heap.HighAt(&mem[site+2]))
				if entry := &vm.shared.writes[sharedIndex(id)]; entry.id == id {
					at, y = entry.other, entry.info
					goto setProperty
				}
			} else if mem[site+2].Ref() == shape {
				at, y = heap.HighAt(&mem[site+2]), mem[site+3]
				goto setProperty
			}
			if mem[site].Ref() == shape {
				at, y = heap.HighAt(&mem[site]), mem[site+1]
				goto setProperty
			}
		case bytecode.GetElem:
			goto getElem
		case bytecode.GetSuper:
			fuel -= 2
			if x, y = r[ins.B], r[ins.C]; x.IsObject() && y.IsString() {
				at = mem[y.Index()+1].High()
				goto getShared
			}
		case bytecode.SetElem:
			fuel -= 2
			if x, y = r[ins.A], r[ins.B]; !x.IsObject() {
				break
			}
			if at = mem[x.Index()+1].High(); y >= heap.Value(mem[at].Len()) {
				if y.IsString() {
					at = mem[y.Index()+1].High()
					goto setShared
				} else if y.Tag() == heap.TagSymbol {
					at = y.Ref()
					goto setShared
				} else if Class(mem[x.Ref()].Class()) == ClassTypedArray {
					goto setTyped
				}
				break
			} else if mem[at]&flagFrozen != 0 {
				break
			}
			if at += 1 + y.Ref(); mem[at] == heap.Hole {
				header := mem[x.Ref()]
				if header&flagPlain == 0 || vm.holesInherit || Class(header.Class()) > ClassArray {
					break
				}
				if Class(header.Class()) == ClassArray && y >= mem[x.Index()+arrayLength] {
					mem[x.Index()+arrayLength] = y + 1
				}
			}
			heap.Store(&mem[at], r[ins.C])
			continue
		case bytecode.GetPrivate:
			fuel -= 2
			if x, y, at = r[ins.B], r[ins.C], pc+heap.Ref(ins.D); !x.IsObject() {
				break
			} else if mem[at] != heap.Pair(mem[x.Ref()].Ref(), y.Ref()) {
				at = y.Ref()
				goto getShared
			}
			at, y = 0, mem[uint(at)+1]
			goto getProperty
		case bytecode.SetPrivate:
			fuel -= 2
			if x, y, at = r[ins.A], r[ins.B], pc+heap.Ref(ins.D); !x.IsObject() {
				break
			} else if mem[at] != heap.Pair(mem[x.Ref()].Ref(), y.Ref()) {
				at = y.Ref()
				goto setShared
			}
			at, y = 0, mem[uint(at)+1]
			goto setProperty
		case bytecode.DefinePrivate:
			fuel -= 2
			x, y, at = r[ins.A], r[ins.B], pc+heap.Ref(ins.D)
			if x.IsObject() && mem[at] == heap.Pair(mem[x.Ref()].Ref(), y.Ref()) && mem[uint(at)+2] != 0 {
				at, y = mem[uint(at)+2].Ref(), mem[uint(at)+1]
				goto setProperty
			}
		case bytecode.In:
			fuel -= 2
			x, y, answer = r[ins.C], r[ins.B], true
			goto hasShared
		case bytecode.GetProto:
			fuel -= 2
			if x = r[ins.B]; x.IsObject() && Class(mem[x.Ref()].Class()) != ClassProxy {
				r[ins.A] = mem[mem[x.Ref()].Index()+shapeProto]
				fuel -= fuelPerHop
				continue
			}
		case bytecode.InstanceOf:
			fuel -= 2
			x, y, at = r[ins.B], r[ins.C], pc+heap.Ref(ins.D)
			if !y.IsObject() || mem[at].Ref() != mem[y.Ref()].Ref() || uint32(mem[uint(at)+1]>>32) != vm.epoch {
				break
			}
			if at = mem[uint(at)+1].Ref(); at < inOverflow {
				y = mem[y.Ref()+at]
			} else {
				y = mem[mem[y.Index()+1].Ref()+at-inOverflow]
			}
			if !y.IsObject() {
				break
			}
			for at = 0; at < 16; at++ {
				if answer = false; !x.IsObject() {
					fuel -= int64(at)
					goto answered
				} else if x = mem[x.Ref()]; Class(x.Class()) == ClassProxy {
					break
				}
				if x = mem[uint(x.Ref())+shapeProto]; x == y {
					fuel, answer = fuel-int64(at)-1, true
					goto answered
				}
			}

		case bytecode.NewObject, bytecode.NewRecord:
			fuel -= 2
			at = pc + heap.Ref(ins.D)
			header := mem[uint(at)+1] | heap.Value(mem[at].Ref())
			size := header.ObjectWords()
			if at = vm.h.Top; size == 0 || at+size > vm.h.Limit {
				break
			}
			vm.h.Top = at + size
			mem[at], mem[uint(at)+1] = header, 0
			for i := range ins.C {
				mem[at+heap.ObjectFields+heap.Ref(i)] = r[ins.B+i]
			}
			for i := heap.ObjectFields + heap.Ref(ins.C); i < size; i++ {
				mem[at+i] = heap.Undefined
			}
			fuel -= 1 + int64(size/4)
			r[ins.A] = heap.Box(heap.TagObject, at)
			continue
		case bytecode.NewArray:
			fuel -= 2
			realm := mem[mem[r[0].Index()+closureTemplate].Index()+templateRealm].Ref()
			shape, count := mem[realm+1+heap.Ref(arrayRecord.shape)], heap.Ref(ins.C)
			if at = vm.h.Top; shape == heap.Undefined || at+arrayWords+1+count > vm.h.Limit {
				break
			}
			mem[at] = arrayHeader | heap.Value(shape.Ref())
			mem[uint(at)+1], mem[uint(at)+arrayLength] = 0, heap.Value(count)
			if vm.h.Top = at + arrayWords; count > 0 {
				vm.h.Top += 1 + count
				mem[uint(at)+1], mem[at+arrayWords] = heap.Pair(0, at+arrayWords), heap.Value(count)
				for i := range ins.C {
					mem[at+arrayWords+1+heap.Ref(i)] = r[ins.B+i]
				}
			}
			fuel -= 2 + int64(count/2)
			r[ins.A] = heap.Box(heap.TagObject, at)
			continue
		case bytecode.NewRegExp:
			fuel -= 2
			realm := mem[mem[r[0].Index()+closureTemplate].Index()+templateRealm].Ref()
			x, y = mem[realm+1+heap.Ref(RegExpRecord.shape)], mem[pc+heap.Ref(ins.D)]
			if at = vm.h.Top; x == heap.Undefined || y == heap.Undefined || at+regExpWords > vm.h.Limit {
				break
			}
			vm.h.Top, fuel = at+regExpWords, fuel-1-regExpWords/4
			mem[at], mem[uint(at)+1], mem[at+regExpLastIndex] = regExpHeader|heap.Value(x.Ref()), 0, 0
			mem[at+heap.ObjectFields+RegExpProgram], mem[at+heap.ObjectFields+RegExpSource] = mem[y.Ref()+1+RegExpProgram], mem[y.Ref()+1+RegExpSource]
			r[ins.A] = heap.Box(heap.TagObject, at)
			continue
		case bytecode.NewClosure:
			fuel -= 2
			x = r[ins.B]
			goto newClosure
		case bytecode.NewOuterClosure:
			fuel -= 2
			x = mem[r[0].Index()+closureScope]
			goto newClosure

		case bytecode.CallFunc:
			goto callFunc
		case bytecode.Call:
			goto call
		case bytecode.New:
			fuel -= 5
			r[ins.B+1] = r[ins.B]
			goto construct
		case bytecode.Construct:
			fuel -= 5
			goto construct
		case bytecode.Return:
			fuel--
			x = r[ins.A]
			goto leave
		case bytecode.ReturnUndefined:
			fuel--
			x = heap.Undefined
			goto leave
		case bytecode.DerivedResult:
			fuel--
			if x = r[ins.B]; x == heap.Undefined {
				x = r[ins.C]
			}
			if x.IsObject() {
				r[ins.A] = x
				continue
			}
		case bytecode.LoadNewTarget:
			fuel--
			r[ins.A] = heap.Undefined
			if f := &vm.frames[vm.top]; f.flags&frameConstruct != 0 {
				r[ins.A] = f.extra
			}
			continue
		case bytecode.ArgCount:
			fuel--
			r[ins.A] = heap.Value(vm.frames[vm.top].argc)
			continue

		case bytecode.GetIterator:
			fuel -= 5
			g := &vm.arrayGuard
			if x = r[ins.B]; x.IsObject() && ins.C == 0 && mem[x.Ref()].Ref() == g.shape && g.epoch == vm.epoch &&
				mem[g.valuesAt] == g.values && mem[g.nextAt] == g.next {
				r[ins.A], r[ins.A+1] = x, heap.Box(heap.TagCursor, 0)
				continue
			}
		case bytecode.IterNext, bytecode.IterTake:
			fuel -= 2
			if x, y = r[ins.B], r[ins.B+1]; y == heap.Lazy {
				y, answer = heap.Undefined, true
				goto resume
			} else if y.Tag() != heap.TagCursor {
				break
			}
			if y.Ref() >= mem[x.Index()+arrayLength].Ref() {
				if r[ins.B+1] = heap.Done; bytecode.Op(ins.Op) == bytecode.IterTake {
					r[ins.A] = heap.Undefined
				}
				continue
			}
			if at = mem[x.Index()+1].High(); uint32(y) < mem[at].Len() {
				if x = mem[uint(at+y.Ref())+1]; x != heap.Hole {
					r[ins.B+1], r[ins.A] = y+1, x
					fuel--
					pc += heap.Ref(ins.D)
					continue
				}
			}
		case bytecode.Yield:
			fuel -= 5
			x = r[ins.B]
			goto yield
		case bytecode.ForInNext:
			fuel -= 2
			at = r[ins.B].Ref() + 1
			if x, y = mem[at+forInObject], mem[at+forInKeys]; y != heap.Box(heap.TagCell, mem[x.Ref()].Ref()) {
				break
			}
			next := &mem[at+forInNext]
			if *next >= mem[y.Index()+shapeCount] {
				continue
			}
			at = mem[y.Index()+shapeTableField].Ref() + tableEntries + 2*next.Ref()
			if x = mem[at]; x.IsString() && Attrs(mem[uint(at)+1])&Enumerable != 0 {
				*next++
				fuel--
				r[ins.A] = x
				pc += heap.Ref(ins.D)
				continue
			}
		case bytecode.IterClose:
			fuel -= 2
			if y = r[ins.A+1]; y == heap.Done || y.Tag() == heap.TagCursor && vm.arrayGuard.epoch == vm.epoch {
				continue
			}

		// The fused forms.
		case opMoveCall:
			goto moveCall
		case opMoveCallFunc:
			goto moveCallFunc
		case opMove2Call:
			fuel -= 2
			r[ins.A] = r[ins.B]
			r[ins.C] = r[uint8(ins.D)]
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto call
		case opMove2CallFunc:
			fuel -= 2
			r[ins.A] = r[ins.B]
			r[ins.C] = r[uint8(ins.D)]
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto callFunc
		case opIntCall:
			fuel--
			r[ins.A] = heap.Value(uint32(ins.D))
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto call
		case opIntElem:
			fuel--
			r[ins.A] = heap.Value(uint32(ins.D))
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto getElem
		case opConstCall:
			fuel--
			r[ins.A] = mem[pc+heap.Ref(ins.D)]
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto call
		case opIncLength:
			fuel--
			if v := r[ins.B]; v <= math.MaxInt32-1 {
				r[ins.A] = v + 1
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto lengthLess
			} else if v.IsInt() && v.Int() < 0 {
				r[ins.A] = heap.Int(v.Int() + 1)
				continue
			}
		case opIncLess:
			fuel--
			if v := r[ins.B]; v <= math.MaxInt32-1 {
				r[ins.A] = v + 1
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto jumpIfLess
			} else if v.IsInt() && v.Int() < 0 {
				r[ins.A] = heap.Int(v.Int() + 1)
				continue
			}
		case opLengthLess:
			goto lengthLess
		case opGlobalMethod:
			fuel -= 2
			site := uint(pc + heap.Ref(ins.D))
			if uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
				r[ins.A] = mem[mem[site].Ref()+mem[site+1].Ref()]
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto methodOverflow
			}
		case opOuterMoveCallFunc:
			fuel--
			if v := mem[uint(mem[r[0].Index()+closureScope].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
				r[ins.A] = v
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto moveCallFunc
			}
		case opOuterOuter:
			fuel--
			if v := mem[uint(mem[r[0].Index()+closureScope].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
				r[ins.A] = v
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto getOuter0
			}
		case opOuterInline:
			fuel--
			if v := mem[uint(mem[r[0].Index()+closureScope].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
				r[ins.A] = v
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto getInline
			}
		case opOuterMethod:
			fuel--
			if v := mem[uint(mem[r[0].Index()+closureScope].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
				r[ins.A] = v
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto methodInherited
			}
		case opOuterElem:
			fuel--
			if v := mem[uint(mem[r[0].Index()+closureScope].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
				r[ins.A] = v
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto getElem
			}
		case opInlineInline:
			fuel -= 2
			if o := r[ins.B].Ref(); heap.IsObjectAt(&r[ins.B]) && mem[o].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
				r[ins.A] = mem[o+heap.Ref(ins.C)]
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto getInline
			}
		case opInlineMethod:
			fuel -= 2
			if o := r[ins.B].Ref(); heap.IsObjectAt(&r[ins.B]) && mem[o].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
				r[ins.A] = mem[o+heap.Ref(ins.C)]
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto methodInherited
			}
		case opInlineLength:
			fuel -= 2
			if o := r[ins.B].Ref(); heap.IsObjectAt(&r[ins.B]) && mem[o].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
				r[ins.A] = mem[o+heap.Ref(ins.C)]
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto getLength
			}
		case opInlineUnless:
			fuel -= 2
			if o := r[ins.B].Ref(); heap.IsObjectAt(&r[ins.B]) && mem[o].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
				r[ins.A] = mem[o+heap.Ref(ins.C)]
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto jumpIfFalse
			}
		case opMethodCall:
			fuel -= 3
			if o, site := r[ins.B], uint(pc+heap.Ref(ins.D)); heap.IsObjectAt(&r[ins.B]) &&
				mem[o.Index()].Ref() == mem[site].Ref() && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
				r[uint(ins.A)], r[uint(ins.A)+1] = mem[heap.HighAt(&mem[site])+mem[site+1].Ref()], o
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto call
			}
		case opMethodMoveCall:
			fuel -= 3
			if o, site := r[ins.B], uint(pc+heap.Ref(ins.D)); heap.IsObjectAt(&r[ins.B]) &&
				mem[o.Index()].Ref() == mem[site].Ref() && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
				r[uint(ins.A)], r[uint(ins.A)+1] = mem[heap.HighAt(&mem[site])+mem[site+1].Ref()], o
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto moveCall
			}
		case opStringMoveCall:
			fuel -= 3
			if site := uint(pc + heap.Ref(ins.D)); heap.IsStringAt(&r[ins.B]) && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
				r[uint(ins.A)], r[uint(ins.A)+1] = mem[heap.HighAt(&mem[site])+mem[site+1].Ref()], r[ins.B]
				pc++
				ins = heap.InstrAt(&mem[pc])
				goto moveCall
			}
		}
		break

	moveCall:
		fuel--
		r[ins.A] = r[ins.B]
		pc++
		ins = heap.InstrAt(&mem[pc])
		goto call

	moveCallFunc:
		fuel--
		r[ins.A] = r[ins.B]
		pc++
		ins = heap.InstrAt(&mem[pc])
		goto callFunc

	lengthLess:
		fuel -= 2
		if o := r[ins.B].Index(); heap.IsObjectAt(&r[ins.B]) && Class(heap.HighAt(&mem[o])>>24) == ClassArray && mem[o+arrayLength].Int() >= 0 {
			r[ins.A] = heap.Value(mem[o+arrayLength].Ref())
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto jumpIfLess
		} else if heap.IsStringAt(&r[ins.B]) {
			r[ins.A] = heap.Value(mem[o].Len())
			pc++
			ins = heap.InstrAt(&mem[pc])
			goto jumpIfLess
		}
		goto getCached

	getOuter0:
		fuel--
		if v := mem[uint(mem[r[0].Index()+closureScope].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
			r[ins.A] = v
			continue
		}
		break

		// at is a scope.
	getFromParent:
		fuel--
		if v := mem[uint(mem[uint(at)+scopeParent].Ref()+heap.Ref(ins.D))+scopeSlots]; v != heap.Hole {
			r[ins.A] = v
			continue
		}
		break

	getInline:
		fuel -= 2
		if o := r[ins.B].Ref(); heap.IsObjectAt(&r[ins.B]) && mem[o].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
			r[ins.A] = mem[o+heap.Ref(ins.C)]
			continue
		}
		break

	setInline:
		fuel -= 2
		if o := r[ins.A].Ref(); heap.IsObjectAt(&r[ins.A]) && mem[o].Ref() == mem[pc+heap.Ref(ins.D)].Ref() {
			heap.Store(&mem[o+heap.Ref(ins.C)], r[ins.B])
			continue
		}
		break

	methodOverflow:
		fuel -= 3
		if o, site := r[ins.B], uint(pc+heap.Ref(ins.D)); heap.IsObjectAt(&r[ins.B]) && mem[o.Index()].Ref() == mem[site].Ref() {
			r[uint(ins.A)], r[uint(ins.A)+1] = mem[mem[o.Index()+1].Ref()+mem[site+1].Ref()-inOverflow], o
			continue
		}
		break

	methodInherited:
		fuel -= 3
		if o, site := r[ins.B], uint(pc+heap.Ref(ins.D)); heap.IsObjectAt(&r[ins.B]) &&
			mem[o.Index()].Ref() == mem[site].Ref() && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
			r[uint(ins.A)], r[uint(ins.A)+1] = mem[heap.HighAt(&mem[site])+mem[site+1].Ref()], o
			continue
		}
		break

	methodOfString:
		fuel -= 3
		if site := uint(pc + heap.Ref(ins.D)); heap.IsStringAt(&r[ins.B]) && uint(heap.HighAt(&mem[site+1])) == uint(vm.epoch) {
			r[uint(ins.A)], r[uint(ins.A)+1] = mem[heap.HighAt(&mem[site])+mem[site+1].Ref()], r[ins.B]
			continue
		}
		break

	getLength:
		fuel -= 2
		if o, tag := r[ins.B].Index(), heap.TagAt(&r[ins.B]); tag == heap.TagString {
			r[ins.A] = heap.Value(mem[o].Len())
			continue
		} else if tag == heap.TagObject && Class(heap.HighAt(&mem[o])>>24) == ClassArray && mem[o+arrayLength].Int() >= 0 {
			r[ins.A] = heap.Value(mem[o+arrayLength].Ref())
			continue
		}
		goto getCached

	getElem:
		fuel -= 2
		if o, index := r[ins.B].Index(), r[ins.C]; heap.IsObjectAt(&r[ins.B]) {
			if vector := heap.HighAt(&mem[o+1]); index < heap.Value(mem[vector].Len()) {
				if v := mem[uint(vector+index.Ref())+1]; v != heap.Hole {
					r[ins.A] = v
					continue
				}
				x = r[ins.B]
				goto absentElement
			} else if x, y = r[ins.B], index; Class(heap.HighAt(&mem[o])>>24) == ClassTypedArray && y <= math.MaxInt32 {
				goto getTyped
			} else if y.IsString() {
				at = heap.HighAt(&mem[y.Index()+1])
				goto getShared
			} else if y <= math.MaxInt32 {
				goto absentElement
			} else if y.Tag() == heap.TagSymbol {
				at = y.Ref()
				goto getShared
			} else if y == math.MaxUint32 {
				at = keyMinusOne.v.bits.Ref()
				goto getShared
			}
		} else if x, y = r[ins.B], index; x.IsString() {
			answer = true
			goto character
		}
		break

	jumpIfTrue:
		fuel--
		if tag := heap.TagAt(&r[ins.A]); tag == heap.TagSpecial {
			if r[ins.A].Ref() == trueRef {
				pc += heap.Ref(ins.D)
			}
			continue
		} else if tag == heap.TagObject || tag == heap.TagInt && r[ins.A].Ref() != 0 || tag == heap.TagString && mem[r[ins.A].Ref()].Len() != 0 {
			pc += heap.Ref(ins.D)
			continue
		} else if tag == heap.TagInt {
			continue
		}
		x = r[ins.A]
		goto truthy

	jumpIfFalse:
		fuel--
		if tag := heap.TagAt(&r[ins.A]); tag == heap.TagSpecial {
			if r[ins.A].Ref() != trueRef {
				pc += heap.Ref(ins.D)
			}
			continue
		} else if tag == heap.TagObject || tag == heap.TagInt && r[ins.A].Ref() != 0 || tag == heap.TagString && mem[r[ins.A].Ref()].Len() != 0 {
			continue
		} else if tag == heap.TagInt {
			pc += heap.Ref(ins.D)
			continue
		}
		x = r[ins.A]
		goto truthy

	jumpIfLess:
		fuel -= 2
		if a, b := r[ins.A], r[ins.B]; (a | b).IsInt() {
			if a.Int() < b.Int() {
				pc += heap.Ref(ins.D)
			}
			continue
		}
		x, y = r[ins.A], r[ins.B]
		goto floats

	add:
		if x.IsDouble() && y.IsDouble() {
			r[ins.A] = heap.Double(x.Double() + y.Double())
			continue
		} else if x.IsString() && y.IsString() {
			first, second := mem[x.Ref()], mem[y.Ref()]
			length := first.Len() + second.Len()
			if first.Len() == 0 {
				r[ins.A] = y
				continue
			} else if second.Len() == 0 {
				r[ins.A] = x
				continue
			} else if length < minRope {
				goto concatShort
			}
			if at = vm.h.Top; length > MaxStringLength || at+heap.RopeWords > vm.h.Limit {
				break
			}
			vm.h.Top = at + heap.RopeWords
			mem[at] = heap.Header(heap.KindRope, length) | (first|second)&heap.FlagWide
			mem[uint(at)+1], mem[uint(at)+2], mem[uint(at)+3] = 0, x, y
			fuel -= 2
			r[ins.A] = heap.Box(heap.TagString, at)
			continue
		}
		goto floats

		// x and y are strings whose words are zero past their ends.
	concatShort:
		{
			first, second := mem[x.Ref()], mem[y.Ref()]
			if at = vm.h.Top; (first|second)&heap.FlagWide != 0 || at+heap.StringData+minRope/8+2 > vm.h.Limit {
				break
			}
			length := first.Len() + second.Len()
			vm.h.Top = at + heap.StringData + heap.Ref(length+7)/8
			mem[at], mem[uint(at)+1] = heap.Header(heap.KindString, length), 0
			r[ins.A] = heap.Box(heap.TagString, at)
			fuel -= 1 + int64(vm.h.Top-at)/4
			from, end := x.Ref()+heap.StringData, at+heap.StringData+heap.Ref(first.Len())/8
			for at += heap.StringData; at < end; at, from = at+1, from+1 {
				mem[at] = mem[from]
			}
			shift := first % 8 * 8
			if x = 0; shift != 0 {
				x = mem[from]
			}
			from = y.Ref() + heap.StringData
			for end = from + heap.Ref(second.Len()+7)/8; from < end; at, from = at+1, from+1 {
				mem[at], x = x|mem[from]<<shift, mem[from]>>1>>(63-shift)
			}
			mem[at] = x
			continue
		}

	multiply:
		if (x | y).IsInt() {
			// Zero times a negative number is -0.
			if product := int64(x.Int()) * int64(y.Int()); product == int64(int32(product)) && (product != 0 || x|y < 1<<31) {
				r[ins.A] = heap.Int(int32(product))
				continue
			}
		} else if x.IsDouble() && y.IsDouble() {
			r[ins.A] = heap.Double(x.Double() * y.Double())
			continue
		}
		goto floats

	remainder:
		if x|y < 1<<31 && y != 0 {
			r[ins.A] = heap.Value(uint32(x) % uint32(y))
			continue
		}
		if f := x.Double(); x.IsDouble() && f > 0 && f < maxExact && float64(int64(f)) == f {
			if y-1 < 1<<31-1 {
				r[ins.A] = heap.Value(uint64(int64(f)) % uint64(y))
				continue
			} else if g := y.Double(); g >= 1 && g < maxExact && float64(int64(g)) == g { // any other value reads as NaN
				x = heap.Double(float64(int64(f) % int64(g)))
				goto narrow
			}
		}
		goto bigInts

	floats:
		{
			f, g := x.Double(), y.Double()
			if x.IsInt() {
				f = float64(x.Int())
			} else if !x.IsDouble() {
				goto orderStrings
			}
			if y.IsInt() {
				g = float64(y.Int())
			} else if !y.IsDouble() {
				break
			}
			switch meanings[ins.Op].op {
			case bytecode.Add:
				r[ins.A] = heap.Double(f + g)
				continue
			case bytecode.Sub:
				r[ins.A] = heap.Double(f - g)
				continue
			case bytecode.Mul:
				r[ins.A] = heap.Double(f * g)
				continue
			case bytecode.Div:
				x = heap.Double(f / g)
				goto narrow
			case bytecode.Less:
				answer = f < g
			case bytecode.LessEq:
				answer = f <= g
			case bytecode.Greater:
				answer = f > g
			case bytecode.GreaterEq:
				answer = f >= g
			default:
				answer = f == g
			}
			goto answered
		}

		// x is a double, which becomes an int32 if it can, as in heap.Number.
	narrow:
		if f := x.Double(); f >= math.MinInt32 && f <= math.MaxInt32 && heap.Double(float64(int32(f))) == x {
			x = heap.Int(int32(f))
		}
		r[ins.A] = x
		continue

		// Most strings differ in their first word, which then stands in for them.
	orderStrings:
		{
			if !x.IsString() || !y.IsString() || meanings[ins.Op].op < bytecode.Less {
				goto bigInts
			}
			first, second := mem[x.Ref()]&^heap.FlagAtom-flatAndNarrow, mem[y.Ref()]&^heap.FlagAtom-flatAndNarrow
			if first-1 >= smallCell-1 || second-1 >= MaxStringLength {
				break
			}
			if x, y = mem[x.Index()+heap.StringData], mem[y.Index()+heap.StringData]; x != y {
				x, y = heap.Value(bits.ReverseBytes64(uint64(x))), heap.Value(bits.ReverseBytes64(uint64(y)))
			} else if x, y = first, second; x > 8 || y > 8 {
				break
			}
			fuel -= 2 + int64(first/BytesPerFuel)
			goto ordered
		}

		// Two BigInts are ordered by their signs, or their lengths, or the top limbs that differ.
	bigInts:
		if x.Tag() != heap.TagBigInt || y.Tag() != heap.TagBigInt {
			break
		} else if meanings[ins.Op].op <= bytecode.UShr {
			goto bigIntArithmetic
		} else if x == y || (mem[x.Ref()]^mem[y.Ref()])&flagNegative != 0 {
			x, y = ^mem[x.Ref()]/flagNegative&1, ^mem[y.Ref()]/flagNegative&1
			goto ordered
		} else if mem[x.Ref()].Len() > fewLimbs*wordBytes {
			break
		} else if mem[x.Ref()]&flagNegative != 0 {
			x, y = y, x
		}
		at = heap.Ref(min(mem[x.Ref()].Len(), mem[y.Ref()].Len()) / wordBytes)
		if fuel -= fuelPerIteration + int64(at/4); mem[x.Ref()].Len() != mem[y.Ref()].Len() {
			x, y = heap.Value(mem[x.Ref()].Len()), heap.Value(mem[y.Ref()].Len())
			goto ordered
		}
		for at > 0 && mem[x.Ref()+at] == mem[y.Ref()+at] {
			at--
		}
		// If no limb differs, these are the headers, which are equal.
		x, y = mem[x.Ref()+at], mem[y.Ref()+at]

		// x and y are unsigned numbers that stand in for the operands.
	ordered:
		if at = orderEqual; x < y {
			at = orderLess
		} else if x > y {
			at = orderGreater
		}
		answer = trueOrders[meanings[ins.Op].op]&uint8(at) != 0
		goto answered

	bitwise:
		if x.IsBool() {
			x &= 1
		} else if !x.IsInt() {
			f := x.Double()
			if !x.IsDouble() || !(f > -maxExact && f < maxExact) {
				goto bigInts
			}
			x = heap.Value(uint32(int64(f)))
		}
		if y.IsBool() {
			y &= 1
		} else if !y.IsInt() {
			f := y.Double()
			if !y.IsDouble() || !(f > -maxExact && f < maxExact) {
				break
			}
			y = heap.Value(uint32(int64(f)))
		}
		switch meanings[ins.Op].op {
		case bytecode.And:
			x &= y
		case bytecode.Or:
			x |= y
		case bytecode.Xor:
			x ^= y
		case bytecode.Shl:
			x = heap.Int(x.Int() << (y & 31))
		case bytecode.Shr:
			x = heap.Int(x.Int() >> (y & 31))
		default:
			if x >>= y & 31; x >= 1<<31 {
				x = heap.Double(float64(int64(x)))
			}
		}
		r[ins.A] = x
		continue

	looseEquals:
		if x.IsNullish() || y.IsNullish() {
			answer = x.IsNullish() && y.IsNullish()
			goto answered
		}
		if x.Tag() != y.Tag() {
			goto floats
		}

	strictEquals:
		if x.IsString() && y.IsString() {
			first, second := heap.HighAt(&mem[x.Index()+1]), heap.HighAt(&mem[y.Index()+1])
			if answer = first == second; first != 0 && second != 0 {
				goto answered
			} else if answer = x == y; answer || mem[x.Ref()].Len() != mem[y.Ref()].Len() {
				goto answered
			}
			goto equalUnits
		} else if x.IsDouble() || y.IsDouble() {
			if answer = false; x.IsNumber() && y.IsNumber() {
				goto floats
			}
		} else if answer = x == y; !answer && x.Tag() == heap.TagBigInt && y.Tag() == heap.TagBigInt {
			goto bigInts
		}
		goto answered

	equalUnits:
		{
			const maxWords = 8
			length := mem[x.Ref()]&^heap.FlagAtom - flatAndNarrow
			if length > 8*maxWords || mem[y.Ref()]&^heap.FlagAtom-flatAndNarrow != length {
				break
			}
			fuel -= 2 + int64(length/BytesPerFuel)
			at = heap.StringData - 1 + (length.Ref()+7)/8
			for at >= heap.StringData && mem[x.Ref()+at] == mem[y.Ref()+at] {
				at--
			}
			answer = at < heap.StringData
			if meaning := &meanings[ins.Op]; answer == meaning.negated {
				pc += heap.Ref(meaning.operands)
			}
			goto answered
		}

	truthy:
		if x.IsInt() {
			answer = x != 0
		} else if x.IsDouble() {
			answer = x.Double() < 0 || x.Double() > 0
		} else if x.IsString() || x.Tag() == heap.TagBigInt {
			answer = mem[x.Ref()].Len() != 0
		} else {
			answer = x == heap.True || x.Tag() != heap.TagSpecial
		}
		goto answered

	typeOf:
		{
			kind := bytecode.TypeNumber
			if x.IsObject() {
				if kind = bytecode.TypeObject; mem[x.Ref()]&flagCallable != 0 {
					kind = bytecode.TypeFunction
				}
			} else if x.Tag() == heap.TagSpecial {
				kind = specialTypes[x&7]
			} else if !x.IsNumber() {
				kind = bytecode.TypeString + bytecode.Type(x.Tag()-heap.TagString)
			}
			switch bytecode.Op(ins.Op) {
			case bytecode.TypeOf:
				r[ins.A] = typeNames[kind&7].bits
				continue
			case bytecode.IsType:
				answer = kind == bytecode.Type(ins.C)
			default:
				answer = kind == bytecode.Type(ins.B)
			}
		}

	answered:
		if meaning := meanings[ins.Op]; meaning.jumps {
			if answer != meaning.negated {
				pc += heap.Ref(ins.D)
			}
			continue
		} else {
			r[ins.A] = heap.Bool(answer != meaning.negated)
			continue
		}

	getSlot:
		if hops := ins.C; hops != 0 {
			for fuel -= int64(hops / 4); hops != 0; hops-- {
				at = mem[uint(at)+scopeParent].Ref()
			}
		}
		if x = mem[uint(at+heap.Ref(ins.D))+scopeSlots]; x != heap.Hole {
			r[ins.A] = x
			continue
		}
		fuel += int64(ins.C / 4)
		break

	useSlot:
		for range ins.C {
			at = mem[uint(at)+scopeParent].Ref()
		}
		if at += scopeSlots + heap.Ref(ins.D); bytecode.Op(ins.Op) == bytecode.PeekSlot {
			r[ins.A] = mem[at]
		} else if bytecode.Op(ins.Op) == bytecode.InitSlot || mem[at] != heap.Hole {
			heap.Store(&mem[at], r[ins.A])
		} else {
			break
		}
		fuel -= int64(ins.C / 4)
		continue

	newScope:
		{
			size := scopeSlots + heap.Ref(ins.D)
			if at = vm.h.Top; size > smallCell || at+size > vm.h.Limit {
				break
			}
			vm.h.Top = at + size
			mem[at], mem[uint(at)+scopeParent] = heap.Value(size-1), x
			for i := heap.Ref(scopeSlots); i < size; i++ {
				mem[at+i] = heap.Hole
			}
			fuel -= 1 + int64(size/4)
			r[ins.A] = heap.Box(heap.TagCell, at)
			continue
		}

	newClosure:
		if at = vm.h.Top; at+closurePrototype < vm.h.Limit {
			y = mem[pc+heap.Ref(ins.D)]
			const size = closurePrototype + 1
			from, to := uint(y.Ref()), uint(at)
			header := heap.Pair(mem[from+templateShape].Ref(), mem[from+templateHeader].Ref())
			vm.h.Top, fuel = at+header.ObjectWords(), fuel-1-size/4
			mem[to], mem[to+1], mem[to+closureTemplate], mem[to+closureScope] = header, 0, y, x
			mem[to+closureLength] = mem[from+templateLength]
			mem[to+closureName], mem[to+closurePrototype] = mem[from+templateName], heap.Lazy
			r[ins.A] = heap.Box(heap.TagObject, at)
			continue
		}
		break

	getCached:
		{
			site := uint(pc + heap.Ref(ins.D))
			if x, at = r[ins.B], undefinedCell; heap.IsObjectAt(&r[ins.B]) {
				at = mem[x.Ref()].Ref()
			} else if !x.IsString() {
				break
			}
			if mem[site+2].Ref() == manyShapes {
				id := heap.Pair(at, heap.HighAt(&mem[site+2]))
				if entry := &vm.shared.reads[sharedIndex(id)]; entry.id == id {
					at, y = entry.other, entry.info
					goto getProperty
				}
			} else if mem[site+2].Ref() == at {
				at, y = heap.HighAt(&mem[site+2]), mem[site+3]
				goto getProperty
			}
			if mem[site].Ref() != at {
				break
			}
			at, y = heap.HighAt(&mem[site]), mem[site+1]
			goto getProperty
		}

		// x is an object, and at is a key.
	getShared:
		{
			id := heap.Pair(mem[x.Ref()].Ref(), at)
			entry := &vm.shared.reads[sharedIndex(id)]
			if entry.id != id {
				break
			}
			at, y = entry.other, entry.info
		}

		// at and y are the second cell and the second word of a cache entry for x.
	getProperty:
		if at != 0 {
			if uint32(y>>32) != vm.epoch {
				break
			}
		} else if at = x.Ref(); y.Ref() >= inOverflow {
			at = mem[uint(at)+1].Ref() - inOverflow
		}
		if y = mem[at+y.Ref()]; y == heap.Lazy {
			break
		} else if y.Tag() != heap.TagCell {
			if r[ins.A] = y; forms[ins.Op].plain == bytecode.GetMethod {
				r[ins.A+1] = x
			}
			continue
		}
		// It is an accessor. The getter's frame goes above this one.
		if y = mem[y.Index()+accessorGetter]; !y.IsObject() || bytecode.Op(ins.Op) == bytecode.GetSuper {
			break
		} else if forms[ins.Op].plain == bytecode.GetMethod {
			r[ins.A+1] = x
		}
		if Class(mem[y.Ref()].Class()) == ClassClosure {
			size := uint(vm.frames[vm.top].size)
			if vm.top+1 < len(vm.frames) && size != 255 && uint(vm.frames[vm.top].base)+size+window <= uint(len(vm.stack)) &&
				templateBits(mem[mem[y.Index()+closureTemplate].Index()+templateInfo])&templateCallable != 0 {
				r[size], r[size+1] = y, x
				at, y = mem[y.Index()+closureTemplate].Ref(), 0
				vm.rewritten, ins = heap.Instr{B: uint8(size)}, &vm.rewritten
				fuel -= fuelPerIteration
				goto enter
			}
		} else if Class(mem[y.Ref()].Class()) == ClassNative && Inline(mem[y.Index()+heap.ObjectFields+nativeIndex]>>16) == InlineTypedLength &&
			x.IsObject() && Class(mem[x.Ref()].Class()) == ClassTypedArray {
			at = x.Ref() + heap.ObjectFields
			if x = mem[at+ViewLength]; x < 1<<31 && mem[at+ViewEnd] <= mem[mem[at+ViewBuffer].Index()+heap.ObjectFields+BufferLength] {
				r[ins.A] = x
				fuel -= fuelPerIteration
				continue
			}
		}
		vm.getter, vm.fuel = y, fuel
		vm.frames[vm.top].pc = pc + 1
		return bytecode.Instr(ins.Word())&^0xFF | bytecode.Instr(opCallGetter)

		// x may be an object and y a key. Answer says whether an inherited property counts.
	hasShared:
		{
			if at = y.Ref(); y.IsString() {
				at = mem[uint(at)+1].High()
			} else if y.Tag() != heap.TagSymbol {
				break
			}
			if !x.IsObject() {
				break
			}
			id := heap.Pair(mem[x.Ref()].Ref(), at)
			entry := &vm.shared.reads[sharedIndex(id)]
			if entry.id != id && !answer {
				goto builtin
			} else if entry.id != id || answer && entry.other != 0 && uint32(entry.info>>32) != vm.epoch {
				break
			}
			if r[ins.A] = heap.False; entry.other == 0 || answer && entry.other != undefinedCell {
				r[ins.A] = heap.True
			}
			continue
		}

		// x is an object whose vector lacks an element.
	absentElement:
		if mem[x.Ref()]&flagPlain == 0 || Class(mem[x.Ref()].Class()) > ClassArray || vm.holesInherit {
			break
		}
		r[ins.A] = heap.Undefined
		continue

	setShared:
		{
			id := heap.Pair(mem[x.Ref()].Ref(), at)
			entry := &vm.shared.writes[sharedIndex(id)]
			if entry.id != id {
				break
			}
			at, y = entry.other, entry.info
		}

	setProperty:
		{
			slot := x.Ref() + y.Ref()
			if y.Ref() >= inOverflow {
				slots := mem[x.Index()+1].Ref()
				if slot = slots + y.Ref() - inOverflow; uint32(slot-slots) > mem[slots].Len() {
					if y.Ref() >= toSetter {
						goto callSetter
					}
					break
				}
			}
			if at != 0 {
				if uint32(y>>32) != vm.epoch || mem[x.Ref()]&(flagSealed|flagWatched) != 0 {
					break
				}
				heap.Store(&mem[x.Ref()], heap.Pair(at, mem[x.Ref()].High()))
			}
			if bytecode.Op(ins.Op) <= bytecode.DefineProp {
				heap.Store(&mem[slot], r[ins.B])
			} else {
				heap.Store(&mem[slot], r[ins.C])
			}
			continue
		}

		// at and y are as for getProperty, but for toSetter. The setter's frame goes above this one.
	callSetter:
		{
			if y -= toSetter; at != 0 {
				if uint32(y>>32) != vm.epoch {
					break
				}
			} else if at = x.Ref(); y.Ref() >= inOverflow {
				at = mem[uint(at)+1].Ref() - inOverflow
			}
			if y = mem[mem[at+y.Ref()].Index()+accessorSetter]; !y.IsObject() || Class(mem[y.Ref()].Class()) != ClassClosure {
				break
			}
			size := uint(vm.frames[vm.top].size)
			if vm.top+1 >= len(vm.frames) || size > maxBelowSetter || uint(vm.frames[vm.top].base)+size+window > uint(len(vm.stack)) ||
				templateBits(mem[mem[y.Index()+closureTemplate].Index()+templateInfo])&templateCallable == 0 {
				break
			}
			if r[size+2] = r[ins.C]; bytecode.Op(ins.Op) == bytecode.SetProp {
				r[size+2] = r[ins.B]
			}
			r[size], r[size+1] = y, x
			at, y = mem[y.Index()+closureTemplate].Ref(), heap.Value(frameDiscard)
			vm.rewritten, ins = heap.Instr{B: uint8(size), C: 1}, &vm.rewritten
			fuel -= fuelPerIteration
			goto enter
		}

		// x is a typed array. These two are locateTyped, and the commonest kinds.
	getTyped:
		{
			view := x.Index() + heap.ObjectFields
			buffer := mem[view+ViewBuffer].Index() + heap.ObjectFields
			if y >= mem[view+ViewLength] || mem[view+ViewLength].Int() < 0 || mem[view+ViewEnd] > mem[buffer+BufferLength] {
				break
			}
			data, i := mem[buffer+BufferData].Ref(), mem[view+ViewOffset].Ref()
			if kind := ElementKind(mem[view+ViewKind]); kind == Uint8 {
				i += y.Ref()
				r[ins.A] = heap.Value(heap.BytesAt(&mem[uint(data+i/8)+1])[i%8])
				continue
			} else if kind == Int32 || kind == Uint32 {
				i = i/4 + y.Ref()
				if x = heap.Value(heap.Uint32sAt(&mem[uint(data+i/2)+1])[i%2]); kind == Int32 || x.Int() >= 0 {
					r[ins.A] = x
					continue
				}
				x = heap.Double(float64(int64(x)))
			} else if kind == Uint16 {
				i = i/2 + y.Ref()
				r[ins.A] = heap.Value(heap.Uint16sAt(&mem[uint(data+i/4)+1])[i%4])
				continue
			} else if kind <= Uint8Clamped {
				i += y.Ref()
				if x = heap.Value(heap.BytesAt(&mem[uint(data+i/8)+1])[i%8]); kind == Int8 {
					x = heap.Int(int32(int8(x)))
				}
			} else if kind == Int16 {
				i = i/2 + y.Ref()
				x = heap.Int(int32(int16(heap.Uint16sAt(&mem[uint(data+i/4)+1])[i%4])))
			} else if kind == Float32 {
				i = i/4 + y.Ref()
				if x = heap.Value(heap.Uint32sAt(&mem[uint(data+i/2)+1])[i%2]); uint32(x)<<1 > 0xFF<<24 {
					break
				}
				x = heap.Double(float64(math.Float32frombits(uint32(x))))
			} else if kind != Float64 {
				break
			} else if x = mem[uint(data+i/8+y.Ref())+1]; x<<1 > infinity<<1 {
				break
			} else {
				x += heap.DoubleOffset
			}
			r[ins.A] = x
			continue
		}

	setTyped:
		{
			view := x.Index() + heap.ObjectFields
			buffer := mem[view+ViewBuffer].Index() + heap.ObjectFields
			if y >= mem[view+ViewLength] || mem[view+ViewLength].Int() < 0 || mem[view+ViewEnd] > mem[buffer+BufferLength] {
				break
			}
			data, i, kind := mem[buffer+BufferData].Ref(), mem[view+ViewOffset].Ref(), ElementKind(mem[view+ViewKind])
			if x = r[ins.C]; !x.IsInt() || wrappingKinds>>(kind&31)&1 == 0 {
				f := x.Double()
				if x.IsInt() {
					f = float64(x.Int())
				} else if f != f {
					break
				}
				if kind == Float64 {
					mem[uint(data+i/8+y.Ref())+1] = heap.Value(math.Float64bits(f))
					continue
				} else if kind == Float32 {
					x = heap.Value(math.Float32bits(float32(f)))
				} else if wrappingKinds>>(kind&31)&1 != 0 && f > -maxExact && f < maxExact {
					x = heap.Value(int64(f))
				} else {
					break
				}
			}
			if kind <= Uint8 {
				i += y.Ref()
				heap.BytesAt(&mem[uint(data+i/8)+1])[i%8] = uint8(x)
			} else if kind <= Uint16 {
				i = i/2 + y.Ref()
				heap.Uint16sAt(&mem[uint(data+i/4)+1])[i%4] = uint16(x)
			} else {
				i = i/4 + y.Ref()
				heap.Uint32sAt(&mem[uint(data+i/2)+1])[i%2] = uint32(x)
			}
			continue
		}

	construct:
		{
			if vm.top+1 >= len(vm.frames) || uint(vm.frames[vm.top].base)+uint(ins.B)+window > uint(len(vm.stack)) {
				break
			}
			vm.frames[vm.top+1].extra = r[uint(ins.B)+1]
			if x = r[ins.B]; !x.IsObject() || mem[x.Ref()]&(0xFF<<56|flagConstructor) != heap.Value(ClassClosure)<<56|flagConstructor {
				break
			}
			template := mem[x.Index()+closureTemplate].Ref()
			if mem[uint(template)+templateCode] == heap.Undefined {
				break
			}
			if y = r[uint(ins.B)+1]; templateBits(mem[uint(template)+templateInfo])&templateDerived != 0 {
				r[uint(ins.B)+1] = heap.Hole
			} else {
				if Class(mem[y.Ref()].Class()) != ClassClosure {
					break
				}
				at, y = pc+heap.Ref(ins.D), mem[y.Index()+closurePrototype]
				header := mem[uint(at)+1] | heap.Value(mem[at].Ref())
				if header == 0 || y != mem[header.Index()+shapeProto] {
					id := heap.Pair(y.Ref(), template)
					entry := &vm.shared.reads[sharedIndex(id)]
					if header = entry.info; entry.id != id || !y.IsObject() {
						break
					}
				}
				if mem[header.Index()+shapeOutgrown] != 0 && header.ObjectWords() < heap.ObjectFields+maxInlineSlots {
					break
				}
				at = vm.h.Top
				end := at + header.ObjectWords()
				if end > vm.h.Limit {
					break
				}
				vm.h.Top, fuel = end, fuel-1-int64(header.ObjectWords()/4)
				mem[at], mem[uint(at)+1] = header, 0
				r[uint(ins.B)+1] = heap.Box(heap.TagObject, at)
				for at += heap.ObjectFields; at < end; at++ {
					mem[at] = heap.Undefined
				}
			}
			at, y = mem[r[ins.B].Index()+closureTemplate].Ref(), heap.Value(frameConstruct)
			vm.rewritten, ins = *ins, &vm.rewritten // enter writes to D, which here leads to the cache
			goto enter
		}

		// x is a string, and answer says whether to give unit y as a string.
	character:
		if at = x.Ref(); y >= heap.Value(mem[at].Len()) {
			break
		} else if mem[at].Kind() != heap.KindString {
			if mem[at].Kind() == heap.KindRope {
				break
			}
			at, y = mem[uint(at)+2].Ref(), y+mem[uint(at)+3]
		}
		if mem[at]&heap.FlagWide == 0 {
			x = heap.Value(heap.BytesAt(&mem[uint(at+y.Ref()/8)+heap.StringData])[y%8])
		} else if x = heap.Value(heap.Uint16sAt(&mem[uint(at+y.Ref()/4)+heap.StringData])[y%4]); answer && x > 0xFF || x&0xFC00 == 0xD800 {
			break
		}
		if answer {
			x = heap.Box(heap.TagString, firstChar+charWords*x.Ref())
		}
		r[ins.A] = x
		continue

		// at is an object that is not a closure.
	callNative:
		if Class(heap.HighAt(&mem[at])>>24) != ClassNative {
			if Class(mem[at].Class()) != ClassBound {
				break
			}
			// Without arguments of its own, this becomes a call of its target.
			at += heap.ObjectFields
			if x = mem[at+WrapperTarget]; Class(mem[x.Ref()].Class()) != ClassClosure || mem[mem[at+BoundArgs].Index()+arrayLength] != 0 || ins.C > fewArguments {
				break
			}
			r[ins.B], r[ins.B+1] = x, mem[at+BoundThis]
			fuel += 5
			goto call
		}
		if at = mem[uint(at)+heap.ObjectFields+nativeIndex].Ref() >> 16; at == 0 {
			goto builtin
		}
		switch x, y = r[uint(ins.B)+1], r[uint(ins.B)+2]; Inline(at) {
		case InlineCharCodeAt, InlineCharAt:
			if answer = Inline(at) == InlineCharAt; x.IsString() && ins.C == 1 {
				goto character
			}
			goto builtin
		case InlinePush:
			if ins.C != 1 || !x.IsObject() || mem[x.Ref()]&(0xFF<<56|flagPlain) != heap.Value(ClassArray)<<56|flagPlain || vm.holesInherit {
				goto builtin
			}
			length := mem[x.Index()+arrayLength]
			if at = mem[x.Index()+1].High(); length >= heap.Value(mem[at].Len()) {
				if at != 0 || length != 0 || vm.h.Top+1+firstElements > vm.h.Limit {
					goto builtin
				}
				at = vm.h.Top
				vm.h.Top, mem[at] = at+1+firstElements, firstElements
				heap.Store(&mem[x.Index()+1], heap.Pair(mem[x.Index()+1].Ref(), at))
				mem[uint(at)+2], mem[uint(at)+3], mem[uint(at)+4] = heap.Hole, heap.Hole, heap.Hole
				fuel -= 3
			}
			heap.Store(&mem[at+1+length.Ref()], y)
			mem[x.Index()+arrayLength] = length + 1
			x = length + 1
		case InlinePop:
			if ins.C != 0 || !x.IsObject() || mem[x.Ref()]&(0xFF<<56|flagPlain) != heap.Value(ClassArray)<<56|flagPlain || vm.holesInherit {
				goto builtin
			}
			// A vector that is mostly empty is left for truncateElements to shrink.
			at, y = mem[x.Index()+1].High(), mem[x.Index()+arrayLength]-1
			if room := heap.Value(mem[at].Len()); y >= room || room > 4*max(y, 8) || mem[uint(at+y.Ref())+1] == heap.Hole {
				goto builtin
			}
			mem[x.Index()+arrayLength] = y
			x, mem[uint(at+y.Ref())+1] = mem[uint(at+y.Ref())+1], heap.Hole
		case InlineHasOwn:
			if ins.C != 1 {
				goto builtin
			}
			answer = false
			goto hasShared
		case InlineObjectHasOwn:
			if ins.C != 2 {
				goto builtin
			}
			x, y, answer = y, r[uint(ins.B)+3], false
			goto hasShared
		case InlineIsNaN:
			if ins.C != 1 || !y.IsNumber() {
				goto builtin
			}
			x = heap.Bool(!y.IsInt() && y<<1-2*heap.DoubleOffset > infinity<<1)
		case InlineIsFinite:
			if ins.C != 1 || !y.IsNumber() {
				goto builtin
			}
			x = heap.Bool(y.IsInt() || y<<1-2*heap.DoubleOffset < infinity<<1)
		case InlineBoolean:
			if ins.C != 1 || y.Tag() != heap.TagSpecial && !y.IsObject() {
				goto builtin
			}
			x = heap.Bool(y == heap.True || y.IsObject())
		case InlineThisString:
			if ins.C != 0 || !x.IsString() {
				goto builtin
			}
		case InlineString:
			if x = y; ins.C != 1 || !x.IsString() {
				goto builtin
			}
		case InlineObject:
			if x = y; ins.C != 1 || !x.IsObject() {
				goto builtin
			}
		case InlineInt:
			if x = y; ins.C != 1 || !x.IsInt() {
				goto builtin
			}
		case InlineFromCharCode:
			if ins.C != 1 || y > 0xFF {
				goto builtin
			}
			x = heap.Box(heap.TagString, firstChar+charWords*y.Ref())
		case InlineIsArray:
			if ins.C != 1 {
				goto builtin
			}
			if x = heap.False; y.IsObject() && Class(mem[y.Ref()].Class()) == ClassArray {
				x = heap.True
			} else if y.IsObject() && Class(mem[y.Ref()].Class()) == ClassProxy {
				goto builtin
			}
		case InlineFloor:
			if ins.C != 1 {
				goto builtin
			}
			if x = y; !y.IsInt() {
				if f := y.Double(); y.IsDouble() && f > 0 && f < 1<<31 {
					x = heap.Int(int32(f))
				} else {
					goto builtin
				}
			}
		case InlineAbs:
			if ins.C != 1 {
				goto builtin
			}
			if y.IsDouble() {
				x = (y-heap.DoubleOffset)&^(1<<63) + heap.DoubleOffset
				goto narrow
			} else if x = heap.Int(max(y.Int(), -y.Int())); !y.IsInt() || x == 1<<31 {
				goto builtin
			}
		case InlineSqrt:
			if ins.C != 1 || !y.IsDouble() {
				goto builtin
			}
			x = heap.Double(math.Sqrt(y.Double()))
			goto narrow
		case InlineImul:
			if x = r[uint(ins.B)+3]; ins.C != 2 || !(x | y).IsInt() {
				goto builtin
			}
			x = heap.Int(x.Int() * y.Int())
		case InlineMin:
			if x = r[uint(ins.B)+3]; ins.C != 2 || !(x | y).IsInt() {
				goto builtin
			}
			x = heap.Int(min(x.Int(), y.Int()))
		case InlineMax:
			if x = r[uint(ins.B)+3]; ins.C != 2 || !(x | y).IsInt() {
				goto builtin
			}
			x = heap.Int(max(x.Int(), y.Int()))
		case InlineCall:
			// This becomes the call that it asks for, whose registers are one further up.
			if !x.IsObject() || mem[x.Ref()]&flagCallable == 0 || ins.C-1 >= fewArguments {
				goto builtin
			}
			vm.rewritten = heap.Instr{Op: uint8(bytecode.Call), A: ins.A, B: ins.B + 1, C: ins.C - 1}
			ins, fuel = &vm.rewritten, fuel+5
			goto call
		case inlineGeneratorNext:
			if ins.C > 1 || !x.IsObject() || Class(mem[x.Ref()].Class()) != ClassGenerator {
				goto builtin
			}
			if answer = false; ins.C == 0 {
				y = heap.Undefined
			}
			goto resume
		default:
			goto builtin
		}
		r[ins.A] = x
		continue

		// x is a generator and y what it is sent. Answer says that the instruction iterates.
	resume:
		{
			if mem[x.Index()+heap.ObjectFields+coroutineStateField] > heap.Value(stateYielded) || vm.top+1 >= len(vm.frames) {
				break
			}
			caller := &vm.frames[vm.top]
			base := uint(caller.base) + uint(caller.size)
			if base+window > uint(len(vm.stack)) {
				break
			}
			// The loop's variables go to memory, which leaves their registers for the rest.
			caller.pc, vm.fuel = pc+1, fuel
			flags := frameCoroutine
			if answer {
				r[uint(ins.B)+1], flags = heap.Done, frameCoroutine|frameIterating
			}
			vm.top++
			f, fields := &vm.frames[vm.top], x.Index()+heap.ObjectFields
			f.base, f.flags, f.extra = uint32(base), flags, x
			f.argc = uint32(mem[fields+coroutineArgc])
			r, at = (*[window]heap.Value)(vm.stack[base:base+window:base+window]), mem[fields+coroutineRegisters].Ref()
			f.size = uint8(mem[at].Len())
			r[0], r[1] = mem[uint(at)+1], mem[uint(at)+2]
			f.pc = mem[mem[r[0].Index()+closureTemplate].Index()+templateCode].Ref() + heap.CodeStart + mem[fields+coroutinePC].Ref()
			ins = heap.InstrAt(&mem[f.pc-1])
			live := min(heap.Ref(f.size), heap.Ref(ins.C&^1)+2)
			vm.fuel -= fuelPerIteration + int64(live/4)
			for i := heap.Ref(fixedRegisters); i < live; i++ {
				r[uint8(i)], mem[uint(at+i)+1] = mem[uint(at+i)+1], 0
			}
			if mem[fields+coroutineStateField] != heap.Value(stateStart) {
				r[ins.A] = y
			}
			mem[fields+coroutineStateField] = heap.Value(stateRunning)
			fuel, pc = vm.fuel, f.pc-1
			goto inFrame
		}

		// x is yielded. A result is made or taken apart, if the consumer wants the other form.
	yield:
		{
			f := &vm.frames[vm.top]
			if f.flags&frameDiscard != 0 {
				break
			}
			if whole := ins.C&1 != 0; whole == (f.flags&frameIterating != 0) && Class(mem[f.extra.Index()].Class()) == ClassGenerator {
				y = mem[mem[mem[r[0].Index()+closureTemplate].Index()+templateRealm].Ref()+1+heap.Ref(resultRecord.shape)]
				if whole {
					if y != heap.Box(heap.TagCell, mem[x.Index()].Ref()) || mem[x.Index()+resultDone] != heap.False {
						break
					}
					x = mem[x.Index()+resultValue]
				} else {
					if at = vm.h.Top; y == heap.Undefined || at+resultWords > vm.h.Limit {
						break
					}
					vm.h.Top = at + resultWords
					mem[at], mem[uint(at)+1], mem[uint(at)+resultValue], mem[uint(at)+resultDone] = resultHeader|heap.Value(y.Ref()), 0, x, heap.False
					x = heap.Box(heap.TagObject, at)
				}
				fuel -= 2
			}
			live := min(heap.Ref(f.size), heap.Ref(ins.C&^1)+2)
			vm.fuel = fuel - int64(live/4)
			fields := f.extra.Index() + heap.ObjectFields
			mem[fields+coroutineStateField] = heap.Value(stateYielded)
			mem[fields+coroutinePC] = heap.Value(pc + 1 - heap.CodeStart - mem[mem[r[0].Index()+closureTemplate].Index()+templateCode].Ref())
			at = mem[fields+coroutineRegisters].Ref()
			for i := heap.Ref(fixedRegisters); i < live; i++ {
				heap.Store(&mem[uint(at+i)+1], r[uint8(i)])
			}
			if vm.top--; f.flags&frameEntry != 0 {
				vm.result = x
				return 0
			}
			base := uint(vm.frames[vm.top].base)
			fuel, pc, r = vm.fuel, vm.frames[vm.top].pc-1, (*[window]heap.Value)(vm.stack[base:base+window:base+window])
			ins = heap.InstrAt(&mem[pc])
			if r[ins.A] = x; f.flags&frameIterating != 0 {
				r[uint(ins.B)+1] = heap.Lazy
				pc += heap.Ref(ins.D)
			}
			goto inFrame
		}

		// With two ways into callNative the loop is irreducible, so Go stops hoisting
		// constants out of it and loading them again after every instruction.
	callFunc:
		{
			fuel -= 5
			f, callee := r[uint8(ins.D)], uint(ins.B)
			if r[callee], r[callee+1] = f, heap.Undefined; !f.IsObject() {
				break
			} else if at = f.Ref(); Class(heap.HighAt(&mem[at])>>24) == ClassClosure {
				if at, y = mem[uint(at)+closureTemplate].Ref(), 0; templateBits(mem[uint(at)+templateInfo])&templateCallable != 0 {
					goto enter
				}
				break
			}
			goto callNative
		}

	call:
		if fuel -= 5; !heap.IsObjectAt(&r[ins.B]) {
			break
		} else if at = r[ins.B].Ref(); Class(heap.HighAt(&mem[at])>>24) == ClassClosure {
			if at, y = mem[uint(at)+closureTemplate].Ref(), 0; templateBits(mem[uint(at)+templateInfo])&templateCallable != 0 {
				goto enter
			}
			break
		}
		goto callNative

		// at is a template, and y the flags of its frame. A slice with a constant capacity
		// takes half the instructions of any other.
	enter:
		{
			top := uint(uint32(vm.top))
			if top+2 > uint(cap(vm.frames)) {
				break
			}
			frames := (*[2]frame)(vm.frames[top : top+2 : top+2])
			frames[1].flags = frameFlags(y)
			base := uint(frames[0].base + uint32(ins.B))
			if base+window > uint(cap(vm.stack)) {
				break
			}
			r = (*[window]heap.Value)(vm.stack[base : base+window : base+window])
			vm.top = int(top) + 1
			info, argc := templateBits(mem[uint(at)+templateInfo]), uint32(ins.C)
			frames[0].pc, frames[1].base, frames[1].argc = pc+1, uint32(base), argc
			frames[1].size = info.registers()
			// The processor goes on from where this call went last time, and checks that later.
			start := mem[uint(at)+templateCode].Ref() + heap.CodeStart - 1
			if guess := pc + heap.Ref(ins.D>>8); uint(guess) == uint(start) {
				pc = guess
			} else {
				ins.D, pc = ins.D&0xFF|int32(start-pc)<<8, start
			}
			if info&templateCoercesThis == 0 && argc >= info.params() {
				goto inFrame
			}
			if info&templateCoercesThis != 0 && r[1].IsObject() {
				if fuel, pc = fuel-1, pc+1; argc >= info.params() {
					goto inFrame
				}
			}
			for ; argc < info.params(); argc++ {
				r[2+uint(uint8(argc))] = heap.Undefined
			}
			goto inFrame
		}

	leave:
		{
			top := uint(uint32(vm.top - 1))
			frames := (*[2]frame)(vm.frames[top : top+2 : top+2])
			if flags := frames[1].flags; flags == 0 {
				base := uint(frames[0].base)
				vm.top, pc, r = int(top), frames[0].pc-1, (*[window]heap.Value)(vm.stack[base:base+window:base+window])
				r[uint8(mem[pc]>>8)] = x
				goto inFrame
			} else if flags == frameConstruct {
				if frames[1].flags = 0; !x.IsObject() {
					x = r[1]
				}
				goto leave
			} else if flags&^frameConstruct == frameEntry {
				if flags != frameEntry && !x.IsObject() {
					x = r[1]
				}
				vm.top, vm.result, vm.fuel = int(top), x, fuel
				return 0
			} else if flags == frameDiscard {
				vm.top, pc, r = int(top), frames[0].pc-1, (*[window]heap.Value)(vm.stack[frames[0].base:])
				goto inFrame
			} else if flags == frameCoroutine && Class(mem[frames[1].extra.Index()].Class()) == ClassGenerator {
				goto lastResult
			} else if flags != frameCoroutine|frameIterating {
				break
			}
		}

		// What is left is a generator that returns while it is being iterated.
		at = vm.frames[vm.top].extra.Ref() + heap.ObjectFields
		mem[at+coroutineStateField], mem[at+coroutineRegisters] = heap.Value(stateDone), heap.Undefined
		vm.top--
		pc, r = vm.frames[vm.top].pc-1, (*[window]heap.Value)(vm.stack[vm.frames[vm.top].base:])
		if ins = heap.InstrAt(&mem[pc]); bytecode.Op(ins.Op) == bytecode.IterTake {
			r[ins.A] = heap.Undefined
		}
		goto inFrame

		// A generator returns x to a call of its next.
	lastResult:
		y = mem[mem[mem[r[0].Index()+closureTemplate].Index()+templateRealm].Ref()+1+heap.Ref(resultRecord.shape)]
		if at = vm.h.Top; y == heap.Undefined || at+resultWords > vm.h.Limit {
			break
		}
		vm.h.Top, fuel = at+resultWords, fuel-2
		mem[at], mem[uint(at)+1], mem[uint(at)+resultValue], mem[uint(at)+resultDone] = resultHeader|heap.Value(y.Ref()), 0, x, heap.True
		x, at = heap.Box(heap.TagObject, at), vm.frames[vm.top].extra.Ref()+heap.ObjectFields
		mem[at+coroutineStateField], mem[at+coroutineRegisters] = heap.Value(stateDone), heap.Undefined
		vm.frames[vm.top].flags = 0
		goto leave
	}
	goto slow

spent:
	vm.frames[vm.top].pc, vm.fuel = pc+1, fuel-1
	return bytecode.Instr(opSpent)

bigIntArithmetic:
	vm.frames[vm.top].pc, vm.fuel, vm.rewritten = pc+1, fuel, *ins
	return bytecode.Instr(opBigInts)

builtin:
	if !vm.config.ExactTypes {
		vm.frames[vm.top].pc, vm.fuel = pc+1, fuel
		index := uint16(mem[r[ins.B].Index()+heap.ObjectFields+nativeIndex])
		return bytecode.Instr(ins.Word()).WithD(int32(index)) | bytecode.Instr(opCallBuiltin)
	}
slow:
	vm.frames[vm.top].pc, vm.fuel = pc+1, fuel
	return bytecode.Instr(ins.Word())
}
