package heap

import "slices"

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
	changed []Ref  // the image cells to scan
	tables  []Ref  // the weak tables that are marked but not yet looked into
	long    []span // what is left of large cells
	waiting pile[waitingValue]
	spare   []Value // the other arena of the stress mode
	shift   Ref
	cells   int64 // marked so far
	bill
}

type span struct{ from, to Ref }

// Prices of a collection, which visits each cell twice.
const (
	fuelPerCollection = 1500
	fuelPerMark       = 3
	fuelPerUpdate     = 1
	wordsPerFuel      = 4
	// Past the first cachedCells, a cell more than nearWords from the one before it
	// is likely to miss the processor's cache.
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
	for part := range slices.Chunk(roots, stride) {
		if v.c.add(int64(len(part)) / 2); v.moving {
			v.c.updateValues(part)
		} else {
			v.c.markValues(part)
		}
	}
}

// Value visits one root.
func (v *Visitor) Value(root *Value) {
	v.c.add(1)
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
	if v.c.add(1); v.moving {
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
	c.waiting = pile[waitingValue]{}
}

// drain scans marked cells until there are none left to scan.
func (c *collector) drain() {
	for len(c.stack) > 0 || len(c.long) > 0 {
		if last := len(c.long) - 1; len(c.stack) == 0 {
			rest := &c.long[last]
			part := c.words[rest.from:min(rest.from+stride, rest.to)]
			if rest.from += Ref(len(part)); rest.from == rest.to {
				c.long = c.long[:last]
			}
			c.markValues(part)
			c.add(int64(len(part)) / wordsPerFuel)
		}
		c.scanSome()
	}
}

// scanSome scans an instalment's worth of marked cells.
func (c *collector) scanSome() {
	words := c.words
	var cells, scanned, far int64
	var previous Ref
	for len(c.stack) > 0 && cells+scanned/16 < 256 {
		r := c.stack[len(c.stack)-1]
		c.stack = c.stack[:len(c.stack)-1]
		if r-previous+nearWords > 2*nearWords {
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
		case KindWeakCell:
			values = values[1:]
		case KindWeakTable:
			c.tables = append(c.tables, r)
			values = nil
		default:
			if size > stride {
				c.long, values = append(c.long, span{r + 1, r + size}), nil
			}
		}
		c.markValues(values)
		cells++
		scanned += int64(len(values))
	}
	if c.cells += cells; c.cells <= cachedCells {
		far = 0
	}
	c.add(cells*fuelPerMark + far*fuelPerFarCell + scanned/wordsPerFuel)
}
