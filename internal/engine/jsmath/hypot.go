package jsmath

import "math"

// A Norm is Math.hypot in steps: Measure every value, and then Add them all. An
// infinite value wins over a NaN.
type Norm struct {
	largest        float64
	squares        wide
	relative, lost float64 // Kahan's sum of (v/largest)²
}

// Measure takes note of a value's size.
func (n *Norm) Measure(v float64) {
	if size := math.Abs(v); math.IsInf(size, 1) || !math.IsInf(n.largest, 1) && (size > n.largest || math.IsNaN(size)) {
		n.largest = size
	}
}

// isSettled reports whether the largest value is the result, whatever the others are.
func (n *Norm) isSettled() bool { return !(n.largest > 0) || math.IsInf(n.largest, 1) }

// Add adds the squares of some values.
func (n *Norm) Add(values []float64) {
	if n.isSettled() {
		return
	}
	_, k := math.Frexp(n.largest)
	for _, v := range values {
		scaled := scale(v, -k)
		n.squares = n.squares.add(exactProduct(scaled, scaled))
		term := mul(v/n.largest, v/n.largest) - n.lost
		next := n.relative + term
		n.relative, n.lost = next, (next-n.relative)-term
	}
}

// Value returns the root of the sum.
func (n *Norm) Value() float64 {
	if n.isSettled() {
		return n.largest
	}
	_, k := math.Frexp(n.largest)
	return scale(n.squares.sqrt().settle(mul(math.Sqrt(n.relative), scale(n.largest, -k))), k)
}
