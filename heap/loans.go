package heap

// A loan is a Go value that the host made and may hold itself, such as a compiled
// program. Whether it still does cannot be known deterministically, so the largest loan
// is free, and so are others up to half the cap. What cells keep alive beyond that is leased.
type loans struct {
	sizes          map[Immutable]int64
	total, largest int64
	leased         int64
}

func (l *loans) add(value Immutable) {
	if l.sizes == nil {
		l.sizes = map[Immutable]int64{}
	}
	if _, known := l.sizes[value]; !known {
		size := value.Size()
		l.sizes[value], l.total, l.largest = size, l.total+size, max(l.largest, size)
	}
}

// excess returns what has to be leased with one more loan of this size.
func (h *Heap) excess(size int64) int64 {
	return max(0, h.loans.total+size-max(h.loans.largest, size)-h.config.Cap/2)
}

// NewLoan is NewExternal for a value of the host's.
func (h *Heap) NewLoan(value Immutable, fields uint32) (Ref, error) {
	if _, known := h.loans.sizes[value]; !known && h.loans.total > 0 {
		// Only a collection shows which of the earlier ones are dead, so each brings that nearer.
		h.trigger -= value.Size()
		h.setLimit()
		if h.Used()+h.excess(value.Size())-h.loans.leased > min(h.trigger, h.ceiling()) {
			if err := h.Collect(); err != nil {
				return 0, err
			}
		}
	}
	var more int64
	if _, known := h.loans.sizes[value]; !known {
		more = max(0, h.excess(value.Size())-h.loans.leased)
	}
	r, err := h.NewExternal(value, more, fields)
	if err != nil {
		return 0, err
	}
	e := &h.externals[uint32(h.Words[r+1])]
	e.bytes, e.loan = e.bytes-more, true
	h.leased -= more
	h.loans.add(value)
	h.leaseLoans()
	h.setLimit()
	return r, nil
}

func (h *Heap) leaseLoans() {
	excess := h.excess(0)
	h.leased += excess - h.loans.leased
	h.loans.leased = excess
}

// recountLoans follows the death of a loan's cell.
func (h *Heap) recountLoans() {
	h.loans = loans{leased: h.loans.leased}
	for _, e := range h.externals {
		if e.loan {
			h.loans.add(e.value)
		}
	}
	h.leaseLoans()
}
