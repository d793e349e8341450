// Package bigmath is the arithmetic behind BigInt. It is part of the engine's insides.
//
// Numbers of a few words are [Limbs], whose operations allocate nothing. Larger ones go to
// math/big in pieces, each paid for first, so that a run can pause between two of them.
//
// Invariant: prices come from lengths in bits, so every platform gives the same.
package bigmath

import "math/bits"

// Limbs is a magnitude in base 2^64, lowest limb first, with no zero at the top.
// An operation writes its result to the start of z, which must have room for it and
// overlap no operand.
type Limbs []uint64

func (z Limbs) trimmed() Limbs {
	for len(z) > 0 && z[len(z)-1] == 0 {
		z = z[:len(z)-1]
	}
	return z
}

// Low returns the magnitude modulo 2^64.
func (z Limbs) Low() uint64 {
	if len(z) == 0 {
		return 0
	}
	return z[0]
}

// Compare returns -1, 0 or 1.
func Compare(x, y Limbs) int {
	if len(x) > len(y) {
		return 1
	} else if len(x) < len(y) {
		return -1
	}
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] > y[i] {
			return 1
		} else if x[i] < y[i] {
			return -1
		}
	}
	return 0
}

// Add returns x + y.
func (z Limbs) Add(x, y Limbs) Limbs {
	if len(x) < len(y) {
		x, y = y, x
	}
	if z = z[:len(x)+1]; len(x) == len(quad{}) && len(y) == len(x) {
		z[4] = (*quad)(z).add((*quad)(x), (*quad)(y))
		return z[:4+z[4]]
	}
	var carry uint64
	for i, limb := range y {
		z[i], carry = bits.Add64(x[i], limb, carry)
	}
	for i := len(y); i < len(x); i++ {
		z[i], carry = bits.Add64(x[i], 0, carry)
	}
	z[len(x)] = carry
	return z[:len(x)+int(carry)]
}

// Sub returns x - y, where x is not less than y.
func (z Limbs) Sub(x, y Limbs) Limbs {
	if z = z[:len(x)]; len(x) == len(quad{}) && len(y) == len(x) {
		(*quad)(z).sub((*quad)(x), (*quad)(y))
		return z.trimmed()
	}
	var borrow uint64
	for i, limb := range y {
		z[i], borrow = bits.Sub64(x[i], limb, borrow)
	}
	for i := len(y); i < len(x); i++ {
		z[i], borrow = bits.Sub64(x[i], 0, borrow)
	}
	return z.trimmed()
}

// Mul returns x * y.
func (z Limbs) Mul(x, y Limbs) Limbs {
	if len(x) < len(y) {
		x, y = y, x
	}
	if z = z[:len(x)+len(y)]; len(y) == 0 {
		return z[:0]
	}
	if len(x) == len(quad{}) {
		return (*quad)(x).mul(z, y)
	}
	var carry uint64
	for i, limb := range x {
		z[i], carry = mulAdd(limb, y[0], carry)
	}
	z[len(x)] = carry
	for j := 1; j < len(y); j++ {
		z[j+len(x)] = z[j:].addMultiple(x, y[j])
	}
	return z.trimmed()
}

func mulAdd(x, y, addend uint64) (low, high uint64) {
	high, low = bits.Mul64(x, y)
	low, carry := bits.Add64(low, addend, 0)
	high, _ = bits.Add64(high, 0, carry)
	return low, high
}

// addMultiple adds x * factor to as many limbs of z, and returns what is carried out.
func (z Limbs) addMultiple(x Limbs, factor uint64) (carry uint64) {
	z = z[:len(x)]
	for i, limb := range x {
		var over uint64
		limb, carry = mulAdd(limb, factor, carry)
		z[i], over = bits.Add64(z[i], limb, 0)
		carry, _ = bits.Add64(carry, 0, over)
	}
	return carry
}

// subMultiple is addMultiple for a subtraction, and returns what is borrowed.
func (z Limbs) subMultiple(x Limbs, factor uint64) (borrow uint64) {
	z = z[:len(x)]
	for i, limb := range x {
		var under uint64
		limb, borrow = mulAdd(limb, factor, borrow)
		z[i], under = bits.Sub64(z[i], limb, 0)
		borrow, _ = bits.Add64(borrow, 0, under)
	}
	return borrow
}

