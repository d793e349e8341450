package interp

import (
	"math/big"
	"math/bits"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/bigmath"
)

// fewLimbs is the length of the counters, hashes and residues that most BigInts are within.
// Arithmetic on those takes place in the result's own cell.
const fewLimbs = 32

// bigIntArithmetic evaluates an arithmetic opcode. A unary one is given its operand twice.
func (vm *VM) bigIntArithmetic(op bytecode.Op, a, b Value) (Value, error) {
	room := vm.roomFor(op, vm.Ref(a), vm.Ref(b))
	if room == 0 {
		return vm.largeArithmetic(op, vm.BigInt(a), vm.BigInt(b))
	}
	r, err := vm.alloc(1 + int64(room))
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagBigInt, vm.fewLimbArithmetic(op, r, vm.Ref(a), vm.Ref(b))), nil
}

// operateOnBigInts is bigIntArithmetic for vm.rewritten, if that needs no collection and
// no math/big. It reports whether it has run the instruction.
func (vm *VM) operateOnBigInts() bool {
	ins, base, h := vm.rewritten, uint(vm.frames[vm.top].base), vm.h
	r := (*registers)(vm.stack[base : base+256 : base+256])
	a, b, cell := r[ins.B].Ref(), r[ins.C].Ref(), h.Top
	words := 1 + heap.Ref(vm.roomFor(bytecode.Op(ins.Op), a, b))
	if words == 1 || cell+words > h.Limit {
		return false
	}
	h.Top, vm.fuel = cell+words, vm.fuel-1-int64(words/4)
	r[ins.A] = heap.Box(heap.TagBigInt, vm.fewLimbArithmetic(bytecode.Op(ins.Op), cell, a, b))
	return true
}

// fewLimbArithmetic works in the cell at r, which is the last and has the size that
// roomFor gave. It frees what it does not use.
func (vm *VM) fewLimbArithmetic(op bytecode.Op, r, a, b heap.Ref) heap.Ref {
	h := vm.h
	first, second, limbs := h.Words[a], h.Words[b], h.Uint64sBetween(0, h.Top)
	negative, opposite := first&flagNegative != 0, (first^second)&flagNegative != 0
	z, x, y := limbsAt(limbs, r, uint32(h.Top-r-1)), limbsAt(limbs, a, first.Len()/wordBytes), limbsAt(limbs, b, second.Len()/wordBytes)
	vm.Accrue(2 * fuelPerIteration)
	if op == bytecode.Mod && bigmath.Compare(x, y) < 0 {
		h.Top = r
		return a
	}
	switch op {
	case bytecode.Inc, bytecode.Dec:
		y, opposite = bigmath.Limbs{1}, negative
		fallthrough
	case bytecode.Add, bytecode.Sub:
		if opposite == (op == bytecode.Sub || op == bytecode.Dec) {
			z = z.Add(x, y)
		} else if bigmath.Compare(x, y) < 0 {
			z, negative = z.Sub(y, x), !negative
		} else {
			z = z.Sub(x, y)
		}
	case bytecode.Neg:
		z, negative = z[:copy(z, x)], !negative
	case bytecode.Mul:
		vm.Accrue(int64(uint(len(x)*len(y)) / 3))
		z, negative = z.Mul(x, y), opposite
	case bytecode.Div:
		negative = opposite
		fallthrough
	case bytecode.Mod:
		vm.Accrue(int64(max(0, len(x)-len(y)+1) * (4 + len(y)/2)))
		z = z.Divide(x, y, op == bytecode.Mod)
	case bytecode.And:
		z = z.And(x, y)
	case bytecode.Or:
		z = z.Or(x, y)
	case bytecode.Xor:
		z = z.Xor(x, y)
	case bytecode.Shl:
		z = z.Lsh(x, uint(y.Low()))
	case bytecode.Shr:
		z = z.Rsh(x, uint(y.Low()))
	}
	header := heap.Header(heap.KindBytes, uint32(len(z)*wordBytes))
	if negative && len(z) > 0 {
		header |= flagNegative
	}
	h.Words[r], h.Top = header, r+1+heap.Ref(len(z))
	return r
}

func limbsAt(arena []uint64, cell heap.Ref, count uint32) bigmath.Limbs {
	end := uint(cell) + 1 + uint(count)
	return arena[uint(cell)+1 : end : end]
}

