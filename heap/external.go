package heap

// Immutable is a Go value that cells refer to: a compiled source or pattern.
type Immutable interface{ Size() int64 }

type external struct {
	value Immutable
	cell  Ref
	loan  bool
	bytes int64
}

// externalBytes is what a row of the table counts for.
const externalBytes = 64

// NewExternal makes a cell that stands for a Go value, with this many undefined
// fields after its index. The bytes are leased until the cell dies.
func (h *Heap) NewExternal(value Immutable, bytes int64, fields uint32) (Ref, error) {
	bytes += externalBytes
	if err := h.Lease(bytes); err != nil {
		return 0, err
	}
	r, err := h.Alloc(2 + int64(fields))
	if err != nil {
		h.Release(bytes)
		return 0, err
	}
	index := uint32(len(h.externals))
	if last := len(h.freeExternals) - 1; last >= 0 {
		index, h.freeExternals = h.freeExternals[last], h.freeExternals[:last]
	} else {
		h.externals = append(h.externals, external{})
	}
	h.externals[index] = external{value: value, cell: r, bytes: bytes}
	h.Words[r] = Header(KindExternal, 1+fields)
	Fill(h.Vector(r), Undefined)
	h.Words[r+1] = Value(index)
	return r, nil
}

// External returns the Go value of a KindExternal.
func (h *Heap) External(r Ref) Immutable { return h.externals[uint32(h.Words[r+1])].value }

func (h *Heap) sweepExternals() {
	c, loanEnded := &h.collector, false
	for i := range h.externals {
		c.add(1)
		switch e := &h.externals[i]; {
		case e.value == nil:
		case c.isLive(e.cell):
			e.cell = c.forward(e.cell)
		default:
			h.leased -= e.bytes
			loanEnded, *e = loanEnded || e.loan, external{}
			h.freeExternals = append(h.freeExternals, uint32(i))
		}
	}
	if loanEnded {
		h.recountLoans()
		c.add(8 * int64(len(h.loans.sizes)))
	}
}

// Fill sets all the words to one value.
func Fill(words []Value, v Value) {
	for i := range words {
		words[i] = v
	}
}
