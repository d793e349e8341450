package heap

// These are words that may be allocated between collections: at least, and for each live cell.
const (
	minAllowance     = 1 << 18
	allowancePerCell = 10
)

// pace is when collections run, in bytes of use.
type pace struct {
	trigger int64 // of the next one
	settled int64 // the use after the last one
	fullest int64 // the most before any, since the arena last shrank
}

// setTrigger allows as much again as is live, or twice as much if that takes no more memory:
// while the arena has been that full before, or most of what is allocated lives on anyway.
// A few large cells are quick to collect, and get as little as half.
func (h *Heap) setTrigger(before int64) {
	used := h.Used()
	live := used - int64(h.imageEnd)*wordBytes
	allowance := 2 * live
	if cells := h.collector.cells; cells > 0 {
		allowance = min(allowance, max(live/2, cells*allowancePerCell*wordBytes))
	}
	if h.fullest = max(h.fullest, before); 2*(used-h.settled) < before-h.settled {
		allowance = min(allowance, max(live, h.fullest-used))
	}
	h.settled, h.trigger = used, used+max(minAllowance*wordBytes, allowance)
	if h.config.Deferred {
		h.trigger = h.config.Cap
	}
}
