package slab

// A Table is a list of pointers, numbered from 1. It must be initialised, and not copied.
type Table[T any] struct {
	entries []*T
	first   [32]*T
}

// Init makes an empty table.
func (t *Table[T]) Init() { t.entries = t.first[:1] }

// Len returns the number of entries.
func (t *Table[T]) Len() int32 { return int32(len(t.entries) - 1) }

// At returns the entry with a number, and nil for 0.
func (t *Table[T]) At(number int32) *T { return t.entries[number] }

// Add returns the number of a new entry.
func (t *Table[T]) Add(p Payer, entry *T) int32 {
	t.entries = Append(p, t.entries, entry)
	return t.Len()
}
