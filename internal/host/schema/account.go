package schema

import (
	"fmt"

	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/engine/wasmstack"
	"github.com/djs-go/djs/internal/host/plain"
)

const (
	// fuelBatch is how much fuel is counted before the meter hears of it, and the most
	// that it hears of at once.
	fuelBatch = 1024
	// leaseBatch is the least that is leased at a time.
	leaseBatch = 4 << 10

	fuelPerStep   = 3
	fuelPerLookup = 6
	fuelPerInsert = 24
	// bytesPerFuel is how much memory a unit allocates or compares, and charactersPerFuel
	// how much text it decodes or hashes.
	bytesPerFuel      = 16
	charactersPerFuel = 2

	// maxDepth lets a recursive schema take a few levels for each that data can have.
	maxDepth = 4 * plain.MaxDepth
	// levelBytes is the Go stack that a level counts for.
	levelBytes = 1024
	wasmLevels = 64
	// entryBytes is what an entry of a Go map counts for, beside what it points to.
	entryBytes = 80
)

// An account pays for one compilation or check. Its first error sticks, every method
// reports false from then on, and every loop ends soon after.
type account struct {
	meter meter.Meter
	err   error

	spent, charged int64
	used, leased   int64
	depth, deepest int
}

func (a *account) fail(err error) bool {
	if a.err == nil {
		a.err = err
	}
	return false
}

// pay is for work that is about to be done.
func (a *account) pay(fuel int) bool {
	if a.spent += int64(fuel); a.spent-a.charged >= fuelBatch {
		a.settle()
	}
	return a.err == nil
}

func (a *account) settle() {
	for a.charged < a.spent {
		due := min(a.spent-a.charged, fuelBatch)
		a.charged += due
		if err := a.meter.Charge(due); err != nil {
			a.err, a.charged = err, a.spent
		}
	}
}

// lookUp pays for finding a key in a Go map.
func (a *account) lookUp(key string) bool { return a.pay(fuelPerLookup + len(key)/bytesPerFuel) }

// insert pays for adding a key to a Go map.
func (a *account) insert(key string) bool {
	return a.pay(fuelPerInsert+len(key)/bytesPerFuel) && a.use(1, entryBytes)
}

// use pays for memory that is about to be allocated.
func (a *account) use(count, bytesEach int) bool {
	bytes := int64(count) * int64(bytesEach)
	if a.used += bytes; a.used > a.leased && a.err == nil {
		more := max(a.used-a.leased, leaseBatch)
		if a.err = a.meter.Lease(more); a.err != nil {
			return false
		}
		a.leased += more
	}
	a.spent += bytes / bytesPerFuel
	return a.pay(0)
}

// free says that memory is garbage. Its lease serves the next use.
func (a *account) free(count, bytesEach int) { a.used -= int64(count) * int64(bytesEach) }

// enter starts a level of recursion. If it reports true, leave must follow.
func (a *account) enter() bool {
	if a.depth == a.deepest {
		if a.depth == maxDepth {
			problem := fmt.Sprintf("is nested too deep for its schema: checking it takes more than %d levels", maxDepth)
			return a.fail(&plain.Error{Problem: problem, OverLimit: true})
		}
		// The first levels fit the stack that any goroutine of a run has.
		if a.deepest++; a.deepest > 4 && !a.use(1, levelBytes) {
			return false
		}
	}
	if a.depth++; wasmstack.Needed && a.depth%wasmLevels == 0 {
		wasmstack.Empty()
	}
	return true
}

func (a *account) leave() { a.depth-- }

// close pays what is due and releases every lease.
func (a *account) close() error {
	a.settle()
	a.meter.Release(a.leased)
	a.leased = 0
	return a.err
}
