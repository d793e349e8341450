package slab

// tablePage pointers fill a block.
const tablePage = 511

// A Table is a list of pointers that grows by pages, and so leaves no garbage. It must
// not be copied.
type Table[T any] struct {
	first  []*T
	rest   [][]*T
	count  int32
	inline [32]*T
}

// Len returns the number of entries.
func (t *Table[T]) Len() int32 { return t.count }

// At returns the entry with a number from 1, and nil for 0.
func (t *Table[T]) At(number int32) *T {
	switch i := uint32(number) - 1; {
	case i < tablePage:
		return t.first[i]
	case number == 0:
		return nil
	default:
		return t.rest[i/tablePage-1][i%tablePage]
	}
}

// Add returns the number of a new entry.
func (t *Table[T]) Add(p Payer, entry *T) int32 {
	if t.count == 0 {
		t.first = t.inline[:0]
	}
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
