package interp

import (
	"math"
	"math/big"
	"strconv"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/bigmath"
	"github.com/djs-go/djs/internal/engine/numtext"
)

// A BigInt is a KindBytes with the bigmath.Limbs of its magnitude.

// MaxBigIntBits is the size of the largest BigInt.
const MaxBigIntBits = 1 << 20

const flagNegative = heap.FlagUser

// BigIntTooBig throws the RangeError for a result past MaxBigIntBits.
func (vm *VM) BigIntTooBig() error { return vm.RangeError("Maximum BigInt size exceeded") }

// NewBigInt makes a BigInt.
func (vm *VM) NewBigInt(n *big.Int) (Value, error) {
	if n.BitLen() > MaxBigIntBits {
		return Value{}, vm.BigIntTooBig()
	}
	vm.Accrue(bigmath.CallFuel + bigmath.Size(n))
	r, err := vm.allocBigInt(int(bigmath.Size(n)), n.Sign() < 0)
	if err != nil {
		return Value{}, err
	}
	vm.limbs(r).SetInt(n)
	return vm.handle(heap.TagBigInt, r), nil
}

// NewSmallBigInt makes a BigInt of 64 bits, which are in two's complement if signed.
func (vm *VM) NewSmallBigInt(bits uint64, signed bool) (Value, error) {
	vm.Accrue(fuelPerIteration)
	negative := signed && int64(bits) < 0
	r, err := vm.allocBigInt(int(min(bits, 1)), negative)
	if err != nil {
		return Value{}, err
	}
	if negative {
		bits = -bits
	}
	copy(vm.limbs(r), []uint64{bits})
	return vm.handle(heap.TagBigInt, r), nil
}

func (vm *VM) allocBigInt(size int, negative bool) (heap.Ref, error) {
	r, err := vm.alloc(1 + int64(size))
	if err != nil {
		return 0, err
	}
	if vm.h.Words[r] = heap.Header(heap.KindBytes, uint32(size*wordBytes)); negative && size > 0 {
		vm.h.Words[r] |= flagNegative
	}
	return r, nil
}

func (vm *VM) limbs(r heap.Ref) bigmath.Limbs { return vm.h.Uint64s(r) }

func (vm *VM) isNegative(r heap.Ref) bool { return vm.h.Words[r]&flagNegative != 0 }

// BigInt returns a copy of a BigInt's value.
func (vm *VM) BigInt(v Value) *big.Int {
	r := vm.Ref(v)
	vm.Accrue(bigmath.CallFuel + int64(len(vm.limbs(r))))
	n := bigmath.ToInt(new(big.Int), vm.limbs(r))
	if vm.isNegative(r) {
		n.Neg(n)
	}
	return n
}

// SmallBigInt returns a BigInt's value if a Number holds it exactly.
func (vm *VM) SmallBigInt(v Value) (n int64, ok bool) {
	limbs := vm.limbs(vm.Ref(v))
	return int64(vm.BigIntBits(v)), len(limbs) <= 1 && limbs.Low() <= MaxSafeInteger
}

// BigIntBits returns a BigInt modulo 2^64.
func (vm *VM) BigIntBits(v Value) uint64 {
	low := vm.limbs(vm.Ref(v)).Low()
	if vm.isNegative(vm.Ref(v)) {
		return -low
	}
	return low
}

// admitBigInt checks that the budget covers this much fuel, and that the cap has room for
// the temporaries of an operation on numbers of this many bits.
func (vm *VM) admitBigInt(bits, fuel int64) error {
	const slack = 64
	if bits > MaxBigIntBits+slack {
		return vm.BigIntTooBig()
	}
	if err := vm.Afford(fuel); err != nil || bits < smallCell*wordBytes {
		return err
	}
	return vm.Lease(bigmath.Temporaries * bits / 8)
}

// ToBigInt converts a value to a BigInt.
func (vm *VM) ToBigInt(v Value) (Value, error) {
	v, err := vm.ToPrimitive(v, HintNumber)
	switch {
	case err != nil || v.IsBigInt():
		return v, err
	case v.IsBool():
		return vm.NewSmallBigInt(uint64(v.bits-heap.False), false)
	case !v.IsString():
		return Value{}, vm.TypeError(vm.Describe(v) + " cannot be converted to a BigInt")
	}
	n, err := vm.parseBigInt(v)
	if err != nil {
		return Value{}, err
	}
	if n == nil {
		return Value{}, vm.SyntaxError(vm.Describe(v) + " cannot be converted to a BigInt")
	}
	return vm.NewBigInt(n)
}

