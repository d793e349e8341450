// Package meter is how the stages that know nothing of the VM, the compiler
// and the regex engine, pay for their work and their Go memory.
//
// A unit of fuel is about 2 to 3 ns of work. Amounts must be the same on every
// platform, so they come from counts and fixed sizes, never from unsafe.Sizeof
// or a slice's capacity.
package meter

// A Meter is paid before work is done. Its errors are passed up unchanged.
type Meter interface {
	// Charge pays fuel. It may pause the run, so long work calls it at least
	// every few thousand units. It moves nothing in the arena.
	Charge(units int64) error
	// Lease counts bytes of Go memory against the heap cap. It may collect,
	// which kills every slice into the arena.
	Lease(bytes int64) error
	// Release returns leased bytes.
	Release(bytes int64)
}

// Free is the Meter for work that no run pays for.
type Free struct{}

// Charge accepts any amount.
func (Free) Charge(int64) error { return nil }

// Lease accepts any amount.
func (Free) Lease(int64) error { return nil }

// Release does nothing.
func (Free) Release(int64) {}
