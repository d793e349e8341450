package heap

import (
	"math/bits"
	"sync"
)

// arenas holds those in Go's heap that no heap uses, by size, in eight classes for each
// doubling. So one that is reused is at most an eighth longer than what its heap pays for.
var arenas [(maxPooledBits + 2) << classBits]sync.Pool

const (
	maxPooledBits = 22
	classBits     = 3
)

func arenaPool(words int) *sync.Pool {
	length := bits.Len(uint(words))
	if words > 1<<maxPooledBits || length <= classBits {
		return nil
	}
	return &arenas[length<<classBits|words>>(length-1-classBits)&(1<<classBits-1)]
}

// newArena returns this many words, of which the caller fills the first. The rest are zero.
func (h *Heap) newArena(words, filled int) []Value {
	// A process's first arena to grow may well be its only one, and nothing would reuse what it outgrew.
	isFirstToGrow := CanGuard && h.Words != nil && regions.all.Load() == 0
	if (words >= minMappedWords || isFirstToGrow || h.config.Guarding == GuardAll) && h.owner != nil && h.config.Stress == 0 && h.mapping == nil {
		if arena := h.mapArena(words); arena != nil {
			return arena
		}
	}
	if pool := arenaPool(words); pool != nil {
		// Its length is what was written.
		if used, ok := pool.Get().(*[]Value); ok && cap(*used) >= words {
			clear((*used)[min(filled, len(*used)):])
			return (*used)[:words]
		}
	}
	return make([]Value, words)
}

func (h *Heap) mapArena(words int) []Value {
	m := newMapping(h.config.Cap, h.config.Guarding != GuardNone)
	if m == nil {
		return nil
	}
	// What an earlier heap left is kept only within the cap, and not under a budget.
	if m.trim(int(h.config.Cap / wordBytes)); h.config.Pool != nil {
		m.trim(words)
	}
	arena := m.words(words)
	if arena != nil {
		h.mapping, m.firstWords = m, words
	}
	return arena
}

// recycle offers other heaps an arena, cut to the words that were written.
func (h *Heap) recycle(written []Value) {
	if pool := arenaPool(cap(written)); pool != nil && h.config.Stress == 0 {
		pool.Put(&written)
	}
}

func (h *Heap) written() []Value { return h.Words[:max(h.touched, h.Top)] }

// Rest says that no Go code holds a slice of an earlier arena. Only then may another
// heap have one, so that a stale slice never reaches into another sandbox.
func (h *Heap) Rest() {
	for _, arena := range h.outgrown {
		h.recycle(arena)
	}
	if h.outgrown, h.outgrownMapping = nil, nil; h.mapping != nil {
		h.mapping.trim(len(h.Words))
	}
}

// maxOutgrownWords bounds the earlier arenas that wait for Rest.
const maxOutgrownWords = 1 << 16

// setLength changes the arena's length. Its price is that of a copy, whether or not this
// platform needs one.
func (h *Heap) setLength(words int, pay *bill) {
	inPlace := h.inPlace(words)
	if inPlace != nil {
		for left := int(h.Top); left > 0; left -= stride * wordsMovedPerFuel {
			pay.add(int64(min(left, stride*wordsMovedPerFuel)) / wordsMovedPerFuel)
		}
		h.touched = min(h.touched, Ref(words))
		h.setWords(inPlace)
		return
	}
	before := h.mapping
	moved := h.newArena(words, int(h.Top))
	pay.move(moved, h.Words[:h.Top])
	if before != nil {
		h.mapping, h.outgrownMapping = nil, before
	} else if len(h.Words) <= maxOutgrownWords && len(h.outgrown) < 3 {
		h.outgrown = append(h.outgrown, h.written())
	}
	h.setWords(moved)
	h.touched = h.Top
}

// inPlace returns the arena with another length, or nil if it has to move for that.
func (h *Heap) inPlace(words int) []Value {
	switch {
	case h.mapping != nil && words < len(h.Words):
		h.mapping.trim(words)
		clear(h.Words[words:min(len(h.Words), wholePages(words)/wordBytes)])
		return h.Words[:words:words]
	case h.mapping != nil:
		return h.mapping.words(words)
	case words >= len(h.Words) && words <= cap(h.Words):
		return h.Words[:words]
	}
	return nil
}

// Close gives the memory back. The heap must not be used again.
func (h *Heap) Close() {
	if h.Rest(); h.mapping != nil {
		kept := len(h.written())
		if h.config.Pool != nil {
			kept = min(kept, h.mapping.firstWords) // the next heap under a budget would trim the rest
		}
		h.mapping.recycle(kept)
		h.mapping = nil
	} else if h.packed == nil {
		h.recycle(h.written())
	}
	h.Abandon()
}

// Abandon is Close for a heap that may be damaged, whose arena is not reused.
func (h *Heap) Abandon() {
	if h.mapping != nil {
		h.mapping.trim(0)
	}
	if h.pooled > 0 {
		h.config.Pool.Give(h.pooled)
	}
	*h = Heap{}
}
