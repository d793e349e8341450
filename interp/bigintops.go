package interp

import (
	"math/big"
	"math/bits"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/bigmath"
)

// bigIntArithmetic evaluates an arithmetic opcode. A unary one is given its operand twice.
func (vm *VM) bigIntArithmetic(op bytecode.Op, a, b Value) (Value, error) {
	var room [2*bigmath.FewLimbs + 1]uint64
	z, negative, ok := vm.fewLimbArithmetic(op, room[:], vm.Ref(a), vm.Ref(b))
	if !ok {
		return vm.largeArithmetic(op, vm.BigInt(a), vm.BigInt(b))
	}
	r, err := vm.allocBigInt(len(z), negative)
	if err != nil {
		return Value{}, err
	}
	for i, limb := range z {
		vm.h.Words[r+1+heap.Ref(i)] = heap.Value(limb)
	}
	return vm.handle(heap.TagBigInt, r), nil
}

// fewLimbArithmetic works on the counters, hashes and residues that most BigInts are.
func (vm *VM) fewLimbArithmetic(op bytecode.Op, z bigmath.Limbs, a, b heap.Ref) (_ bigmath.Limbs, negative, ok bool) {
	x, y := vm.limbs(a), vm.limbs(b)
	if max(len(x), len(y)) > 2*bigmath.FewLimbs || vm.config.NoFastPaths {
		return nil, false, false
	}
	negative, opposite := vm.isNegative(a), vm.isNegative(a) != vm.isNegative(b)
	vm.Accrue(2*fuelPerIteration + int64(len(x)+len(y))/2)
	if op == bytecode.Inc || op == bytecode.Dec {
		y, opposite = bigmath.Limbs{1}, negative
	}
	switch op {
	case bytecode.Neg:
		return z[:copy(z, x)], !negative, true
	case bytecode.Add, bytecode.Sub, bytecode.Inc, bytecode.Dec:
		if opposite == (op == bytecode.Sub || op == bytecode.Dec) {
			return z.Add(x, y), negative, true
		} else if bigmath.Compare(x, y) < 0 {
			return z.Sub(y, x), !negative, true
		}
		return z.Sub(x, y), negative, true
	case bytecode.Mul:
		if len(x)+len(y) <= len(z) {
			vm.Accrue(int64(len(x)*len(y)) / 2)
			return z.Mul(x, y), opposite, true
		}
	case bytecode.Div, bytecode.Mod:
		if len(y) > 0 && len(y) <= bigmath.FewLimbs {
			vm.Accrue(int64(max(0, len(x)-len(y)+1) * (4 + len(y)/2)))
			return z.Divide(x, y, op == bytecode.Mod), op == bytecode.Mod && negative || op == bytecode.Div && opposite, true
		}
	}
	if negative || opposite {
		return nil, false, false
	}
	switch count := uint64(0); op {
	case bytecode.And:
		return z.And(x, y), false, true
	case bytecode.Or:
		return z.Or(x, y), false, true
	case bytecode.Xor:
		return z.Xor(x, y), false, true
	case bytecode.Shl, bytecode.Shr:
		if len(y) > 0 {
			count = y[0]
		}
		if len(y) > 1 || count > MaxBigIntBits {
			break
		} else if op == bytecode.Shr {
			return z.Rsh(x, uint(count)), false, true
		} else if len(x)+int(count/64) < len(z) {
			return z.Lsh(x, uint(count)), false, true
		}
	}
	return nil, false, false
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