// parseBigInt is StringToBigInt. It returns nil for text that is no integer.
func (vm *VM) parseBigInt(s Value) (*big.Int, error) {
	defer vm.releaseScratch(vm.scratch)
	text, err := vm.Text(s)
	if err == nil {
		err = vm.Charge(2 * int64(min(text.Len(), numtext.Stride)))
	}
	if err != nil {
		return nil, err
	}
	// skip moves from one index towards another while the units pass a test.
	skip := func(at, end, step int, test func(uint16) bool) int {
		for read := 1; at != end && test(text.At(at)) && (read%numtext.Stride != 0 || vm.Charge(2*numtext.Stride) == nil); read++ {
			at += step
		}
		return at
	}
	isSpace := func(c uint16) bool { return numtext.IsSpace(rune(c)) }
	from := skip(0, text.Len(), 1, isSpace)
	to := skip(text.Len()-1, from-1, -1, isSpace) + 1
	if from == to {
		return new(big.Int), nil
	}
	radix, milliBitsPerDigit, negative := 10, int64(3321), text.At(from) == '-'
	if negative || text.At(from) == '+' {
		from++
	} else if to-from > 1 && text.At(from) == '0' {
		switch text.At(from+1) | 0x20 {
		case 'b':
			radix, milliBitsPerDigit, from = 2, 1000, from+2
		case 'o':
			radix, milliBitsPerDigit, from = 8, 3000, from+2
		case 'x':
			radix, milliBitsPerDigit, from = 16, 4000, from+2
		}
	}
	if from < to {
		from = skip(from, to-1, 1, func(c uint16) bool { return c == '0' })
	}
	if skip(from, to, 1, func(c uint16) bool { return int(c-'0') < min(radix, 10) || radix == 16 && c|0x20-'a' < 6 }) < to {
		return nil, vm.Charge(0)
	}
	size := int64(to-from) * milliBitsPerDigit / 1000
	if err := vm.admitBigInt(size, int64(to-from)); err != nil || from == to {
		return nil, err
	}
	if err := vm.Lease(int64(to - from)); err != nil {
		return nil, err
	}
	digits := make([]byte, to-from)
	a := bigmath.Arithmetic{Meter: vm, Err: vm.CopyText(Latin1Text(digits), vm.View(s).Slice(from, to))}
	n := a.Parse(digits, radix)
	if a.Err != nil {
		return nil, a.Err
	} else if negative {
		n.Neg(n)
	}
	return n, nil
}

// BigIntString returns a BigInt's digits.
func (vm *VM) BigIntString(v Value, radix int) (Value, error) {
	defer vm.releaseScratch(vm.scratch)
	if limbs := vm.limbs(vm.Ref(v)); len(limbs) == 1 {
		vm.Accrue(bigmath.CallFuel)
		var room [65]byte
		digits := room[:0]
		if vm.isNegative(vm.Ref(v)) {
			digits = append(digits, '-')
		}
		return vm.NewLatin1(strconv.AppendUint(digits, limbs[0], radix))
	} else if len(limbs) == 0 {
		return Char('0'), nil
	}
	n := vm.BigInt(v)
	most := int64(bigmath.MostDigits(n, radix))
	if err := vm.admitBigInt(int64(n.BitLen()), most); err != nil {
		return Value{}, err
	}
	if err := vm.Lease(most); err != nil {
		return Value{}, err
	}
	a := bigmath.Arithmetic{Meter: vm}
	digits := a.Format(n, radix)
	if a.Err != nil {
		return Value{}, a.Err
	}
	return vm.NewLatin1(digits)
}

func (vm *VM) compareBigInts(a, b Value) (int, error) {
	x, y, sign := vm.Ref(a), vm.Ref(b), 1
	if x == y {
		return 0, nil
	} else if vm.isNegative(x) {
		sign = -1
	}
	if vm.isNegative(x) != vm.isNegative(y) {
		return sign, nil
	}
	first, second := vm.limbs(x), vm.limbs(y)
	vm.Accrue(fuelPerIteration + int64(min(len(first), len(second)))/4)
	return sign * bigmath.Compare(first, second), nil
}

// compareWithBigInt orders a BigInt and any primitive.
func (vm *VM) compareWithBigInt(a, b Value) (int, error) {
	switch {
	case b.IsBigInt():
		return vm.compareBigInts(a, b)
	case b.IsString():
		n, err := vm.parseBigInt(b)
		if n == nil {
			return unordered, err
		}
		return vm.BigInt(a).Cmp(n), nil
	}
	f, err := vm.ToNumber(b)
	if err != nil || math.IsNaN(f) {
		return unordered, err
	}
	vm.Accrue(2 * bigmath.CallFuel)
	return new(big.Float).SetInt(vm.BigInt(a)).Cmp(big.NewFloat(f)), nil
}
