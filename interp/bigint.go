package interp

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/numtext"
)

// A BigInt is a KindBytes with its magnitude, big-endian and with no leading zero.
// Operations copy it to math/big, and are paid for first, at their worst case.

// MaxBigIntBits is the size of the largest BigInt.
const MaxBigIntBits = 1 << 20

const (
	flagNegative = heap.FlagUser
	// fuelPerBigInt covers math/big's own allocations.
	fuelPerBigInt = 16
)

func limbs(bitLen int) int64 { return int64(bitLen+63) / 64 }

// productFuel bounds a multiplication or a division, by Karatsuba's method.
func productFuel(a, b int64) int64 {
	small := min(a, b)
	return max(a, b) * min(small, 4<<(bits.Len64(uint64(small))*3/5))
}

// BigIntTooBig throws the RangeError for a result past MaxBigIntBits.
func (vm *VM) BigIntTooBig() error { return vm.RangeError("Maximum BigInt size exceeded") }

// NewBigInt makes a BigInt.
func (vm *VM) NewBigInt(n *big.Int) (Value, error) {
	if n.BitLen() > MaxBigIntBits {
		return Value{}, vm.BigIntTooBig()
	}
	vm.Accrue(fuelPerBigInt + 2*limbs(n.BitLen()))
	cell, err := vm.NewBytes(int64(n.BitLen()+7) / 8)
	if err != nil {
		return Value{}, err
	}
	putMagnitude(vm.Bytes(cell), n.Bits())
	if n.Sign() < 0 {
		vm.h.Words[vm.Ref(cell)] |= flagNegative
	}
	return vm.handle(heap.TagBigInt, vm.Ref(cell)), nil
}

// putMagnitude is FillBytes, a word at a time.
func putMagnitude(to []byte, words []big.Word) {
	for _, word := range words {
		if bits.UintSize == 64 && len(to) >= wordBytes {
			binary.BigEndian.PutUint64(to[len(to)-wordBytes:], uint64(word))
			to = to[:len(to)-wordBytes]
			continue
		}
		for range min(len(to), bits.UintSize/8) {
			to[len(to)-1] = byte(word)
			to, word = to[:len(to)-1], word>>8
		}
	}
}

// A bigRegister holds a number of a few words with no Go allocation.
type bigRegister struct {
	n     big.Int
	words [16]big.Word
}

// reset returns the register's number as zero, and lets go of any larger storage.
func (r *bigRegister) reset() *big.Int { return r.n.SetBits(r.words[:0]) }

// BigInt returns a copy of a BigInt's value.
func (vm *VM) BigInt(v Value) *big.Int { return vm.loadBigInt(new(big.Int), v) }

func (vm *VM) loadBigInt(n *big.Int, v Value) *big.Int {
	magnitude := vm.Bytes(v)
	vm.Accrue(fuelPerBigInt + int64(len(magnitude))/wordBytes)
	n.SetBytes(magnitude)
	if vm.h.Words[vm.Ref(v)]&flagNegative != 0 {
		n.Neg(n)
	}
	return n
}

// BigIntBits returns a BigInt modulo 2^64.
func (vm *VM) BigIntBits(v Value) (n uint64) {
	magnitude := vm.Bytes(v)
	for _, b := range magnitude[max(0, len(magnitude)-wordBytes):] {
		n = n<<8 | uint64(b)
	}
	if vm.h.Words[vm.Ref(v)]&flagNegative != 0 {
		return -n
	}
	return n
}

// prepayBigInt pays for an operation whose result has at most this many bits, and
// checks that the cap has room for math/big's temporaries.
func (vm *VM) prepayBigInt(resultBits, fuel int64) error {
	const slack, temporaries = 64, 4
	if resultBits > MaxBigIntBits+slack {
		return vm.BigIntTooBig()
	}
	if err := vm.Charge(fuelPerBigInt + fuel); err != nil || resultBits < smallCell*wordBytes {
		return err
	}
	err := vm.Lease(temporaries * resultBits / 8)
	if err == nil {
		vm.Release(temporaries * resultBits / 8)
	}
	return err
}