// And returns x & y.
func (z Limbs) And(x, y Limbs) Limbs {
	z = z[:min(len(x), len(y))]
	for i := range z {
		z[i] = x[i] & y[i]
	}
	return z.trimmed()
}

// Or returns x | y.
func (z Limbs) Or(x, y Limbs) Limbs {
	z = z.Xor(x, y)[:max(len(x), len(y))]
	for i := range min(len(x), len(y)) {
		z[i] |= x[i]
	}
	return z
}

// Xor returns x ^ y.
func (z Limbs) Xor(x, y Limbs) Limbs {
	if len(x) < len(y) {
		x, y = y, x
	}
	z = z[:copy(z, x)]
	for i, limb := range y {
		z[i] ^= limb
	}
	return z.trimmed()
}

// Lsh returns x << count. It writes len(x) + count/64 + 1 limbs.
func (z Limbs) Lsh(x Limbs, count uint) Limbs {
	whole, part := int(count/64), count%64
	if z = z[:len(x)+whole+1]; whole > 0 {
		clear(z[:whole])
	}
	moved, below, carry := z[whole:][:len(x)], uint64(1)<<part-1, uint64(0)
	for i, limb := range x {
		limb = bits.RotateLeft64(limb, int(part))
		moved[i], carry = limb&^below|carry, limb&below
	}
	z[len(z)-1] = carry
	return z.trimmed()
}

// Rsh returns x >> count.
func (z Limbs) Rsh(x Limbs, count uint) Limbs {
	x, part := x[min(count/64, uint(len(x))):], count%64
	z = z[:len(x)]
	var carry uint64
	for i := len(x) - 1; i >= 0; i-- {
		z[i], carry = x[i]>>part|carry, x[i]<<1<<(63-part)
	}
	return z.trimmed()
}

// Divide returns x / y, or with remainder x % y. The divisor is not zero. This is
// long division, by Knuth's algorithm D, for which z needs one limb more than x has.
func (z Limbs) Divide(x, y Limbs, remainder bool) Limbs {
	if len(x) < len(y) {
		if remainder {
			return z[:copy(z, x)]
		}
		return z[:0]
	}
	if len(y) == 1 {
		var rest uint64
		for i := len(x) - 1; i >= 0; i-- {
			z[i], rest = bits.Div64(rest, x[i], y[0])
		}
		if remainder {
			z[0] = rest
			return z[:1].trimmed()
		}
		return z[:len(x)].trimmed()
	}
	if len(y) == len(quad{}) && remainder {
		return (*quad)(y).remainderOf(z, x)
	}
	n, rest := len(y), z[:len(x)+1]
	rest[copy(rest, x)] = 0
	// Only the limbs that each guess is made from are shifted, until the divisor's top bit is set.
	shift := uint(bits.LeadingZeros64(y[n-1])) % 64
	top, second := shifted(y[n-1], y[n-2], shift), y[n-2]<<shift
	// Each step frees the top limb of what is left, for a limb of the quotient.
	for j := len(x) - n; j >= 0; j-- {
		head := (*[3]uint64)(rest[j+n-2 : j+n+1 : j+n+1])
		high, middle := shifted(head[2], head[1], shift), shifted(head[1], head[0], shift)
		if high == 0 && middle < top {
			continue
		}
		guess := guessLimb(high, middle, top, second)
		// The guess is at most two too large, which leaves the top limb negative.
		for head[2] -= rest[j:].subMultiple(y, guess); head[2] != 0; guess-- {
			head[2] += rest[j:].addMultiple(y, 1)
		}
		head[2] = guess
	}
	if remainder {
		return rest[:n].trimmed()
	}
	return z[:copy(z, rest[n:])].trimmed()
}

// guessLimb divides the top two limbs of a number by the top two of a divisor, of which the
// second may lack its lowest bits. The result is never too small.
func guessLimb(high, middle, top, second uint64) uint64 {
	if high >= top {
		return ^uint64(0)
	}
	guess, left := bits.Div64(high, middle, top)
	if upper, _ := bits.Mul64(guess, second); upper > left {
		guess--
	}
	return guess
}

// shifted returns the upper limb of a pair that is shifted left by less than 64.
func shifted(high, low uint64, count uint) uint64 { return high<<(count%64) | low>>1>>(^count%64) }
