package account

import (
	"sync/atomic"

	"github.com/djs-go/djs/interp"
)

// A Budget is fuel and memory that sandboxes share. It is a heap.Pool. Any goroutine may use it.
type Budget struct {
	// Bytes does not change once the Budget is in use.
	Bytes      int64
	fuel, used atomic.Int64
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

// MemoryUsed returns the bytes that have been taken.
func (b *Budget) MemoryUsed() int64 { return b.used.Load() }

// Take reports whether there were this many bytes to take.
func (b *Budget) Take(bytes int64) bool {
	for {
		used := b.used.Load()
		if bytes > b.Bytes-used {
			return false
		}
		if b.used.CompareAndSwap(used, used+bytes) {
			return true
		}
	}
}

// Give returns bytes.
func (b *Budget) Give(bytes int64) { b.used.Add(-bytes) }
