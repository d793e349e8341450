package djs

import "github.com/djs-go/djs/internal/host/account"

// A Budget is fuel and memory that several sandboxes share through [WithBudget]: those
// of one tenant, or a sandbox and the ones that its tools start. Any goroutine may use it.
//
// A run ends when the fuel is gone, whoever spent it. Runs that execute at the same moment
// may each overdraw it by about 16,000 units. Memory is taken as a sandbox's arena grows,
// and comes back as it shrinks and when the sandbox is closed.
type Budget struct{ inner account.Budget }

// NewBudget returns a budget of this much fuel and this many bytes. Either may be [Unlimited].
func NewBudget(fuel, bytes int64) *Budget {
	b := &Budget{account.Budget{Bytes: bytes}}
	b.AddFuel(fuel)
	return b
}

// AddFuel tops the fuel up, also for runs in progress. An amount that is not positive adds nothing.
func (b *Budget) AddFuel(fuel int64) { b.inner.AddFuel(fuel) }

// FuelLeft returns the fuel that has not been spent.
func (b *Budget) FuelLeft() int64 { return b.inner.FuelLeft() }

// MemoryUsed returns the bytes that sandboxes hold.
func (b *Budget) MemoryUsed() int64 { return b.inner.MemoryUsed() }
