// Package slab is how the compiler allocates: each function pays for what Go will really
// hand out, before it asks. It is part of the engine's insides and is not an offered API.
//
// Nothing is credited back, so what has been paid covers the garbage too, whenever Go's
// collector runs. That collector works per object and per byte of garbage: chunks keep
// the objects few, and doubling keeps the garbage below the live data.
package slab

import (
	"math/bits"
	"strings"
)

// minList spares a growing list its first steps.
const minList = 4

// copyBatch values are copied between two chances to pause, at a unit of fuel each.
const copyBatch = 2048

// A Payer pays for memory, and for work in fuel. It refuses by not returning.
type Payer interface {
	Pay(bytes int64)
	Work(fuel int64)
}

// Cost returns what Go takes for a T in an allocation of its own.
func Cost[T any]() int64 { return Rounded(sizeOf[T]()) }

// New returns a copy of a value, in an allocation of its own.
func New[T any](p Payer, value T) *T {
	p.Pay(Cost[T]())
	copied := new(T)
	*copied = value
	return copied
}

// Make returns n zeroed values, in an allocation of their own.
func Make[T any](p Payer, n int) []T {
	p.Pay(Rounded(int64(n) * sizeOf[T]()))
	return make([]T, n)
}

// block returns an empty list with room for at least n values. Go wastes nothing on a
// power of two.
func block[T any](p Payer, n int) []T {
	size := sizeOf[T]()
	bytes := int64(1) << bits.Len64(uint64(max(int64(n)*size, minBlockBytes)-1))
	if room(bytes) < int64(n)*size {
		bytes *= 2
	}
	p.Pay(bytes)
	return make([]T, 0, room(bytes)/size)
}

// Append is append, except that a full list always doubles. Go grows a long one by a
// quarter, which leaves four times its size in garbage.
func Append[T any](p Payer, list []T, item T) []T {
	if len(list) == cap(list) {
		list = Grow(p, list, 1)
	}
	return append(list, item)
}

// Grow returns list with room for n more values.
func Grow[T any](p Payer, list []T, n int) []T {
	if len(list)+n <= cap(list) {
		return list
	}
	grown := block[T](p, max(len(list)+n, cap(list)+cap(list)/2, minList))
	for ; len(list) > copyBatch; list = list[copyBatch:] {
		p.Work(copyBatch)
		grown = append(grown, list[:copyBatch]...)
	}
	return append(grown, list...)
}

// Set is (*m)[key] = value, where the map may be nil. No key may be deleted from it.
func Set[K comparable, V any](p Payer, m *map[K]V, key K, value V) {
	slot := sizeOf[K]() + sizeOf[V]() + 8
	if *m == nil {
		p.Pay(mapBytes + Rounded(mapGroup*slot))
		*m = map[K]V{}
	}
	if len(*m) >= mapGroup {
		if _, present := (*m)[key]; !present {
			p.Pay(mapGrowth * slot)
		}
	}
	(*m)[key] = value
}

// Concat joins strings.
func Concat(p Payer, parts ...string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	var size int64
	for _, part := range parts {
		size += int64(len(part))
	}
	p.Pay(Rounded(size))
	return strings.Join(parts, "")
}
