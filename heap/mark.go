package heap

import "slices"

// collector is the scratch state of a collection. It is a few percent of the
// arena, and does not count against the cap.
type collector struct {
	words    []Value
	imageEnd Ref
	// live has a bit for every word of the image, and of every marked cell.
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

func (c *collector) isLive(r Ref) bool { return c.live[r/64]>>(r%64)&1 != 0 }

func (c *collector) mark(r Ref) {
	if !c.isLive(r) {
		c.live[r/64] |= 1 << (r % 64)
		c.stack = append(c.stack, r)
	}
}

// markValues takes at most a stride of values.
func (c *collector) markValues(values []Value) {
	n := len(c.stack)
	stack := slices.Grow(c.stack, len(values)+1)
	c.stack = stack[:pushValues(c.live, stack[:cap(stack)], n, values)]
}

// push marks a cell, and returns the stack's new height. Whether a cell is marked already
// cannot be predicted, so it has no branch, and needs room for one that it does not keep.
func push(live []uint64, stack []Ref, height int, r Ref) int {
	block := live[r/64]
	live[r/64], stack[height] = block|1<<(r%64), r
	return height + int(^block>>(r%64)&1)
}

func pushValues(live []uint64, stack []Ref, height int, values []Value) int {
	for _, v := range values {
		if v.IsRef() {
			height = push(live, stack, height, v.Ref())
		}
	}
	return height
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

// batchCells is how many headers are fetched at once, so that their cache misses overlap.
const batchCells = 16

// scanSome scans an instalment's worth of marked cells.
func (c *collector) scanSome() {
	var cells, scanned, far int64
	var previous Ref
	var batch [batchCells]struct {
		header Value
		cell   Ref
	}
	for words := c.words; len(c.stack) > 0 && cells+scanned/16 < 256; {
		rest := max(0, len(c.stack)-batchCells)
		taken := batch[:len(c.stack)-rest]
		for i, r := range c.stack[rest:] {
			taken[i].cell, taken[i].header = r, words[r]
			if r-previous+nearWords > 2*nearWords {
				far++
			}
			previous = r
		}
		c.stack = c.stack[:rest]
		for i := range taken {
			scanned += int64(c.scan(taken[i].cell, taken[i].header))
		}
		cells += int64(len(taken))
	}
	if c.cells += cells; c.cells <= cachedCells {
		far = 0
	}
	c.add(cells*fuelPerMark + far*fuelPerFarCell + scanned/wordsPerFuel)
}

// maxScanned is the most values of a cell that are marked at once. Any object has fewer.
const maxScanned = 256

// scan marks what a cell refers to, and returns how many values it has looked at.
func (c *collector) scan(r Ref, header Value) int {
	if header&flagAwaited != 0 {
		c.wake(r)
	}
	if cap(c.stack)-len(c.stack) < maxScanned+4 {
		c.stack = slices.Grow(c.stack, maxScanned+4)
	}
	words, live, stack, height := c.words, c.live, c.stack[:cap(c.stack)], len(c.stack)
	from, end := r+1, r+cellWords(header)
	if size := end - r; size+r%64 < 64 {
		live[r/64] |= (1<<(size%64) - 1) << (r % 64)
	} else {
		c.markWords(r, size)
	}
	switch header.Kind() {
	case KindObject:
		height = push(live, stack, height, header.Ref())
		if vectors := words[from]; vectors != 0 {
			height = push(live, stack, height, vectors.Ref())
			height = push(live, stack, height, vectors.High())
		}
		from++
	case KindBytes:
		return 0
	case KindString:
		height = push(live, stack, height, words[from].High())
		from = end
	case KindSlice, KindRope:
		height = push(live, stack, height, words[from].High())
		from++
	case KindCode:
		from = r + CodeStart + words[r+1].Ref()
		end = from + words[r+1].High()
	case KindWeakCell:
		from++
	case KindWeakTable:
		c.tables = append(c.tables, r)
		return 0
	}
	if end-from > maxScanned {
		c.long, end = append(c.long, span{from, end}), from
	}
	c.stack = c.stack[:pushValues(live, stack, height, words[from:end])]
	return int(end - from)
}
