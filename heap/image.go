package heap

import (
	"bytes"
	"slices"
)

// An image is the pinned cells as they were first made, in chunks of whole
// cells. A chunk that still equals its original refers to nothing outside the
// image, so a collection compares it and skips it.
type image struct {
	words  []Value
	chunks []Ref // where each chunk ends
}

const chunkWords = 96

// Pin makes all cells part of the image, after which the heap may only be cloned. There must
// be no gaps between them, so it follows a collection unless nothing was dropped.
func (h *Heap) Pin() {
	img := &image{words: h.Words[:h.Top]}
	start := Ref(0)
	for r := Ref(0); r < h.Top; {
		if r += cellWords(h.Words[r]); r-start >= chunkWords || r == h.Top {
			img.chunks = append(img.chunks, r)
			start = r
		}
	}
	h.image, h.imageEnd, h.owner, h.collector = img, h.Top, nil, collector{}
	h.Atoms.share(h)
	h.Transitions.share(h)
}

// changedImageCells lists the cells of the chunks that differ from the original.
func (h *Heap) changedImageCells(cells []Ref) []Ref {
	if h.image == nil {
		return cells
	}
	start := Ref(0)
	for _, end := range h.image.chunks {
		if !bytes.Equal(view[byte](h.Words[start:end]), view[byte](h.image.words[start:end])) {
			for r := start; r < end; r += cellWords(h.Words[r]) {
				cells = append(cells, r)
			}
		}
		start = end
	}
	return cells
}

// Clone returns an independent copy of the heap for a new owner, who inherits
// its leases. Its loans are then the original's to hold, and free. It only reads h.
func (h *Heap) Clone(owner Owner, config Config) (*Heap, error) {
	c := new(Heap)
	if err := h.CloneTo(c, owner, config); err != nil {
		return nil, err
	}
	return c, nil
}

// CloneTo is Clone into a zero Heap, which is what Close leaves.
func (h *Heap) CloneTo(c *Heap, owner Owner, config Config) error {
	h.Atoms.cloneTo(&c.Atoms)
	h.Transitions.cloneTo(&c.Transitions)
	c.Top, c.config, c.owner, c.image, c.imageEnd, c.leased = h.Top, config, owner, h.image, h.imageEnd, h.leased-h.loans.leased
	c.externals, c.freeExternals = slices.Clone(h.externals), slices.Clone(h.freeExternals)
	for i := range c.externals {
		c.externals[i].loan = false
	}
	const pageWords = 1024 // Go allocates whole pages, so the rest of the last one is free room
	size := (int(h.Top) + max(firstRoom, config.Room) + pageWords - 1) &^ (pageWords - 1)
	if c.Used() > c.ceiling() {
		return ErrFull
	}
	if !c.back(int64(size)*wordBytes + c.leased) {
		return ErrPool
	}
	if owner == nil { // it is only to be cloned in turn
		c.setWords(slices.Clone(h.Words[:h.Top]))
	} else {
		c.setWords(c.newArena(size, int(h.Top)))
		copy(c.Words, h.Words[:h.Top])
	}
	c.setTrigger(0)
	c.setLimit()
	return nil
}
