package heap

import (
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"
)

// A mapping is a large arena outside Go's heap, with addresses for all of its cap. It grows
// and shrinks in place, and Go's collector does not leave as much again for garbage.
//
// Its addresses are never unmapped, only reused, and no slice of it can fault while its heap lives.
type mapping struct{ *region }

type region struct {
	bytes []byte
	// usable is how much can be written, and held how much may take memory. The rest is zero.
	usable, held int
	// firstWords is the length that its heap's arena began with.
	firstWords int
}

const (
	// minMappedWords is the smallest arena that is worth a mapping.
	minMappedWords = 1 << 17
	// pageBytes is a multiple of any system's page.
	pageBytes = 64 << 10
	// maxWarmBytes is the most that a mapping keeps for its next heap.
	maxWarmBytes = 32 << 20
	// maxRegions leaves most of the 65,530 areas that Linux allows a process: a region takes
	// three, and Go's runtime dies if it is refused one.
	maxRegions = 8192
	// minUnseenBytes is how much mappings may hold before Go's collector is called for them.
	minUnseenBytes = 256 << 20
)

// regions has those that no heap uses, by the bits of their size.
var regions struct {
	warm [64]sync.Pool // of *mapping, cleared but with their memory

	mu   sync.Mutex
	cold [64][]*region
	// held is the sum of all, and lowest the least that it has been since a collection was asked for.
	held, lowest int64
	// These count regions, in use or not.
	guarded int
	all     atomic.Int32
}

// newMapping returns nil if the system gives none.
func newMapping(capBytes int64, guarded bool) *mapping {
	if guarded && CanGuard {
		if m := takeMapping(classOf(guardedBytes), reserveGuarded); m != nil {
			return m
		}
	}
	class := classOf(max(capBytes, pageBytes))
	return takeMapping(class, func() *region { return reserveRegion(1 << class) })
}

func takeMapping(class int, fresh func() *region) *mapping {
	if warm, ok := regions.warm[class].Get().(*mapping); ok {
		return warm
	}
	m := &mapping{takeCold(class)}
	if m.region == nil {
		if m.region = fresh(); m.region == nil {
			return nil
		}
	}
	runtime.AddCleanup(m, (*region).retire, m.region)
	return m
}

func reserveRegion(size int) *region {
	if regions.all.Add(1) <= maxRegions {
		if bytes, err := reserve(size); err == nil {
			return &region{bytes: bytes}
		}
	}
	regions.all.Add(-1)
	return nil
}

func takeCold(class int) (r *region) {
	regions.mu.Lock()
	defer regions.mu.Unlock()
	if last := len(regions.cold[class]) - 1; last >= 0 {
		r, regions.cold[class] = regions.cold[class][last], regions.cold[class][:last]
	}
	return r
}

func classOf(bytes int64) int { return bits.Len64(uint64(bytes - 1)) }

func (r *region) class() int { return classOf(int64(len(r.bytes))) }

func (r *region) retire() {
	r.vacate(0)
	regions.mu.Lock()
	defer regions.mu.Unlock()
	regions.cold[r.class()] = append(regions.cold[r.class()], r)
}

// hold notes how much memory a region may take. Go does not see it, so sandboxes that were
// dropped and not closed could pile up: each time that the sum doubles, it is asked to look.
func (r *region) hold(bytes int) {
	regions.mu.Lock()
	defer regions.mu.Unlock()
	regions.held, r.held = regions.held+int64(bytes-r.held), bytes
	if regions.lowest = min(regions.lowest, regions.held); regions.held > 2*regions.lowest+minUnseenBytes {
		regions.lowest = regions.held
		go runtime.GC()
	}
}

func wholePages(words int) int { return (words*wordBytes + pageBytes - 1) / pageBytes * pageBytes }

// words returns the start of the region, or nil if the system has no memory for it.
func (r *region) words(count int) []Value {
	size := wholePages(count)
	if size > len(r.bytes) || size > r.usable && commit(r.bytes[r.usable:size]) != nil {
		return nil
	}
	r.usable = max(r.usable, size)
	r.hold(max(r.held, size))
	return wordsOf(r.bytes)[:count:count]
}

// trim gives back the memory beyond this many words.
func (r *region) trim(words int) {
	if size := wholePages(words); size < r.held {
		discard(r.bytes[size:r.held])
		r.hold(size)
	}
}

// vacate is trim for a region that changes hands. The next heap can neither reach what this
// one could, nor find a word that strayed there.
func (r *region) vacate(words int) {
	if size := wholePages(words); size < r.usable {
		if discard(r.bytes[size:r.usable]); revoke(r.bytes[size:r.usable]) == nil {
			r.usable = size
		}
		r.hold(min(r.held, size))
	}
}

// recycle offers other heaps a mapping of which only the first words were written.
func (m *mapping) recycle(written int) {
	if wholePages(written) > maxWarmBytes {
		written = 0
	}
	m.vacate(written)
	clear(m.bytes[:m.held])
	regions.warm[m.class()].Put(m)
}
