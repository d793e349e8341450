package heap

import (
	"math/bits"
	"slices"
)

// poison fills what the stress mode has moved away from. As a reference it is
// out of bounds.
const poison = Value(TagObject)<<32 | 0xFFFF_FFF0

// collect marks and compacts. The payer, if there is one, is left with a bill to settle.
func (h *Heap) collect(payer Owner) {
	h.peak, h.touched = h.Peak(), max(h.touched, h.Top)
	c := &h.collector
	c.words, c.imageEnd = h.Words, h.imageEnd
	blocks := int(h.Top/64) + 1
	c.live = slices.Grow(c.live[:0], blocks)[:blocks]
	c.target = slices.Grow(c.target[:0], blocks)[:blocks]
	clear(c.live)
	c.markWords(0, h.imageEnd)
	c.bill, c.cells = bill{owner: payer, owed: fuelPerCollection}, 0

	h.owner.ForgetDead()
	h.markAll()

	to, start := h.Words, h.imageEnd
	if h.config.Stress > 0 {
		to, start = h.otherArena()
	}
	end := c.plan(start)
	h.owner.VisitRoots(&Visitor{c: c, moving: true})
	h.Atoms.sweep(h)
	h.Transitions.sweep(h)
	h.sweepExternals()
	for _, r := range c.changed {
		c.update(r)
	}
	c.slide(to, h.Top)
	if h.config.Stress > 0 {
		copy(to, h.Words[:h.imageEnd])
		Fill(h.Words[h.imageEnd:h.Top], poison)
		c.spare = h.Words
		h.setWords(to)
	}
	h.Top = end

	c.words = nil
}

// otherArena returns where the stress mode moves the cells to: another slice, at
// an offset that differs each time, as far as the cap has room for it.
func (h *Heap) otherArena() ([]Value, Ref) {
	c := &h.collector
	const shifts = 7
	room := int64(c.shift) + (h.config.Cap-h.Used())/wordBytes
	c.shift = Ref(max(1, min(int64(c.shift%shifts+1), room)))
	size := max(len(h.Words), int(h.Top+shifts))
	c.spare = slices.Grow(c.spare[:0], size)[:size]
	return c.spare, h.imageEnd + c.shift
}

// plan works out where every live word goes, and returns the new top.
func (c *collector) plan(start Ref) Ref {
	next := start - c.imageEnd
	for i, block := range c.live {
		if i%stride == 0 {
			c.add(int64(min(stride, len(c.live)-i)))
		}
		c.target[i] = next
		next += Ref(bits.OnesCount64(block))
	}
	c.unmoved = c.imageEnd
	if start == c.imageEnd {
		c.unmoved = c.skip(c.imageEnd, ^uint64(0))
	}
	return next
}

// skip returns the first word from r on whose bit differs from those of pattern,
// or the end of the bitmap.
func (c *collector) skip(r Ref, pattern uint64) Ref {
	if rest := (c.live[r/64] ^ pattern) >> (r % 64); rest != 0 {
		return r + Ref(bits.TrailingZeros64(rest))
	}
	for i := r/64 + 1; i < Ref(len(c.live)); i++ {
		if block := c.live[i] ^ pattern; block != 0 {
			return i*64 + Ref(bits.TrailingZeros64(block))
		}
	}
	return Ref(len(c.live)) * 64
}

// forward returns where a live word moves to.
func (c *collector) forward(r Ref) Ref {
	if r < c.unmoved {
		return r
	}
	return c.target[r/64] + Ref(bits.OnesCount64(c.live[r/64]&(1<<(r%64)-1)))
}

// slide updates and moves each run of live cells.
func (c *collector) slide(to []Value, top Ref) {
	for start := c.skip(c.imageEnd, 0); start < top; {
		end := c.skip(start, ^uint64(0))
		for start < end {
			r, cells := start, int64(0)
			for stop := min(end, start+stride); r < stop; cells++ {
				r += c.update(r)
			}
			if c.add(cells*fuelPerUpdate + int64(min(r-start, stride))/wordsPerFuel); start >= c.unmoved {
				c.move(to[c.forward(start):], c.words[start:r])
			}
			start = r
		}
		start = c.skip(end, 0)
	}
}

func (c *collector) updateValues(values []Value) {
	for i, v := range values {
		if v.IsRef() && v.Ref() >= c.unmoved {
			values[i] = v>>32<<32 | Value(c.forward(v.Ref()))
		}
	}
}

// update points a cell at where its references move to, clears the weak ones
// that died, and returns its size.
func (c *collector) update(r Ref) Ref {
	header := c.words[r]
	size := cellWords(header)
	values := c.words[r+1 : r+size]
	switch header.Kind() {
	case KindObject:
		c.words[r] = Pair(c.forward(header.Ref()), header.High())
		values[0] = Pair(c.forward(values[0].Ref()), c.forward(values[0].High()))
		values = values[1:]
	case KindBytes:
		return size
	case KindString:
		values[0] = Pair(values[0].Ref(), c.forward(values[0].High()))
		return size
	case KindSlice, KindRope:
		values[0] = Pair(values[0].Ref(), c.forward(values[0].High()))
		values = values[1:]
	case KindCode:
		var caches []Value
		values, caches = codeParts(c.words, r)
		c.updateCaches(caches)
	case KindWeakCell:
		if values[0].IsRef() && !c.isLive(values[0].Ref()) {
			values[0] = Hole
		}
	case KindWeakTable:
		for part := range slices.Chunk(values, stride) {
			c.add(int64(len(part)) / 2)
			for i := 0; i+1 < len(part); i += 2 {
				if part[i].IsRef() && !c.isLive(part[i].Ref()) {
					part[i], part[i+1] = Done, Undefined
				}
			}
		}
	}
	for ; len(values) > stride; values = values[stride:] {
		c.updateValues(values[:stride])
		c.add(stride / 2)
	}
	c.updateValues(values)
	return size
}

func (c *collector) updateCaches(caches []Value) {
	c.add(int64(len(caches)) / wordsPerFuel)
	for i := 0; i < len(caches); i += 2 {
		switch first, second := caches[i].Ref(), caches[i].High(); {
		case caches[i] == 0:
		case c.isLive(first) && c.isLive(second):
			caches[i] = Pair(c.forward(first), c.forward(second))
		default:
			caches[i], caches[i+1] = 0, 0
		}
	}
}
