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

// fewLimbRoom is the most words that such a cell needs meanwhile.
const fewLimbRoom = 1 + 2*fewLimbs + 1

// maxLimbSteps bounds the work on longer ones that takes place there too, as on a factorial.
const maxLimbSteps = 2048

// bigIntArithmetic evaluates an arithmetic opcode. A unary one is given its operand twice.
func (vm *VM) bigIntArithmetic(op bytecode.Op, a, b Value) (Value, error) {
	x, y := vm.h.Words[vm.Ref(a)].Len()/wordBytes, vm.h.Words[vm.Ref(b)].Len()/wordBytes
	room := heap.Ref(fewLimbRoom)
	if max(x, y) > fewLimbs && takesFewSteps(op, int64(x), int64(y)) {
		room += heap.Ref(x + y)
	}
	r, err := vm.h.Alloc(int64(room))
	if err != nil {
		return Value{}, vm.memoryError(err)
	}
	vm.h.Top = r
	if r = vm.limbArithmetic(op, vm.Ref(a), vm.Ref(b), room); r == 0 {
		return vm.largeArithmetic(op, vm.BigInt(a), vm.BigInt(b))
	}
	return vm.handle(heap.TagBigInt, r), nil
}

func takesFewSteps(op bytecode.Op, x, y int64) bool {
	switch op {
	case bytecode.Add, bytecode.Sub:
		return max(x, y) <= maxLimbSteps
	case bytecode.Mul, bytecode.Div, bytecode.Mod:
		return max(x, y)*max(1, min(x, y)) <= maxLimbSteps
	}
	return false
}

// operateOnBigInts is bigIntArithmetic for vm.rewritten, if that needs no collection and
// no math/big. It reports whether it has run the instruction.
func (vm *VM) operateOnBigInts(base uint32) bool {
	if vm.h.Top+fewLimbRoom > vm.h.Limit {
		return false
	}
	r := (*registers)(vm.stack[base : uint(base)+256 : uint(base)+256])
	result := vm.limbArithmetic(bytecode.Op(vm.rewritten.Op), r[vm.rewritten.B].Ref(), r[vm.rewritten.C].Ref(), fewLimbRoom)
	if result != 0 {
		r[vm.rewritten.A] = heap.Box(heap.TagBigInt, result)
	}
	return result != 0
}

// limbArithmetic works at the top of the arena, which has room: fewLimbRoom, or more if the
// operation takes few steps. It returns zero, and has done nothing, if that needs math/big.
func (vm *VM) limbArithmetic(op bytecode.Op, a, b, room heap.Ref) heap.Ref {
	arena := vm.h.Uint64sBetween(0, vm.h.Top+room)
	first, second := heap.Value(arena[a]), heap.Value(arena[b])
	if max(first.Len(), second.Len()) > fewLimbs*wordBytes && room == fewLimbRoom || vm.config.NoFastPaths {
		return 0
	}
	x, y, z := limbsAt(arena, a, first.Len()/wordBytes), limbsAt(arena, b, second.Len()/wordBytes), limbsAt(arena, vm.h.Top, uint32(room-1))
	sign, opposite := first&flagNegative, (first^second)&flagNegative
	switch op {
	case bytecode.Inc, bytecode.Dec:
		y, opposite = bigmath.Limbs{1}, sign
		fallthrough
	case bytecode.Add, bytecode.Sub:
		if (opposite != 0) == (op == bytecode.Sub || op == bytecode.Dec) {
			z = z.Add(x, y)
		} else if bigmath.Compare(x, y) < 0 {
			z, sign = z.Sub(y, x), sign^flagNegative
		} else {
			z = z.Sub(x, y)
		}
	case bytecode.Neg:
		z, sign = z[:copy(z, x)], sign^flagNegative
	case bytecode.Mul:
		vm.Accrue(int64(uint(len(x)*len(y)) / 3))
		z, sign = z.Mul(x, y), opposite
	case bytecode.Mod:
		if bigmath.Compare(x, y) < 0 {
			vm.Accrue(2*fuelPerIteration + 2)
			return a
		}
		opposite = sign
		fallthrough
	case bytecode.Div:
		if len(y) == 0 {
			return 0
		}
		vm.Accrue(int64(max(0, len(x)-len(y)+1) * (4 + len(y)/2)))
		z, sign = z.Divide(x, y, op == bytecode.Mod), opposite
	default:
		var ok bool
		if z, ok = bitwise(op, z, x, y); !ok || sign|opposite != 0 {
			return 0
		}
	}
	if len(z) == 0 {
		sign = 0
	}
	h := vm.h
	r := h.Top
	h.Words[r], h.Top = heap.Header(heap.KindBytes, uint32(len(z)*wordBytes))|sign, r+1+heap.Ref(len(z))
	vm.Accrue(2*fuelPerIteration + 1 + int64(uint(len(z)+2)/4))
	return r
}

func limbsAt(arena []uint64, cell heap.Ref, count uint32) bigmath.Limbs {
	end := uint(cell) + 1 + uint(count)
	return arena[uint(cell)+1 : end : end]
}

// bitwise evaluates such an opcode on magnitudes, if z has room.
func bitwise(op bytecode.Op, z, x, y bigmath.Limbs) (bigmath.Limbs, bool) {
	switch {
	case op == bytecode.And:
		return z.And(x, y), true
	case op == bytecode.Or:
		return z.Or(x, y), true
	case op == bytecode.Xor:
		return z.Xor(x, y), true
	case op == bytecode.Shl && len(y) <= 1 && y.Low() <= 64*fewLimbs:
		return z.Lsh(x, uint(y.Low())), true
	case op == bytecode.Shr && len(y) <= 1 && y.Low() <= MaxBigIntBits:
		return z.Rsh(x, uint(y.Low())), true
	}
	return nil, false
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
