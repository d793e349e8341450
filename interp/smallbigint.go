package interp

import (
	"encoding/binary"
	"math/bits"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// Most BigInts are counters, ids, hashes and residues, which are not negative and fit
// two words. Arithmetic on those does without math/big.

type uint128 struct{ high, low uint64 }

func (vm *VM) smallBigInt(v Value) (n uint128, ok bool) {
	magnitude := vm.Bytes(v)
	if len(magnitude) > 2*wordBytes || vm.h.Words[vm.Ref(v)]&flagNegative != 0 {
		return n, false
	}
	for _, b := range magnitude {
		n = uint128{n.high<<8 | n.low>>56, n.low<<8 | uint64(b)}
	}
	return n, true
}

func (vm *VM) newSmallBigInt(n uint128) (Value, error) {
	size := (bits.Len64(n.low) + 7) / 8
	if n.high != 0 {
		size = wordBytes + (bits.Len64(n.high)+7)/8
	}
	vm.Accrue(fuelPerBigInt)
	cell, err := vm.NewBytes(int64(size))
	if err != nil {
		return Value{}, err
	}
	var magnitude [2 * wordBytes]byte
	binary.BigEndian.PutUint64(magnitude[:], n.high)
	binary.BigEndian.PutUint64(magnitude[wordBytes:], n.low)
	copy(vm.Bytes(cell), magnitude[len(magnitude)-size:])
	return vm.handle(heap.TagBigInt, vm.Ref(cell)), nil
}

// apply evaluates an opcode, unless that or its result is beyond a uint128.
func (x uint128) apply(op bytecode.Op, y uint128) (z uint128, ok bool) {
	var carry uint64
	if op == bytecode.Inc || op == bytecode.Dec {
		y = uint128{0, 1}
	}
	switch op {
	case bytecode.Add, bytecode.Inc:
		z.low, carry = bits.Add64(x.low, y.low, 0)
		z.high, carry = bits.Add64(x.high, y.high, carry)
		return z, carry == 0
	case bytecode.Sub, bytecode.Dec:
		z.low, carry = bits.Sub64(x.low, y.low, 0)
		z.high, carry = bits.Sub64(x.high, y.high, carry)
		return z, carry == 0
	case bytecode.Mul:
		z.high, z.low = bits.Mul64(x.low, y.low)
		return z, x.high|y.high == 0
	case bytecode.Div, bytecode.Mod:
		if y.high != 0 || y.low == 0 {
			return z, false
		}
		z.high = x.high / y.low
		if z.low, carry = bits.Div64(x.high%y.low, x.low, y.low); op == bytecode.Mod {
			return uint128{0, carry}, true
		}
		return z, true
	case bytecode.And:
		return uint128{x.high & y.high, x.low & y.low}, true
	case bytecode.Or:
		return uint128{x.high | y.high, x.low | y.low}, true
	case bytecode.Xor:
		return uint128{x.high ^ y.high, x.low ^ y.low}, true
	case bytecode.Shl:
		return uint128{x.low >> (64 - y.low), x.low << y.low}, x.high|y.high == 0 && y.low <= 64
	case bytecode.Shr:
		return uint128{x.high >> y.low, x.high<<(64-y.low) | x.low>>y.low}, y.high == 0 && y.low <= 64
	}
	return z, false
}
