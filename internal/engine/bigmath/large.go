package bigmath

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/djs-go/djs/internal/engine/meter"
)

const (
	// CallFuel covers one call of math/big, with its allocations.
	CallFuel = 16
	// pieceFuel is the most that a product or a quotient may cost without being split.
	pieceFuel = 1 << 13
	// Temporaries is how many times the size of its largest number an operation holds.
	Temporaries = 12
)

// Size returns the limbs of a number.
func Size(n *big.Int) int64 { return int64(n.BitLen()+63) / 64 }

// ToInt sets n to a magnitude.
func ToInt(n *big.Int, x Limbs) *big.Int {
	words := slices.Grow(n.Bits()[:0], len(x)*64/bits.UintSize)
	for _, limb := range x {
		if words = append(words, big.Word(limb)); bits.UintSize == 32 {
			words = append(words, big.Word(limb>>32))
		}
	}
	return n.SetBits(words)
}

// SetInt writes the magnitude of n, which has as many limbs as z.
func (z Limbs) SetInt(n *big.Int) {
	clear(z)
	for i, word := range n.Bits() {
		z[i*bits.UintSize/64] |= uint64(word) << (i * bits.UintSize % 64)
	}
}

// ProductFuel is about what Mul charges, and no more, for numbers of these sizes.
func ProductFuel(a, b int64) int64 {
	small := min(a, b)
	return max(a, b) * min(small, 2<<(bits.Len64(uint64(small))*3/5)) / 4
}

// An Arithmetic works on numbers of any size. Its meter's first error sticks, and the
// results mean nothing from then on. No operation changes its operands.
type Arithmetic struct {
	Meter meter.Meter
	Err   error
}

func (a *Arithmetic) pay(fuel int64) bool {
	if a.Err == nil {
		a.Err = a.Meter.Charge(CallFuel + fuel)
	}
	return a.Err == nil
}

// split returns the bits of a magnitude from a position up, and those below it.
func split(n *big.Int, position uint) (high, low *big.Int) {
	high, low = new(big.Int).Rsh(n, position), new(big.Int)
	return high, low.Sub(n, low.Lsh(high, position))
}

// join undoes split, in high's storage.
func join(high, low *big.Int, position uint) *big.Int { return high.Add(high.Lsh(high, position), low) }

func magnitude(n *big.Int) *big.Int { return new(big.Int).SetBits(n.Bits()) }

// Mul returns x * y.
func (a *Arithmetic) Mul(x, y *big.Int) *big.Int {
	z := a.mul(magnitude(x), magnitude(y))
	if x.Sign() != y.Sign() {
		z.Neg(z)
	}
	return z
}

// mul is Karatsuba's method, down to pieces that math/big does at once.
func (a *Arithmetic) mul(x, y *big.Int) *big.Int {
	if Size(x) < Size(y) {
		x, y = y, x
	}
	if fuel := Size(x) * Size(y) / 4; fuel <= pieceFuel {
		if !a.pay(Size(x) + fuel) {
			return new(big.Int)
		}
		return new(big.Int).Mul(x, y)
	}
	if !a.pay(4 * Size(x)) {
		return new(big.Int)
	}
	half := uint(Size(x)+1) / 2 * 64
	x1, x0 := split(x, half)
	if uint(y.BitLen()) <= half {
		return join(a.mul(x1, y), a.mul(x0, y), half)
	}
	y1, y0 := split(y, half)
	high, low := a.mul(x1, y1), a.mul(x0, y0)
	middle := a.mul(x1.Add(x1, x0), y1.Add(y1, y0))
	middle.Sub(middle.Sub(middle, high), low)
	return join(join(high, middle, half), low, half)
}

// QuoRem divides with truncation. The divisor is not zero.
func (a *Arithmetic) QuoRem(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = a.quoRem(magnitude(x), magnitude(y))
	if x.Sign() != y.Sign() {
		quotient.Neg(quotient)
	}
	if x.Sign() < 0 {
		remainder.Neg(remainder)
	}
	return quotient, remainder
}