// ToBigInt converts a value to a BigInt.
func (vm *VM) ToBigInt(v Value) (Value, error) {
	v, err := vm.ToPrimitive(v, HintNumber)
	switch {
	case err != nil || v.IsBigInt():
		return v, err
	case v.IsTrue():
		return vm.NewBigInt(big.NewInt(1))
	case v.IsBool():
		return vm.NewBigInt(new(big.Int))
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
	if err := vm.prepayBigInt(size, 0); err != nil || from == to {
		return nil, err
	}
	n, err := vm.readDigits(vm.View(s).Slice(from, to), radix)
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

// readDigits converts valid digits by halves, since math/big takes quadratic time
// over them and cannot pause.
func (vm *VM) readDigits(digits Text, radix int) (*big.Int, error) {
	const fewDigits, fuelPerDigit = 512, 4
	if digits.Len() <= fewDigits {
		if err := vm.Charge(fuelPerDigit * int64(digits.Len())); err != nil {
			return nil, err
		}
		n, _ := new(big.Int).SetString(string(appendText(nil, digits)), radix)
		return n, nil
	}
	half := digits.Len() / 2
	high, err := vm.readDigits(digits.Slice(0, digits.Len()-half), radix)
	if err != nil {
		return nil, err
	}
	low, err := vm.readDigits(digits.Slice(digits.Len()-half, digits.Len()), radix)
	if err != nil {
		return nil, err
	}
	size := limbs(half * bits.Len(uint(radix-1)))
	if err := vm.Charge(2 * productFuel(size, size)); err != nil {
		return nil, err
	}
	scale := new(big.Int).Exp(big.NewInt(int64(radix)), big.NewInt(int64(half)), nil)
	return high.Add(high.Mul(high, scale), low), nil
}

// BigIntString returns a BigInt's digits.
func (vm *VM) BigIntString(v Value, radix int) (Value, error) {
	n := vm.BigInt(v)
	if n.IsInt64() {
		var digits [65]byte
		return vm.NewLatin1(strconv.AppendInt(digits[:0], n.Int64(), radix))
	}
	size := limbs(n.BitLen())
	digits := int64(n.BitLen()/(bits.Len(uint(radix))-1)) + 2
	if err := vm.prepayBigInt(int64(n.BitLen()), 2*digits+4*productFuel(size, size)); err != nil {
		return Value{}, err
	}
	if err := vm.Lease(2 * digits); err != nil {
		return Value{}, err
	}
	defer vm.Release(2 * digits)
	return vm.NewLatin1(n.Append(nil, radix))
}

func (vm *VM) compareBigInts(a, b Value) (int, error) {
	x, y := vm.Bytes(a), vm.Bytes(b)
	sign := 1
	if vm.h.Words[vm.Ref(a)]&flagNegative != 0 {
		sign = -1
	}
	if (vm.h.Words[vm.Ref(a)]^vm.h.Words[vm.Ref(b)])&flagNegative != 0 || len(x) > len(y) {
		return sign, nil
	}
	if len(x) < len(y) {
		return -sign, nil
	}
	order, err := vm.CompareText(Latin1Text(x), Latin1Text(y))
	return sign * order, err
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
	vm.Accrue(2 * fuelPerBigInt)
	return new(big.Float).SetInt(vm.BigInt(a)).Cmp(big.NewFloat(f)), nil
}

// bigIntArithmetic evaluates an arithmetic opcode. A unary one ignores b.
func (vm *VM) bigIntArithmetic(op bytecode.Op, a, b Value) (Value, error) {
	if x, ok := vm.smallBigInt(a); ok && !vm.config.NoFastPaths {
		if y, ok := vm.smallBigInt(b); ok {
			if z, ok := x.apply(op, y); ok {
				return vm.newSmallBigInt(z)
			}
		}
	}
	if vm.bigRegisters == nil {
		vm.bigRegisters = new([4]bigRegister)
	}
	registers := vm.bigRegisters
	defer func() {
		for i := range registers {
			registers[i].reset()
		}
	}()
	x, y := vm.loadBigInt(registers[0].reset(), a), vm.loadBigInt(registers[1].reset(), b)
	if op == bytecode.Shr || op == bytecode.Shl {
		return vm.shiftBigInt(x, y, (op == bytecode.Shl) == (y.Sign() >= 0))
	}
	size, fuel := int64(max(x.BitLen(), y.BitLen())), limbs(x.BitLen())+limbs(y.BitLen())
	var apply func(z, x, y *big.Int) *big.Int
	switch op {
	case bytecode.Inc, bytecode.Dec:
		y.SetInt64(1)
		if apply = (*big.Int).Add; op == bytecode.Dec {
			y.Neg(y)
		}
	case bytecode.Neg:
		return vm.NewBigInt(x.Neg(x))
	case bytecode.BitNot:
		return vm.NewBigInt(x.Not(x))
	case bytecode.Add:
		apply = (*big.Int).Add
	case bytecode.Sub:
		apply = (*big.Int).Sub
	case bytecode.And:
		apply = (*big.Int).And
	case bytecode.Or:
		apply = (*big.Int).Or
	case bytecode.Xor:
		apply = (*big.Int).Xor
	case bytecode.Mul:
		apply, size = (*big.Int).Mul, int64(x.BitLen()+y.BitLen())
		fuel += productFuel(limbs(x.BitLen()), limbs(y.BitLen()))
	case bytecode.Div, bytecode.Mod:
		if y.Sign() == 0 {
			return Value{}, vm.RangeError("Division by zero")
		}
		if err := vm.prepayBigInt(size, fuel+2*productFuel(limbs(x.BitLen()), limbs(y.BitLen()))); err != nil {
			return Value{}, err
		}
		quotient, remainder := registers[2].reset().QuoRem(x, y, registers[3].reset())
		if op == bytecode.Mod {
			return vm.NewBigInt(remainder)
		}
		return vm.NewBigInt(quotient)
	case bytecode.Pow:
		return vm.powBigInt(x, y)
	default:
		return Value{}, vm.TypeError("a BigInt has no unsigned shift; use >> instead of >>>")
	}
	if err := vm.prepayBigInt(size, fuel); err != nil {
		return Value{}, err
	}
	return vm.NewBigInt(apply(registers[2].reset(), x, y))
}

func (vm *VM) shiftBigInt(x, by *big.Int, left bool) (Value, error) {
	count := int64(2 * MaxBigIntBits)
	if by.BitLen() <= bits.Len(MaxBigIntBits) {
		count = by.Abs(by).Int64()
	}
	if !left || x.Sign() == 0 {
		return vm.NewBigInt(x.Rsh(x, uint(count)))
	}
	if err := vm.prepayBigInt(int64(x.BitLen())+count, count/64); err != nil {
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
	if err := vm.prepayBigInt(size, fuelPerBigInt*int64(y.BitLen())+productFuel(size/32+1, size/32+1)); err != nil {
		return Value{}, err
	}
	return vm.NewBigInt(x.Exp(x, y, nil))
}
