package compiler_test

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/djs-go/djs/bytecode"
)

// An effect is what one instruction does to the registers.
type effect struct {
	reads, writes []int
	// onJump are written only if the jump is taken.
	onJump []int
	// lost is the first register that the instruction may destroy.
	lost int
}

func span(first, count int) []int {
	registers := make([]int, count)
	for i := range registers {
		registers[i] = first + i
	}
	return registers
}

func effectOf(f *bytecode.Function, pc int) effect {
	in := f.Code[pc]
	info := in.Op().Info()
	a, b, c, d := int(in.A()), int(in.B()), int(in.C()), int(in.D())
	e := effect{lost: int(f.Live[pc])}
	for i, kind := range []bytecode.OperandKind{info.A, info.B, info.C, info.D} {
		if kind == bytecode.Register {
			e.reads = append(e.reads, []int{a, b, c, d}[i])
		}
	}
	switch {
	case strings.HasPrefix(info.Meaning, "R[A], R[A+1] ="):
		e.reads, e.writes = e.reads[1:], span(a, 2)
	case strings.HasPrefix(info.Meaning, "R[A] ="):
		e.reads, e.writes = e.reads[1:], []int{a}
	}
	switch in.Op() {
	case bytecode.Move2:
		e.reads, e.writes = []int{b, d}, []int{a, c}
	case bytecode.Clear:
		e.reads, e.writes = nil, span(a, b)
	case bytecode.GetOuter, bytecode.GetLength, bytecode.ToElemKey, bytecode.Yield:
		e.reads, e.writes = e.reads[1:], []int{a}
	case bytecode.Concat, bytecode.NewRecord, bytecode.NewArray:
		e.reads = span(b, c)
	case bytecode.GetSuper, bytecode.IterTake, bytecode.IterRest:
		e.reads = append(e.reads, b+1)
	case bytecode.SetSuper, bytecode.IterClose, bytecode.IterAbort:
		e.reads = append(e.reads, a+1)
	case bytecode.IterNext:
		e.reads, e.onJump = span(b, 2), []int{a}
	case bytecode.ForInNext:
		e.reads, e.onJump = []int{b}, []int{a}
	case bytecode.NewClass:
		e.reads, e.writes = []int{a, c}, []int{b}
	case bytecode.CollectArgs:
		e.reads, e.writes = nil, []int{a, b}
	case bytecode.Call, bytecode.Construct:
		e.reads, e.writes, e.lost = span(b, c+2), []int{a}, b
	case bytecode.CallFunc:
		e.reads, e.writes, e.lost = append(span(b+2, c), d), []int{a}, b
	case bytecode.New:
		e.reads, e.lost = append(span(b+2, c), b), b
	case bytecode.CallSpread, bytecode.ConstructSpread:
		e.reads, e.writes, e.lost = span(b, 3), []int{a}, b
	case bytecode.InitSlot:
		if isSpill(f.Code, pc) {
			e.reads = []int{b}
		}
	}
	return e
}

// isSpill reports whether pc is in a long run that saves consecutive registers,
// some of which may only be reserved.
func isSpill(code []bytecode.Instr, pc int) bool {
	follows := func(pc int) bool {
		return pc > 0 && pc < len(code) && code[pc].Op() == bytecode.InitSlot && code[pc-1].Op() == bytecode.InitSlot &&
			code[pc].A() == code[pc-1].A()+1 && code[pc].D() == code[pc-1].D()+1
	}
	first, last := pc, pc
	for follows(first) {
		first--
	}
	for follows(last + 1) {
		last++
	}
	return last-first >= 15
}

func verify(p *bytecode.Program) error {
	for i, f := range p.Functions {
		if pc, fault := verifyFunction(p, f); fault != "" {
			return fmt.Errorf("function %d %q at %d, %s: %s", i, f.Name, pc, f.Instruction(pc), fault)
		}
	}
	return nil
}

// verifyFunction follows every path, with the set of registers that are sure to
// hold a value. A register leaves the set at any instruction whose Live omits it.
func verifyFunction(p *bytecode.Program, f *bytecode.Function) (pc int, fault string) {
	handlers := make([]*bytecode.Handler, len(f.Code))
	for i, h := range f.Handlers {
		if i > 0 && h.Start < f.Handlers[i-1].End {
			return int(h.Start), "handler ranges overlap"
		}
		for pc := h.Start; pc < h.End; pc++ {
			handlers[pc] = &f.Handlers[i]
		}
	}
	below := func(n int) *big.Int {
		limit := new(big.Int).Lsh(big.NewInt(1), uint(n))
		return limit.Sub(limit, big.NewInt(1))
	}
	written, work := make([]*big.Int, len(f.Code)), []int{0}
	written[0] = below(2 + int(f.Params))
	reach := func(target int, set *big.Int, extra ...int) {
		set = new(big.Int).Set(set)
		for _, r := range extra {
			if r == 0 || r >= int(f.Registers) {
				fault = fmt.Sprintf("writes r%d", r)
			}
			set.SetBit(set, r, 1)
		}
		switch {
		case target < 0 || target >= len(f.Code) || f.Code[target].Op() == bytecode.Operand:
			fault = "leads out of the code"
		case written[target] == nil || set.And(set, written[target]).Cmp(written[target]) != 0:
			written[target], work = set, append(work, target)
		}
	}
	for len(work) > 0 && fault == "" {
		pc, work = work[len(work)-1], work[:len(work)-1]
		in, e := f.Code[pc], effectOf(f, pc)
		if fault = checkOperands(p, f, pc, handlers[pc] != nil); fault != "" {
			break
		}
		for _, r := range e.reads {
			if written[pc].Bit(r) == 0 || r >= int(f.Live[pc]) {
				return pc, fmt.Sprintf("r%d may hold nothing, with Live %d", r, f.Live[pc])
			}
		}
		kept := new(big.Int).And(written[pc], below(min(e.lost, int(f.Live[pc]))))
		if h := handlers[pc]; h != nil {
			reach(int(h.Target), kept, int(h.Register))
		}
		if in.Op().Info().D == bytecode.Offset {
			reach(pc+1+int(in.D()), kept, append(e.onJump, e.writes...)...)
		}
		switch in.Op() {
		case bytecode.Jump, bytecode.Return, bytecode.ReturnUndefined, bytecode.Throw, bytecode.ThrowError:
		case bytecode.JumpIfStrictEqConst, bytecode.JumpIfNotStrictEqConst:
			reach(pc+2, kept)
		case bytecode.Switch:
			for i := range int(in.BC()) + 1 {
				reach(pc+1+i, kept)
			}
		default:
			reach(pc+1, kept, e.writes...)
		}
	}
	return pc, fault
}

func checkOperands(p *bytecode.Program, f *bytecode.Function, pc int, guarded bool) string {
	in := f.Code[pc]
	var constant bytecode.Constant
	if in.Op().Info().D == bytecode.ConstantIndex {
		constant = f.Constants[in.D()]
	}
	index, isFunction := constant.(bytecode.FunctionIndex)
	switch op := in.Op(); {
	case f.Live[pc] > f.Registers:
		return "Live is past the frame"
	case isFunction && int(index) >= len(p.Functions):
		return "there is no such function"
	case op == bytecode.CollectArgs && pc != 0:
		return "it is not first"
	case op == bytecode.DerivedResult && guarded:
		return "it is inside a handler"
	case (op == bytecode.CallFunc || op == bytecode.New) && int(in.B())+int(in.C())+2 > int(f.Live[pc]):
		return "the callee's frame starts past Live"
	}
	return ""
}
