package heap

// collector is the scratch state of a collection. It is a few percent of the
// arena, and does not count against the cap.
type collector struct {
	words    []Value
	imageEnd Ref
	// live has a bit for every word of every marked cell.
	live []uint64
	// target has, for each 64 words, where the first live one moves to.
	target []Ref
	// unmoved is where the first gap is. Nothing below it moves.
	unmoved Ref
	stack   []Ref
	changed []Ref // the image cells to scan
	tables  []Ref // the weak tables that are marked but not yet looked into
	// awaited maps a key that is not marked yet to a list, in waiting, of the
	// values that it would keep alive.
	awaited map[Ref]int32
	waiting []waitingValue
	spare   []Value // the other arena of the stress mode
	shift   Ref
	fuel    int64
}

type waitingValue struct {
	value Ref
	next  int32
}

// Prices of a collection, which visits each cell twice.
const (
	fuelPerCollection = 1500
	fuelPerCell       = 4
	fuelPerEphemeron  = 30
	wordsPerFuel      = 2
	// Past the first cachedCells, a cell more than nearWords from the one before it
	// is likely to miss the processor's cache, in both visits.
	fuelPerFarCell = 16
	cachedCells    = 1 << 15
	nearWords      = 512
)

// A Visitor is shown the roots: first to mark from them, then to update them.
type Visitor struct {
	c      *collector
	moving bool
}

// Values visits roots that are Values.
func (v *Visitor) Values(roots []Value) {
	v.c.fuel += int64(len(roots)) / wordsPerFuel
	if v.moving {
		v.c.updateValues(roots)
	} else {
		v.c.markValues(roots)
	}
}

// Value visits one root.
func (v *Visitor) Value(root *Value) {
	v.c.fuel++
	switch {
	case !root.IsRef():
	case v.moving:
		*root = Box(root.Tag(), v.c.forward(root.Ref()))
	default:
		v.c.mark(root.Ref())
	}
}

// Interior updates an index into a cell that some other root keeps alive.
func (v *Visitor) Interior(r *Ref) {
	if v.moving {
		*r = v.c.forward(*r)
	}
}

func (c *collector) isLive(r Ref) bool { return r < c.imageEnd || c.live[r/64]>>(r%64)&1 != 0 }

func (c *collector) mark(r Ref) {
	if !c.isLive(r) {
		c.live[r/64] |= 1 << (r % 64)
		c.stack = append(c.stack, r)
	}
}

func (c *collector) markValues(values []Value) {
	for _, v := range values {
		if v.IsRef() {
			c.mark(v.Ref())
		}
	}
}

// markWords sets the bits of a whole cell.
func (c *collector) markWords(r, size Ref) {
	for size > 0 {
		n := min(size, 64-r%64)
		c.live[r/64] |= ^uint64(0) >> ((64 - n) % 64) << (r % 64)
		r, size = r+n, size-n
	}
}

func (h *Heap) markAll() {
	c := &h.collector
	h.owner.VisitRoots(&Visitor{c: c})
	c.changed = h.changedImageCells(c.changed[:0])
	c.stack = append(c.stack, c.changed...)
	c.drain()
	for len(c.tables) > 0 {
		table := c.tables[len(c.tables)-1]
		c.tables = c.tables[:len(c.tables)-1]
		c.markEphemerons(h.Vector(table))
		c.drain()
	}
	for key := range c.awaited {
		c.words[key] &^= flagAwaited
	}
	c.awaited, c.waiting = nil, nil
}

// drain scans marked cells until there are none left to scan.
func (c *collector) drain() {
	words := c.words
	var cells, scanned, far int64
	var previous Ref
	for len(c.stack) > 0 {
		r := c.stack[len(c.stack)-1]
		c.stack = c.stack[:len(c.stack)-1]
		if r-previous+nearWords > 2*nearWords && cells > cachedCells {
			far++
		}
		previous = r
		header := words[r]
		size := cellWords(header)
		if r >= c.imageEnd {
			c.markWords(r, size)
		}
		if header&flagAwaited != 0 {
			c.wake(r)
		}
		values := words[r+1 : r+size]
		switch header.Kind() {
		case KindObject:
			c.mark(header.Ref())
			c.mark(values[0].Ref())
			c.mark(values[0].High())
			values = values[1:]
		case KindBytes:
			values = nil
		case KindString:
			c.mark(values[0].High())
			values = nil
		case KindSlice, KindRope:
			c.mark(values[0].High())
			values = values[1:]
		case KindCode:
			values, _ = codeParts(words, r)
			scanned += int64(size) / 2
		case KindWeakCell:
			values = values[1:]
		case KindWeakTable:
			c.tables = append(c.tables, r)
			values = nil
		}
		c.markValues(values)
		cells++
		scanned += int64(len(values))
	}
	c.fuel += cells*fuelPerCell + far*fuelPerFarCell + scanned/wordsPerFuel
}

// markEphemerons marks the values whose keys are marked, and leaves the others
// waiting on their keys, so that a chain of entries takes linear time.
func (c *collector) markEphemerons(entries []Value) {
	c.fuel += int64(len(entries))
	for i := 0; i+1 < len(entries); i += 2 {
		key, value := entries[i], entries[i+1]
		switch {
		case !key.IsRef() || !value.IsRef() || c.isLive(value.Ref()):
		case c.isLive(key.Ref()):
			c.mark(value.Ref())
		default:
			if c.awaited == nil {
				c.awaited, c.waiting = map[Ref]int32{}, make([]waitingValue, 1)
			}
			c.fuel += fuelPerEphemeron
			c.words[key.Ref()] |= flagAwaited
			c.waiting = append(c.waiting, waitingValue{value.Ref(), c.awaited[key.Ref()]})
			c.awaited[key.Ref()] = int32(len(c.waiting) - 1)
		}
	}
}

func (c *collector) wake(key Ref) {
	for i := c.awaited[key]; i != 0; i = c.waiting[i].next {
		c.mark(c.waiting[i].value)
	}
}
