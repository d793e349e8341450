// Package slab allocates the compiler's many small records and lists in chunks. It is
// part of the engine's insides and is not an offered API.
//
// Go's collector works per object and per byte of garbage, and on a large source it runs
// several times over all that the compiler holds. Chunks keep the objects few, and
// doubling keeps the garbage below the live data.
package slab

// A chunk has room for half of what was handed out before it, within these bounds, so
// that a short source wastes little.
const (
	minChunk = 4
	maxChunk = 256
)

// Of hands out zeroed values. A chunk lives for as long as any value in it.
type Of[T any] struct {
	free []T
	made int
}

// New returns one value.
func (s *Of[T]) New() *T { return &s.List(1)[0] }

// Put returns a copy of a value.
func (s *Of[T]) Put(value T) *T {
	p := s.New()
	*p = value
	return p
}

// List returns n values, with no room for more. It is nil if n is zero.
func (s *Of[T]) List(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.free) {
		size := min(max(s.made/2, minChunk), maxChunk)
		if n > size/4 {
			return s.alone(n)
		}
		s.free = make([]T, size)
	}
	list := s.free[:n:n]
	s.free, s.made = s.free[n:], s.made+n
	return list
}

// alone makes a list that would waste too much of a chunk.
func (s *Of[T]) alone(n int) []T {
	s.made += n
	return make([]T, n)
}

// Clone returns a List with these items.
func (s *Of[T]) Clone(items []T) []T {
	list := s.List(len(items))
	copy(list, items)
	return list
}

// Append is append, except that a full list always doubles. Go grows a long one by a
// quarter, which leaves four times its size in garbage.
func Append[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, max(2*len(list), minChunk)), list...)
	}
	return append(list, item)
}