func (a *Arithmetic) quoRem(x, y *big.Int) (quotient, remainder *big.Int) {
	size := max(0, Size(x)-Size(y)) + 1 // of the quotient
	fuel := size * (Size(y) + 8) / 2
	if fuel <= pieceFuel || size <= 2 {
		if !a.pay(Size(x) + fuel) {
			return new(big.Int), new(big.Int)
		}
		return new(big.Int).QuoRem(x, y, new(big.Int))
	}
	if !a.pay(4 * Size(x)) {
		return new(big.Int), new(big.Int)
	}
	if 2*size >= Size(y) {
		// A long quotient is found half at a time.
		half := uint(size / 2 * 64)
		x1, x0 := split(x, half)
		high, rest := a.quoRem(x1, y)
		low, rest := a.quoRem(join(rest, x0, half), y)
		return join(high, low, half), rest
	}
	// The tops of the two give a short quotient, or one more than it.
	dropped := uint(Size(y)-size-1) * 64
	quotient, remainder = a.quoRem(new(big.Int).Rsh(x, dropped), new(big.Int).Rsh(y, dropped))
	if remainder.Sub(x, a.mul(quotient, y)).Sign() < 0 {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

// Pow returns x to a power.
func (a *Arithmetic) Pow(x *big.Int, exponent uint64) *big.Int {
	// Factors of two only shift the result.
	twos := x.TrailingZeroBits()
	odd, z := new(big.Int).Rsh(x, twos), big.NewInt(1)
	for bit := bits.Len64(exponent) - 1; bit >= 0; bit-- {
		if z = a.Mul(z, z); exponent>>bit&1 != 0 {
			z = a.Mul(z, odd)
		}
	}
	if shift := twos * uint(exponent); a.pay(Size(x) + Size(z) + int64(shift/64)) {
		z.Lsh(z, shift)
	}
	return z
}

// fewDigits is how many digits math/big converts at once.
const fewDigits = 512

// scales has radix^(fewDigits << i) at i, as far as it has been needed.
type scales []*big.Int

func (s *scales) at(a *Arithmetic, radix, level int) *big.Int {
	if len(*s) == 0 {
		*s = append(*s, a.Pow(big.NewInt(int64(radix)), fewDigits))
	}
	for last := len(*s) - 1; last < level; last++ {
		*s = append(*s, a.Pow((*s)[last], 2))
	}
	return (*s)[level]
}

// levelBelow returns the largest scale that has fewer than this many digits.
func levelBelow(digits int) int { return bits.Len(uint(digits-1)/fewDigits) - 1 }

func bitsPerDigit(radix int) (count uint, exact bool) {
	return uint(bits.Len(uint(radix)) - 1), radix&(radix-1) == 0
}

// Parse converts valid digits.
func (a *Arithmetic) Parse(digits []byte, radix int) *big.Int {
	return a.parse(digits, radix, new(scales))
}

func (a *Arithmetic) parse(digits []byte, radix int, s *scales) *big.Int {
	const fuelPerDigit = 4
	n := new(big.Int)
	if len(digits) <= fewDigits {
		if a.pay(fuelPerDigit * int64(len(digits))) {
			n.SetString(string(digits), radix)
		}
		return n
	}
	level := levelBelow(len(digits))
	cut := len(digits) - fewDigits<<level
	high, low := a.parse(digits[:cut], radix, s), a.parse(digits[cut:], radix, s)
	if !a.pay(Size(high) + 2*Size(low)) {
		return n
	} else if each, exact := bitsPerDigit(radix); exact {
		return join(high, low, each*fewDigits<<level)
	}
	return n.Add(a.mul(high, s.at(a, radix, level)), low)
}

// MostDigits bounds the length of what Format returns.
func MostDigits(n *big.Int, radix int) int {
	each, _ := bitsPerDigit(radix)
	return n.BitLen()/int(each) + 2
}

// Format returns a number's sign and digits.
func (a *Arithmetic) Format(n *big.Int, radix int) []byte {
	text := make([]byte, MostDigits(n, radix))
	start := a.format(text, magnitude(n), radix, new(scales))
	if n.Sign() < 0 && a.Err == nil {
		start--
		text[start] = '-'
	}
	return text[start:]
}

// format writes n at the end of text, and returns where it starts.
func (a *Arithmetic) format(text []byte, n *big.Int, radix int, s *scales) (start int) {
	most := MostDigits(n, radix)
	if most/2 <= fewDigits {
		if !a.pay(2*int64(most) + Size(n)*Size(n)) {
			return len(text)
		}
		digits := n.Text(radix)
		return len(text) - copy(text[len(text)-len(digits):], digits)
	}
	// The bound is less than twice the digits, so the high part is not zero.
	level := levelBelow(most / 2)
	var high, low *big.Int
	if each, exact := bitsPerDigit(radix); exact && a.pay(3*Size(n)) {
		high, low = split(n, each*fewDigits<<level)
	} else {
		high, low = a.quoRem(n, s.at(a, radix, level))
	}
	cut := len(text) - fewDigits<<level
	zeros := text[cut:a.format(text, low, radix, s)]
	if !a.pay(int64(len(zeros)) / 8) {
		return len(text)
	}
	for i := range zeros {
		zeros[i] = '0'
	}
	return a.format(text[:cut], high, radix, s)
}
