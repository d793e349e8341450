package bigmath

import "math/bits"

// A quad is a magnitude of four limbs: the 256 bits of hashes, curves and ledgers. Its
// operations keep their running limbs in variables, which takes half the instructions of a loop.
type quad [4]uint64

func (q *quad) add(x, y *quad) (carry uint64) {
	q[0], carry = bits.Add64(x[0], y[0], 0)
	q[1], carry = bits.Add64(x[1], y[1], carry)
	q[2], carry = bits.Add64(x[2], y[2], carry)
	q[3], carry = bits.Add64(x[3], y[3], carry)
	return carry
}

func (q *quad) sub(x, y *quad) {
	var borrow uint64
	q[0], borrow = bits.Sub64(x[0], y[0], 0)
	q[1], borrow = bits.Sub64(x[1], y[1], borrow)
	q[2], borrow = bits.Sub64(x[2], y[2], borrow)
	q[3], _ = bits.Sub64(x[3], y[3], borrow)
}

// times returns q * factor. Inlined, its carries would be tangled with the caller's, and the
// compiler would work each out several times.
//
//go:noinline
func (q *quad) times(factor uint64) (p0, p1, p2, p3, p4 uint64) {
	h0, p0 := bits.Mul64(q[0], factor)
	h1, p1 := bits.Mul64(q[1], factor)
	h2, p2 := bits.Mul64(q[2], factor)
	p4, p3 = bits.Mul64(q[3], factor)
	p1, carry := bits.Add64(p1, h0, 0)
	p2, carry = bits.Add64(p2, h1, carry)
	p3, carry = bits.Add64(p3, h2, carry)
	p4, _ = bits.Add64(p4, 0, carry)
	return p0, p1, p2, p3, p4
}

// mul is z.Mul(q, y), for a y that is not zero.
func (q *quad) mul(z, y Limbs) Limbs {
	var r0, r1, r2, r3, r4 uint64
	z[0], r1, r2, r3, r4 = q.times(y[0])
	for j := 1; j < len(y); j++ {
		p0, p1, p2, p3, p4 := q.times(y[j])
		var carry uint64
		r0, carry = bits.Add64(r1, p0, 0)
		r1, carry = bits.Add64(r2, p1, carry)
		r2, carry = bits.Add64(r3, p2, carry)
		r3, carry = bits.Add64(r4, p3, carry)
		r4, _ = bits.Add64(p4, 0, carry)
		z[j] = r0
	}
	top := (*quad)(z[len(y):])
	top[0], top[1], top[2], top[3] = r1, r2, r3, r4
	return z.trimmed()
}

// remainderOf is z.Divide(x, q, true), for an x that is at least as long.
func (q *quad) remainderOf(z, x Limbs) Limbs {
	shift := uint(bits.LeadingZeros64(q[3])) % 64
	top, second := shifted(q[3], q[2], shift), q[2]<<shift
	j := len(x) - 3
	r0, r1, r2, r3 := x[j], x[j+1], x[j+2], uint64(0)
	for j--; j >= 0; j-- {
		r4 := r3
		r0, r1, r2, r3 = x[j], r0, r1, r2
		if r4 == 0 && r3 < q[3] {
			continue
		}
		p0, p1, p2, p3, p4 := q.times(guessLimb(shifted(r4, r3, shift), shifted(r3, r2, shift), top, second))
		var carry uint64
		r0, carry = bits.Sub64(r0, p0, 0)
		r1, carry = bits.Sub64(r1, p1, carry)
		r2, carry = bits.Sub64(r2, p2, carry)
		r3, carry = bits.Sub64(r3, p3, carry)
		for r4, _ = bits.Sub64(r4, p4, carry); r4 != 0; r4, _ = bits.Add64(r4, 0, carry) {
			r0, carry = bits.Add64(r0, q[0], 0)
			r1, carry = bits.Add64(r1, q[1], carry)
			r2, carry = bits.Add64(r2, q[2], carry)
			r3, carry = bits.Add64(r3, q[3], carry)
		}
	}
	rest := (*quad)(z)
	rest[0], rest[1], rest[2], rest[3] = r0, r1, r2, r3
	return z[:len(rest)].trimmed()
}
