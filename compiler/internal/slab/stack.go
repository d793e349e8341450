package slab

// A Stack gathers the items of nested lists, and copies each list out at its final size.
type Stack[T any] struct {
	// items is nil until the first Push, which gives it room.
	items, room []T
	Of[T]
}

// Restart is [Of.Restart], with a third of the room for items and the rest for lists.
func (s *Stack[T]) Restart(room []T) {
	third := len(room) / 3
	if s.items != nil || s.room == nil {
		s.items, s.room = nil, room[:third:third]
		clear(s.room)
	}
	s.Of.Restart(room[third:])
}

// Mark returns the height.
func (s *Stack[T]) Mark() int { return len(s.items) }

// Push adds an item.
func (s *Stack[T]) Push(p Payer, item T) {
	if len(s.items) == cap(s.items) {
		s.grow(p)
	}
	s.items = append(s.items, item)
}

//go:noinline
func (s *Stack[T]) grow(p Payer) {
	if s.items == nil {
		s.items = s.room[:0]
	}
	s.items = Grow(p, s.items, 1)
}

// Since returns the items above a mark.
func (s *Stack[T]) Since(mark int) []T { return s.items[mark:] }

// Pop removes the items above a mark. They are valid until the next Push.
func (s *Stack[T]) Pop(mark int) []T {
	items := s.items[mark:]
	s.items = s.items[:mark]
	return items
}

// Take removes the items above a mark and returns a copy of them.
func (s *Stack[T]) Take(p Payer, mark int) []T { return s.Clone(p, s.Pop(mark)) }

// Single returns a list of one item.
func (s *Stack[T]) Single(p Payer, item T) []T {
	list := s.List(p, 1)
	list[0] = item
	return list
}
