package parser

import (
	"fmt"
	"math"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/internal/engine/wasmstack"
)

// maxSource keeps offsets within an int32.
const maxSource = math.MaxInt32 - 1024

// Leases are fixed sizes, in bytes. Each token pays for the small nodes and list
// slots that it can give rise to, and the larger things pay extra.
const (
	tokenSize    = 64
	entrySize    = 128 // a property, a class member, a pattern's element or a table's name
	functionSize = 160

	// batchSize is the least that is leased at a time.
	batchSize = 2048
	// bytesPerFuel prices the work of parsing by the memory that it fills.
	bytesPerFuel = 2
	// copiedPerFuel prices a plain copy.
	copiedPerFuel = 16
)

// Weights of nesting, which follow the Go stack that a construct takes.
const (
	plainWeight   = 1
	bracketWeight = 2
)

// leaseSource pays for the scanner's copy of the source. The scanner pays for
// reading it, as it goes.
func (p *parser) leaseSource(size int) {
	if size > maxSource {
		p.fail(0, fmt.Sprintf("the source is longer than %d bytes", maxSource))
	}
	p.prepay(0, int64(size))
}

// pay pays for size bytes that are about to be allocated.
func (p *parser) pay(size int) {
	if p.credit -= int64(size); p.credit < 0 {
		p.refill()
	}
}

func (p *parser) refill() {
	wasmstack.Empty()
	size := batchSize - p.credit
	p.prepay(size/bytesPerFuel, size)
	p.credit = batchSize
}

func (p *parser) charge(fuel int64) {
	if err := p.meter.Charge(fuel); err != nil {
		panic(bailout{err})
	}
}

func (p *parser) prepay(fuel, size int64) {
	p.charge(fuel)
	if err := p.meter.Lease(size); err != nil {
		panic(bailout{err})
	}
	p.leased += size
}

func (p *parser) descend(weight int) {
	if p.depth += weight; p.depth > ast.MaxDepth {
		p.overflow()
	}
}

func (p *parser) ascend(weight int) { p.depth -= weight }

// overflow is kept out of line so that descend can be inlined.
//
//go:noinline
func (p *parser) overflow() { p.fail(p.tok.Start, "stack overflow") }
