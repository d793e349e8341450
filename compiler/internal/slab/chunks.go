package slab

// A chunk has room for a third of what was handed out before it, within these bounds,
// so that a short source wastes little.
const (
	minChunkBytes = 128
	maxChunkBytes = 16<<10 - headerBytes
)

// These hand out zeroed values from chunks. A chunk lives for as long as any value in it.
// All but Of start with one that is part of themselves, which whoever holds them has paid
// for, and which its values then keep alive.
type (
	Of[T any]   = chunks[T, [0]T]
	Few[T any]  = chunks[T, [4]T]
	Some[T any] = chunks[T, [16]T]
	Many[T any] = chunks[T, [64]T]
)

type inline[T any] interface {
	[0]T | [4]T | [16]T | [64]T
}

func sliceOf[T any, A inline[T]](array *A) []T {
	switch array := any(array).(type) {
	case *[4]T:
		return array[:]
	case *[16]T:
		return array[:]
	case *[64]T:
		return array[:]
	}
	return nil
}

type chunks[T any, A inline[T]] struct {
	first A
	// chunk is free below left. Counting down makes New small enough to be inlined.
	chunk      []T
	left, made int
}

// New returns one value.
func (s *chunks[T, A]) New(p Payer) *T {
	if s.left == 0 {
		s.refill(p)
	}
	s.left--
	return &s.chunk[s.left]
}

// Put returns a copy of a value.
func (s *chunks[T, A]) Put(p Payer, value T) *T {
	copied := s.New(p)
	*copied = value
	return copied
}

// List returns n values, with no room for more. It is nil if n is zero.
func (s *chunks[T, A]) List(p Payer, n int) []T {
	if n == 0 {
		return nil
	}
	if n > s.left {
		if n > len(s.first) {
			s.Detach()
		}
		// A long list would waste too much of the chunk that it does not fit.
		if s.made > 0 && n > max(s.nextChunk()/4, 2) {
			s.made += n
			return Make[T](p, n)
		}
		s.refill(p)
	}
	s.left -= n
	return s.chunk[s.left:][:n:n]
}

// Clone returns a List with these items.
func (s *chunks[T, A]) Clone(p Payer, items []T) []T {
	list := s.List(p, len(items))
	if len(list) == 1 {
		list[0] = items[0] // the commonest length is not worth a call
	} else {
		copy(list, items)
	}
	return list
}

// Detach makes the values that follow independent of s, for when they outlive it.
func (s *chunks[T, A]) Detach() { s.made = max(s.made, 1) }

func (s *chunks[T, A]) nextChunk() int {
	size := int(sizeOf[T]())
	return min(max(s.made/3, minChunkBytes/size, 2), maxChunkBytes/size)
}

func (s *chunks[T, A]) refill(p Payer) {
	if s.made == 0 && len(s.first) > 0 {
		s.chunk = sliceOf[T](&s.first)
	} else {
		chunk := block[T](p, s.nextChunk())
		s.chunk = chunk[:cap(chunk)]
	}
	s.left, s.made = len(s.chunk), s.made+len(s.chunk)
}
