package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// In a sandbox's copy of the code, an instruction may take a form that the dispatch loop
// runs more quickly. Only the loop knows the forms: every other path gets the plain opcode,
// and the price is the same.
//
// A special form handles one case. Those of a property access stand for a cache with a single
// entry, or for the shared cache, so they miss exactly when that does. An offset in the object
// itself is in C. A call notes the distance to its last callee in the upper three bytes of D.
//
// A fused form runs its own instruction, and then pays for the next and jumps straight to its
// code. The next one stays as it is, so it can still be jumped to, or leave the loop.
const (
	opGetOuter0 bytecode.Op = bytecode.Op(bytecode.OpCount) + iota
	opGetOuter1
	opGetOuter2
	opGetInline
	opGetOverflow
	opGetInherited
	opMethodInline
	opMethodOverflow
	opMethodInherited
	opMethodOfString
	opSetInline
	opAddInline
	opGetShared
	opMethodShared

	opMoveCall
	opMoveCallFunc
	opMove2Call
	opMove2CallFunc
	opIntCall
	opIntElem
	opConstCall
	opIncLength
	opIncLess
	opLengthLess
	opGlobalMethod
	opOuterMoveCallFunc
	opOuterOuter
	opOuterInline
	opOuterMethod
	opOuterElem
	opInlineInline
	opInlineMethod
	opInlineLength
	opInlineUnless
	opMethodCall
	opMethodMoveCall
	opStringMoveCall
)

var specialForms = [...]struct{ form, plain bytecode.Op }{
	{opGetOuter0, bytecode.GetOuter},
	{opGetOuter1, bytecode.GetOuter},
	{opGetOuter2, bytecode.GetOuter},
	{opGetInline, bytecode.GetProp},
	{opGetOverflow, bytecode.GetProp},
	{opGetInherited, bytecode.GetProp},
	{opMethodInline, bytecode.GetMethod},
	{opMethodOverflow, bytecode.GetMethod},
	{opMethodInherited, bytecode.GetMethod},
	{opMethodOfString, bytecode.GetMethod},
	{opSetInline, bytecode.SetProp},
	{opAddInline, bytecode.SetProp},
	{opGetShared, bytecode.GetProp},
	{opMethodShared, bytecode.GetMethod},
}

type fusion struct{ form, first, second bytecode.Op }

// fusions has those with the same first together, and the longer ones in front.
var fusions = [...]fusion{
	{opMoveCall, bytecode.Move, bytecode.Call},
	{opMoveCallFunc, bytecode.Move, bytecode.CallFunc},
	{opMove2Call, bytecode.Move2, bytecode.Call},
	{opMove2CallFunc, bytecode.Move2, bytecode.CallFunc},
	{opIntCall, bytecode.LoadInt, bytecode.Call},
	{opIntElem, bytecode.LoadInt, bytecode.GetElem},
	{opConstCall, bytecode.LoadConst, bytecode.Call},
	{opIncLength, bytecode.Inc, opLengthLess},
	{opIncLess, bytecode.Inc, bytecode.JumpIfLess},
	{opLengthLess, bytecode.GetLength, bytecode.JumpIfLess},
	{opGlobalMethod, bytecode.GetGlobal, opMethodOverflow},
	{opOuterMoveCallFunc, opGetOuter0, opMoveCallFunc},
	{opOuterOuter, opGetOuter0, opGetOuter0},
	{opOuterInline, opGetOuter0, opGetInline},
	{opOuterMethod, opGetOuter0, opMethodInherited},
	{opOuterElem, opGetOuter0, bytecode.GetElem},
	{opInlineInline, opGetInline, opGetInline},
	{opInlineMethod, opGetInline, opMethodInherited},
	{opInlineLength, opGetInline, bytecode.GetLength},
	{opInlineUnless, opGetInline, bytecode.JumpIfFalse},
	{opMethodCall, opMethodInherited, bytecode.Call},
	{opMethodMoveCall, opMethodInherited, opMoveCall},
	{opStringMoveCall, opMethodOfString, opMoveCall},
}

