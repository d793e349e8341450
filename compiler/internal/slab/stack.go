package slab

// A Stack gathers the items of nested lists, and copies each list out at its final size.
// It starts with room for an A of items and an A of lists, and must not be copied.
type Stack[T any, A inline[T]] struct {
	bottom A
	items  []T
	chunks[T, A]
}

// Mark returns the height.
func (s *Stack[T, A]) Mark() int { return len(s.items) }

// Push adds an item.
func (s *Stack[T, A]) Push(p Payer, item T) {
	if len(s.items) == cap(s.items) {
		s.grow(p)
	}
	s.items = append(s.items, item)
}

func (s *Stack[T, A]) grow(p Payer) {
	if s.items == nil && len(s.bottom) > 0 {
		s.items = sliceOf[T](&s.bottom)[:0]
		return
	}
	s.items = Grow(p, s.items, 1)
}

// Since returns the items above a mark.
func (s *Stack[T, A]) Since(mark int) []T { return s.items[mark:] }

// Pop removes the items above a mark. They are valid until the next Push.
func (s *Stack[T, A]) Pop(mark int) []T {
	items := s.items[mark:]
	s.items = s.items[:mark]
	return items
}

// Take removes the items above a mark and returns a copy of them.
func (s *Stack[T, A]) Take(p Payer, mark int) []T { return s.Clone(p, s.Pop(mark)) }

// Single returns a list of one item.
func (s *Stack[T, A]) Single(p Payer, item T) []T {
	list := s.List(p, 1)
	list[0] = item
	return list
}
