package slab

// A chunk has room for a third of what was handed out before it, within these bounds,
// so that a short source wastes little.
const (
	minChunkBytes = 128
	maxChunkBytes = 16<<10 - headerBytes
)

// Of hands out zeroed values from chunks. A chunk lives for as long as any value in it.
type Of[T any] struct {
	// chunk is handed out from its start, since processors fetch ahead best in that direction.
	chunk      []T
	used, made int
}

func (s *Of[T]) start(chunk []T) { s.chunk, s.used, s.made = chunk, 0, len(chunk) }

// Expect gives s a first chunk of n values.
func (s *Of[T]) Expect(p Payer, n int) { s.start(Make[T](p, n)) }

// Restart makes s start from a chunk that has been paid for, and is the same each time.
// It zeroes only what s has handed out of it.
func (s *Of[T]) Restart(first []T) {
	if s.used != 0 || s.made != len(first) {
		s.restart(first)
	}
}

func (s *Of[T]) restart(first []T) {
	if s.made == len(first) {
		clear(first[:s.used])
	} else {
		clear(first)
	}
	s.start(first)
}

// New returns one value.
func (s *Of[T]) New(p Payer) *T {
	if s.used == len(s.chunk) {
		s.refill(p)
	}
	s.used++
	return &s.chunk[s.used-1]
}

// Put returns a copy of a value.
func (s *Of[T]) Put(p Payer, value T) *T {
	copied := s.New(p)
	*copied = value
	return copied
}

// List returns n values, with no room for more. It is nil if n is zero.
func (s *Of[T]) List(p Payer, n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.chunk)-s.used {
		// A long list would waste too much of the chunk that it does not fit.
		if s.made == 0 || n > max(s.nextChunk()/4, 2) {
			s.made += n
			return Make[T](p, n)
		}
		s.refill(p)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// Clone returns a List with these items.
func (s *Of[T]) Clone(p Payer, items []T) []T {
	list := s.List(p, len(items))
	if len(list) == 1 {
		list[0] = items[0] // the commonest length is not worth a call
	} else {
		copy(list, items)
	}
	return list
}

func (s *Of[T]) nextChunk() int {
	size := int(sizeOf[T]())
	return min(max(s.made/3, minChunkBytes/size, 2), maxChunkBytes/size)
}

func (s *Of[T]) refill(p Payer) {
	chunk := block[T](p, s.nextChunk())
	s.chunk, s.used, s.made = chunk[:cap(chunk)], 0, s.made+cap(chunk)
}

// Few, Some and Many are an Of with room for a first chunk, which is used after Reset.
// Whoever holds one has paid for that chunk, and its values keep the holder alive.
type (
	Few[T any] struct {
		Of[T]
		first [4]T
	}
	Some[T any] struct {
		Of[T]
		first [16]T
	}
	Many[T any] struct {
		Of[T]
		first [64]T
	}
)

// Reset restarts s with its own chunk.
func (s *Few[T]) Reset() { s.Restart(s.first[:]) }

// Reset restarts s with its own chunk.
func (s *Some[T]) Reset() { s.Restart(s.first[:]) }

// Reset restarts s with its own chunk.
func (s *Many[T]) Reset() { s.Restart(s.first[:]) }
