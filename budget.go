package djs

import (
	"sync/atomic"

	"github.com/djs-go/djs/interp"
)

// A Budget is fuel and memory that several sandboxes share through [WithBudget]: those
// of one tenant, or a sandbox and the ones that its tools start. Any goroutine may use it.
//
// A run may spend at most the fuel that was left when it began, and ends sooner if
// others spend that first. Runs that execute at the same moment may each overdraw it by
// about 16,000 units. Memory is taken as a sandbox's arena grows, and comes back as it
// shrinks and when the sandbox is closed.
type Budget struct {
	fuel   atomic.Int64
	memory memoryPool
}

// NewBudget returns a budget of this much fuel and this many bytes. Either may be [Unlimited].
func NewBudget(fuel, bytes int64) *Budget {
	b := &Budget{memory: memoryPool{size: bytes}}
	b.AddFuel(fuel)
	return b
}

// AddFuel tops the fuel up. An amount that is not positive adds nothing.
func (b *Budget) AddFuel(fuel int64) {
	for fuel > 0 {
		if old := b.fuel.Load(); b.fuel.CompareAndSwap(old, min(old+min(fuel, 2*interp.NoLimit), 2*interp.NoLimit)) {
			return
		}
	}
}

// FuelLeft returns the fuel that has not been spent.
func (b *Budget) FuelLeft() int64 { return max(0, b.fuel.Load()) }

// MemoryUsed returns the bytes that sandboxes hold.
func (b *Budget) MemoryUsed() int64 { return b.memory.used.Load() }

// memoryPool is a heap.Pool.
type memoryPool struct {
	size int64
	used atomic.Int64
}

func (p *memoryPool) Take(bytes int64) bool {
	for {
		used := p.used.Load()
		if bytes > p.size-used {
			return false
		}
		if p.used.CompareAndSwap(used, used+bytes) {
			return true
		}
	}
}

func (p *memoryPool) Give(bytes int64) { p.used.Add(-bytes) }
