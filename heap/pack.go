package heap

import (
	"bytes"
	"slices"
)

// packed is an arena without what it has in common with the image.
type packed struct {
	length int
	// blocks has where each changed block of the image starts. Their words come first
	// in words, and then all that follows the image.
	blocks []Ref
	words  []Value
}

const (
	blockWords = 16
	// spanWords is compared at once, since most of the image is as it was.
	spanWords = 16 * blockWords
	// maxPackedImages is the size of arena, in images, beyond which packing saves too little.
	maxPackedImages = 4
)

// Pack makes a small heap that nobody is working on take little memory. Until Unpack it has
// no Words. Nothing that is counted changes.
func (h *Heap) Pack() {
	if h.image == nil || h.packed != nil || h.mapping != nil || h.config.Stress > 0 || h.Top > maxPackedImages*h.imageEnd {
		return
	}
	differs := func(from, size Ref) bool {
		to := min(from+size, h.imageEnd)
		return !bytes.Equal(view[byte](h.Words[from:to]), view[byte](h.image.words[from:to]))
	}
	p := &packed{length: len(h.Words)}
	for span := Ref(0); span < h.imageEnd; span += spanWords {
		if !differs(span, spanWords) {
			continue
		}
		for block := span; block < min(span+spanWords, h.imageEnd); block += blockWords {
			if differs(block, blockWords) {
				p.blocks = append(p.blocks, block)
			}
		}
	}
	p.words = slices.Grow(p.words, len(p.blocks)*blockWords+int(h.Top-h.imageEnd))
	for _, block := range p.blocks {
		p.words = append(p.words, h.Words[block:min(block+blockWords, h.imageEnd)]...)
	}
	p.words = append(p.words, h.Words[h.imageEnd:h.Top]...)
	h.Rest()
	h.recycle(h.written())
	h.setWords(nil)
	h.packed, h.collector = p, collector{}
}

// Unpack undoes Pack, if there was one.
func (h *Heap) Unpack() {
	p := h.packed
	if p == nil {
		return
	}
	arena, rest := h.newArena(p.length, int(h.Top)), p.words
	copy(arena, h.image.words)
	for _, block := range p.blocks {
		rest = rest[copy(arena[block:min(block+blockWords, h.imageEnd)], rest):]
	}
	copy(arena[h.imageEnd:], rest)
	h.setWords(arena)
	h.packed, h.touched = nil, h.Top
}