// roomFor returns how many limbs an operation works in, or zero if it needs math/big.
func (vm *VM) roomFor(op bytecode.Op, a, b heap.Ref) int {
	first, second := vm.h.Words[a], vm.h.Words[b]
	x, y := int(first.Len()/wordBytes), int(second.Len()/wordBytes)
	if max(x, y) > fewLimbs || vm.config.NoFastPaths {
		return 0
	}
	switch signed := (first|second)&flagNegative != 0; op {
	case bytecode.Add, bytecode.Sub, bytecode.Inc, bytecode.Dec, bytecode.Neg:
		return max(x, y, 1) + 1
	case bytecode.Mul:
		return x + y + 1
	case bytecode.Div, bytecode.Mod:
		if y > 0 {
			return x + 1
		}
	case bytecode.And, bytecode.Or, bytecode.Xor:
		if !signed {
			return max(x, y, 1)
		}
	case bytecode.Shl, bytecode.Shr:
		if signed || y > 1 {
			break
		} else if y == 0 || op == bytecode.Shr && vm.h.Words[b+1] <= MaxBigIntBits {
			return x + 1
		} else if count := vm.h.Words[b+1]; count <= 64*fewLimbs {
			return x + int(count/64) + 1
		}
	}
	return 0
}

// largeArithmetic may change its operands, which have paid for a pass over them.
func (vm *VM) largeArithmetic(op bytecode.Op, x, y *big.Int) (Value, error) {
	defer vm.releaseScratch(vm.scratch)
	size, fuel := int64(max(x.BitLen(), y.BitLen())), int64(0)
	switch op {
	case bytecode.Shl, bytecode.Shr:
		return vm.shiftBigInt(x, y, (op == bytecode.Shl) == (y.Sign() >= 0))
	case bytecode.Pow:
		return vm.powBigInt(x, y)
	case bytecode.Mul:
		size, fuel = int64(x.BitLen()+y.BitLen()), bigmath.ProductFuel(bigmath.Size(x), bigmath.Size(y))
	case bytecode.Div, bytecode.Mod:
		if y.Sign() == 0 {
			return Value{}, vm.RangeError("Division by zero")
		}
	case bytecode.UShr:
		return Value{}, vm.TypeError("a BigInt has no unsigned shift; use >> instead of >>>")
	}
	if err := vm.admitBigInt(size, fuel); err != nil {
		return Value{}, err
	}
	a := bigmath.Arithmetic{Meter: vm, Err: vm.Charge(bigmath.CallFuel)}
	switch op {
	case bytecode.Inc:
		x.Add(x, y.SetInt64(1))
	case bytecode.Dec:
		x.Sub(x, y.SetInt64(1))
	case bytecode.Neg:
		x.Neg(x)
	case bytecode.BitNot:
		x.Not(x)
	case bytecode.Add:
		x.Add(x, y)
	case bytecode.Sub:
		x.Sub(x, y)
	case bytecode.And:
		x.And(x, y)
	case bytecode.Or:
		x.Or(x, y)
	case bytecode.Xor:
		x.Xor(x, y)
	case bytecode.Mul:
		x = a.Mul(x, y)
	case bytecode.Div:
		x, _ = a.QuoRem(x, y)
	case bytecode.Mod:
		_, x = a.QuoRem(x, y)
	}
	if a.Err != nil {
		return Value{}, a.Err
	}
	return vm.NewBigInt(x)
}

func (vm *VM) shiftBigInt(x, by *big.Int, left bool) (Value, error) {
	count := int64(2 * MaxBigIntBits)
	if by.BitLen() <= bits.Len(MaxBigIntBits) {
		count = by.Abs(by).Int64()
	}
	if !left || x.Sign() == 0 {
		return vm.NewBigInt(x.Rsh(x, uint(count)))
	}
	if err := vm.admitBigInt(int64(x.BitLen())+count, count/64); err != nil {
		return Value{}, err
	}
	return vm.NewBigInt(x.Lsh(x, uint(count)))
}

func (vm *VM) powBigInt(x, y *big.Int) (Value, error) {
	switch {
	case y.Sign() < 0:
		return Value{}, vm.RangeError("the exponent of a BigInt must not be negative")
	case x.BitLen() <= 1 && y.Sign() > 0:
		// Powers of 0, 1 and -1 depend only on whether the exponent is odd.
		y.SetInt64(2 - int64(y.Bit(0)))
	case y.BitLen() > bits.Len(MaxBigIntBits):
		return Value{}, vm.BigIntTooBig()
	}
	// The result has at least size bits, and less than twice as many.
	size := int64(max(x.BitLen()-1, 0)) * y.Int64()
	oddHalf := (size - int64(x.TrailingZeroBits())*y.Int64()) / 128
	if err := vm.admitBigInt(size, bigmath.ProductFuel(oddHalf, oddHalf)); err != nil {
		return Value{}, err
	}
	a := bigmath.Arithmetic{Meter: vm}
	power := a.Pow(x, y.Uint64())
	if a.Err != nil {
		return Value{}, a.Err
	}
	return vm.NewBigInt(power)
}
