package heap

import (
	"math/bits"
	"sync"
)

// arenas holds cleared arenas, by size, in eight classes for each doubling. So one that
// is reused is at most an eighth longer than what its heap asked and pays for.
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

// newArena returns this many words, all zero.
func newArena(words int) []Value {
	if pool := arenaPool(words); pool != nil {
		if reused, ok := pool.Get().(*[]Value); ok && cap(*reused) >= words {
			return (*reused)[:words]
		}
	}
	return make([]Value, words)
}

// recycle offers other heaps an arena of which only the first words were written.
func (h *Heap) recycle(arena []Value, written Ref) {
	if pool := arenaPool(cap(arena)); pool != nil && h.config.Stress == 0 {
		clear(arena[:written])
		pool.Put(&arena)
	}
}

// Rest says that no Go code holds a slice of an earlier arena. Only then may another
// heap have one, so that a stale slice never reaches into another sandbox.
func (h *Heap) Rest() {
	for _, arena := range h.outgrown {
		h.recycle(arena, Ref(len(arena)))
	}
	h.outgrown = nil
}

// maxOutgrownWords bounds the earlier arenas that wait for Rest.
const maxOutgrownWords = 1 << 16

func (h *Heap) move(words int64) {
	moved := newArena(int(words))
	copy(moved, h.Words[:h.Top])
	if len(h.Words) <= maxOutgrownWords && len(h.outgrown) < 2 {
		h.outgrown = append(h.outgrown, h.Words[:max(h.touched, h.Top)])
	}
	h.setWords(moved)
	h.touched = h.Top
}