// A formInfo describes any opcode that the dispatch loop runs.
type formInfo struct {
	plain, unfused bytecode.Op
	// fusions[from:to] are those that it is the first of.
	from, to uint8
}

var forms = func() (forms [256]formInfo) {
	for op := range forms {
		forms[op] = formInfo{plain: bytecode.Op(op), unfused: bytecode.Op(op)}
	}
	for _, s := range specialForms {
		forms[s.form].plain = s.plain
	}
	for i, f := range fusions {
		first := &forms[f.first]
		if first.to == 0 {
			first.from = uint8(i)
		}
		first.to, forms[f.form] = uint8(i+1), formInfo{plain: first.plain, unfused: f.first}
	}
	return forms
}()

// prices is the opcode table's column of fuel.
var prices = func() (prices [256]uint8) {
	for op, form := range forms {
		if int(form.plain) < bytecode.OpCount {
			prices[op] = form.plain.Info().Price
		}
	}
	return prices
}()

func plain(ins bytecode.Instr) bytecode.Instr {
	return ins&^0xFF | bytecode.Instr(forms[ins.Op()].plain)
}

// fuse gives an instruction the form that suits the one after it.
func fuse(ins, next *heap.Instr) {
	first := forms[ins.Op].unfused
	ins.Op = uint8(first)
	for _, f := range fusions[forms[first].from:forms[first].to] {
		if f.second == bytecode.Op(next.Op) || f.second == forms[next.Op].unfused {
			ins.Op = uint8(f.form)
			return
		}
	}
}

// chooseForms gives code[from:] the forms that depend on no cache.
func chooseForms(code []heap.Value, from int) {
	for pc := len(code) - 2; pc >= from; pc-- {
		ins := heap.InstrAt(&code[pc])
		if bytecode.Op(ins.Op) == bytecode.GetOuter && ins.C <= 2 {
			ins.Op = uint8(opGetOuter0) + ins.C
		}
		fuse(ins, heap.InstrAt(&code[pc+1]))
	}
}

// reform gives the running property access the form that suits its cache.
func (vm *VM) reform(cache heap.Ref) {
	words, f := vm.h.Words, &vm.frames[vm.top]
	ins := heap.InstrAt(&words[f.pc-1])
	form := formFor(forms[ins.Op].plain, (*[4]heap.Value)(words[cache:]), words)
	if ins.C = uint8(words[cache+1]); form == forms[ins.Op].unfused {
		return
	}
	ins.Op = uint8(form)
	if fuse(ins, heap.InstrAt(&words[f.pc])); f.pc-1 > vm.codeStart(f) {
		fuse(heap.InstrAt(&words[f.pc-2]), ins)
	}
}

func formFor(op bytecode.Op, site *[4]heap.Value, words []heap.Value) bytecode.Op {
	shape, other, info := site[0].Ref(), site[0].High(), site[1]
	var read, method bytecode.Op
	switch {
	case site[2].Ref() == manyShapes && op != bytecode.GetLength && op != bytecode.SetProp:
		read, method = opGetShared, opMethodShared
	case site[2] != 0 || op == bytecode.GetLength:
		return op
	case op == bytecode.SetProp:
		if info.Ref() >= inOverflow {
			return op
		} else if other != 0 {
			return opAddInline
		}
		return opSetInline
	case other == 0 && !info.IsInt(), other != 0 && words[other+info.Ref()].Tag() == heap.TagCell:
		return op // an accessor, or a value that may be Lazy
	case shape == undefinedCell:
		read, method = op, opMethodOfString
	case other != 0:
		read, method = opGetInherited, opMethodInherited
	case info >= inOverflow:
		read, method = opGetOverflow, opMethodOverflow
	default:
		read, method = opGetInline, opMethodInline
	}
	if op == bytecode.GetMethod {
		return method
	}
	return read
}
