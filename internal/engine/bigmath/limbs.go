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
	z = z[:len(x)+1]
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
	z = z[:len(x)]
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
	z = z[:len(x)+len(y)]
	clear(z[:len(x)])
	for j, factor := range y {
		row, carry := z[j:][:len(x)], uint64(0)
		for i, limb := range x {
			high, low := bits.Mul64(limb, factor)
			low, over := bits.Add64(low, row[i], 0)
			high, _ = bits.Add64(high, 0, over)
			row[i], over = bits.Add64(low, carry, 0)
			carry, _ = bits.Add64(high, 0, over)
		}
		z[j+len(x)] = carry
	}
	return z.trimmed()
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
	shifted, below, carry := z[whole:][:len(x)], uint64(1)<<part-1, uint64(0)
	for i, limb := range x {
		limb = bits.RotateLeft64(limb, int(part))
		shifted[i], carry = limb&^below|carry, limb&below
	}
	z[len(z)-1] = carry
	return z.trimmed()
}

// Rsh returns x >> count. If that is less than 64, z may be x.
func (z Limbs) Rsh(x Limbs, count uint) Limbs {
	x, part := x[min(count/64, uint(len(x))):], count%64
	z = z[:len(x)]
	var carry uint64
	for i := len(x) - 1; i >= 0; i-- {
		z[i], carry = x[i]>>part|carry, x[i]<<1<<(63-part)
	}
	return z.trimmed()
}

// DivisionRoom returns how many limbs Divide works in, for operands of these lengths.
func DivisionRoom(x, y int) int { return x + y + 2 }

// Divide returns x / y, or with remainder x % y. The divisor is not zero. This is
// long division, by Knuth's algorithm D, for which z needs DivisionRoom.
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
	shift, n := uint(bits.LeadingZeros64(y[len(y)-1])), len(y)
	rest, divisor := z.Lsh(x, shift)[:len(x)+1], y
	if shift > 0 {
		divisor = z[len(rest):].Lsh(y, shift)
	}
	// Each step frees the top limb of what is left, for a limb of the quotient.
	for j := len(x) - n; j >= 0; j-- {
		rest[j+n] = divideStep(rest[j:j+n+1], divisor)
	}
	if remainder {
		return z.Rsh(rest[:n], shift)
	}
	return z[:copy(z, rest[n:])].trimmed()
}

// divideStep takes as many of a divisor from rest as it holds, and returns how many. The
// divisor's top bit is set, and rest has one more limb and is less than 2^64 divisors.
func divideStep(rest, divisor Limbs) uint64 {
	n := len(divisor)
	if rest[n] == 0 && rest[n-1] < divisor[n-1] {
		return 0
	}
	guess := ^uint64(0)
	if top := divisor[n-1]; rest[n] < top {
		var left uint64
		guess, left = bits.Div64(rest[n], rest[n-1], top)
		if high, low := bits.Mul64(guess, divisor[n-2]); high > left || high == left && low > rest[n-2] {
			guess--
		}
	}
	var carry uint64
	for i, limb := range divisor {
		high, low := bits.Mul64(limb, guess)
		low, over := bits.Add64(low, carry, 0)
		high, _ = bits.Add64(high, 0, over)
		rest[i], over = bits.Sub64(rest[i], low, 0)
		carry, _ = bits.Add64(high, 0, over)
	}
	// The guess is at most two too large, which leaves the top limb negative.
	for rest[n] -= carry; rest[n] != 0; guess-- {
		carry = 0
		for i, limb := range divisor {
			rest[i], carry = bits.Add64(rest[i], limb, carry)
		}
		rest[n] += carry
	}
	return guess
}
