package regex

import (
	"math/bits"
	"slices"

	"github.com/djs-go/djs/internal/engine/meter"
)

const (
	// maxNesting bounds groups and classes inside each other, and with them the Go stack.
	maxNesting = 1000
	// maxGroups bounds the capturing groups.
	maxGroups = 1<<15 - 1
	// maxClassTerms bounds the properties and nested classes of one class, so that
	// testing one character, which cannot pause, stays short.
	maxClassTerms = 1000
	// maxCompileSteps bounds one pattern. A step is a code unit of the pattern or
	// bytesPerStep of memory, so no program is larger than 32 MB.
	maxCompileSteps = 1_000_000
	// maxExpandedSize bounds the instructions of a graph for the Pike VM.
	maxExpandedSize = 1 << 16

	bytesPerStep       = 32
	stepsPerSourceUnit = 4
	fuelPerStep        = 8
	// fuelBatch is how much fuel is counted before the meter hears of it.
	fuelBatch = 1000
	// leaseBatch is the least that a compilation leases at a time.
	leaseBatch = 2048
)

// What things are counted as, on every platform. Each covers the 64-bit size
// and the thing's place in a slice that grows by doubling.
const (
	programBytes  = 256
	nodeBytes     = 128
	instBytes     = 80
	setBytes      = 48
	textBytes     = 40
	classBytes    = 128
	rangeBytes    = 16
	stringBytes   = 48
	nameBytes     = 160
	levelBytes    = 1024 // of Go stack, for a level of nesting
	registerBytes = 4
	frameBytes    = 12
)

// A Budget is the compile steps that the literals of one source share.
type Budget struct{ steps int64 }

// NewBudget returns the budget for a source of the given length.
func NewBudget(sourceLength int) *Budget {
	return &Budget{maxCompileSteps + stepsPerSourceUnit*int64(sourceLength)}
}

// An account pays for one compilation. Its first error sticks, and every loop of
// the parser and the emitter ends soon after.
type account struct {
	meter  meter.Meter
	shared *Budget
	err    error

	steps, settled, limit int64
	// used counts all memory, and kept the part that the program holds on to.
	used, kept, leased int64
}

func (a *account) refuse(reason string, offset int) {
	if a.err == nil {
		a.err = &SyntaxError{reason, offset}
	}
}

// step pays for n steps and reports whether the work may go on.
func (a *account) step(n int64) bool {
	a.steps += n
	if a.steps > a.limit {
		a.refuse("the pattern is too large", 0)
	} else if a.steps-a.settled >= fuelBatch/fuelPerStep {
		a.settle()
	}
	return a.err == nil
}

// sortPaying sorts for a fixed number of steps, so that the price does not depend on
// the library's algorithm. It pays in instalments, between which a run can pause.
func sortPaying[T uint64 | []rune](a *account, items []T, steps int64, compare func(x, y T) int) bool {
	const comparisonsPerInstalment = 512
	instalment := 1 + steps*comparisonsPerInstalment/int64(1+len(items)*bits.Len(uint(len(items))))
	pay := func() {
		due := min(instalment, steps)
		steps -= due
		a.step(due)
	}
	comparisons := 0
	slices.SortFunc(items, func(x, y T) int {
		if comparisons++; comparisons%comparisonsPerInstalment == 0 {
			pay()
		}
		if a.err != nil {
			return 0
		}
		return compare(x, y)
	})
	for steps > 0 && a.err == nil {
		pay()
	}
	return a.err == nil
}

// settle charges the steps so far, even those of a pattern that is refused.
func (a *account) settle() {
	if _, refused := a.err.(*SyntaxError); a.err != nil && !refused {
		return
	}
	steps := max(min(a.steps, a.limit)-a.settled, 0)
	a.settled += steps
	if a.shared != nil {
		if a.shared.steps -= steps; a.shared.steps < 0 {
			a.refuse("the regular expressions of this source are too large together", 0)
		}
	}
	if err := a.meter.Charge(steps * fuelPerStep); err != nil {
		a.err = err
	}
}

// use pays for memory that is garbage once the pattern is compiled.
func (a *account) use(bytes int64) bool {
	a.used += bytes
	if a.step((bytes+bytesPerStep-1)/bytesPerStep) && a.used > a.leased {
		more := max(a.used-a.leased, leaseBatch)
		if a.err = a.meter.Lease(more); a.err == nil {
			a.leased += more
		}
	}
	return a.err == nil
}

// keep pays for memory that the program holds.
func (a *account) keep(bytes int64) bool {
	a.kept += bytes
	return a.use(bytes)
}
