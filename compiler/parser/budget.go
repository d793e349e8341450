package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/internal/engine/wasmstack"
)

// Prices in fuel.
const (
	tokenFuel    = 24
	nameFuel     = 8
	functionFuel = 60
	// lookAheadFuel covers an error and its panic.
	lookAheadFuel = 600
	// bytesPerFuel prices fresh memory.
	bytesPerFuel = 4
)

// The least that is bought from the meter at a time.
const (
	fuelBatch = 256
	byteBatch = 2048
)

// Weights of nesting, which follow the Go stack that a construct takes.
const (
	plainWeight   = 1
	bracketWeight = 2
)

// Pay pays for memory that is about to be allocated.
func (p *parser) Pay(bytes int64) {
	p.Work(bytes / bytesPerFuel)
	if p.bytes -= bytes; p.bytes < 0 {
		lease := byteBatch - p.bytes
		p.check(p.meter.Lease(lease))
		p.leased, p.bytes = p.leased+lease, byteBatch
	}
}

// Work pays for work that is about to be done.
func (p *parser) Work(fuel int64) {
	if p.fuel -= fuel; p.fuel < 0 {
		p.refuel()
	}
}

func (p *parser) refuel() {
	wasmstack.Empty()
	for p.fuel < 0 {
		bought := min(fuelBatch-p.fuel, ledger.MaxPurchase)
		p.check(p.meter.Charge(bought))
		p.fuel += bought
	}
}

func (p *parser) check(err error) {
	if err != nil {
		panic(bailout{err})
	}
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
