package slab

// A chunk has room for a quarter of what was handed out before it, within these bounds,
// so that a short source wastes little.
const (
	minChunkBytes = 128
	maxChunkBytes = 16<<10 - headerBytes
)

// Of hands out zeroed values from chunks. A chunk lives for as long as any value in it.
type Of[T any] struct {
	free []T
	made int
}

// New returns one value.
func (s *Of[T]) New(p Payer) *T {
	if len(s.free) == 0 {
		s.refill(p, s.nextChunk())
	}
	value := &s.free[0]
	s.free = s.free[1:]
	return value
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
	if n > len(s.free) {
		chunk := s.nextChunk()
		// A long list would waste too much of the chunk that it does not fit.
		if n > max(chunk/8, 2) {
			s.made += n
			return Make[T](p, n)
		}
		s.refill(p, chunk)
	}
	list := s.free[:n:n]
	s.free = s.free[n:]
	return list
}

// Clone returns a List with these items.
func (s *Of[T]) Clone(p Payer, items []T) []T {
	list := s.List(p, len(items))
	copy(list, items)
	return list
}

func (s *Of[T]) nextChunk() int {
	size := int(sizeOf[T]())
	return min(max(s.made/4, minChunkBytes/size, 2), maxChunkBytes/size)
}

func (s *Of[T]) refill(p Payer, n int) {
	chunk := block[T](p, n)
	s.free, s.made = chunk[:cap(chunk)], s.made+cap(chunk)
}

// tablePage pointers fill a block.
const tablePage = 511

// A Table is a list of pointers that grows by pages, and so leaves no garbage.
type Table[T any] struct {
	first []*T
	rest  [][]*T
	count int32
}

// Len returns the number of entries.
func (t *Table[T]) Len() int32 { return t.count }

// At returns the entry with a number from 1, and nil for 0.
func (t *Table[T]) At(number int32) *T {
	switch i := int(number) - 1; {
	case i < 0:
		return nil
	case i < tablePage:
		return t.first[i]
	default:
		return t.rest[i/tablePage-1][i%tablePage]
	}
}

// Add returns the number of a new entry.
func (t *Table[T]) Add(p Payer, entry *T) int32 {
	if t.count < tablePage {
		t.first = Append(p, t.first, entry)
	} else {
		if t.count%tablePage == 0 {
			t.rest = Append(p, t.rest, block[*T](p, tablePage))
		}
		last := &t.rest[len(t.rest)-1]
		*last = append(*last, entry)
	}
	t.count++
	return t.count
}
