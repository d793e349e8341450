// Package codegen emits register code for a resolved syntax tree. It is part of
// the engine's insides and is not an offered API.
//
// Functions are taken from a queue and built one at a time, in one walk each.
//
// Registers form a stack: parameters, then variables and temporaries as they
// are needed. Its height at an instruction is that instruction's Live. An
// expression is told where to put its value. A destination that is a variable is
// written last on every path, since the expression or a handler may still read
// it; any other destination serves as scratch space on the way.
//
// A variable lives in a register, or in a scope if a closure captures it, or in
// both if no other function assigns it. What does not fit the frame goes in one
// spill scope; a function that turns out to need it is built a second time.
//
// Each instruction belongs to one handler at most, so handler ranges are disjoint
// and in order. Code that cannot be reached is walked but not emitted.
package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// Prices in fuel, and sizes in bytes. Those of growing buffers allow for growth
// and for the final copy.
const (
	nodeFuel     = 6
	instrFuel    = 10
	entryFuel    = 30
	functionFuel = 200

	programBytes      = 256
	functionBytes     = 256
	instrBytes        = 9
	instrScratchBytes = 36
	entryBytes        = 16 // a constant, a position or a handler
	entryScratchBytes = 64
	variableBytes     = 24
)

// A program may have this many instructions. Only code that nests with statements
// or clean-ups absurdly deep comes near, as its size would be quadratic.
const (
	instrsPerSourceByte = 16
	instrsInAnyProgram  = 1 << 16
	maxInstrs           = 1 << 30
)

// A job is a function to build.
type job struct {
	info  *scope.Function
	node  *ast.Function // nil for code that has no node
	class *ast.Class    // for constructors and initializers
	name  string
	span  ast.Span
	// linksModule marks the function that runs when a module is linked.
	linksModule bool
}

// A unit is what the functions of one source share.
type unit struct {
	*scope.Info
	ledger  *ledger.Ledger
	tree    *ast.Program
	source  bytecode.Source
	program *bytecode.Program
	jobs    []job
	// instrsLeft counts down to the limit on code size.
	instrsLeft int64
	// stamp tells the entries of the function being built from stale ones.
	stamp     int32
	variables []variable // by the binding's index
	scopeRegs []reg      // by the scope's index
	kept      storage
	pool
	buffers
}

// Generate builds the program, all but its Lines.
func Generate(tree *ast.Program, info *scope.Info, source bytecode.Source, l *ledger.Ledger) *bytecode.Program {
	l.Spend(functionFuel, programBytes+variableBytes*int64(len(info.Bindings)+len(info.Scopes)))
	f := &builder{unit: unit{
		Info:       info,
		ledger:     l,
		tree:       tree,
		source:     source,
		program:    &bytecode.Program{Name: source.Name, Source: source.Text},
		instrsLeft: min(instrsInAnyProgram+instrsPerSourceByte*int64(len(source.Text)), maxInstrs),
		jobs:       make([]job, 0, len(info.Functions)),
		variables:  make([]variable, len(info.Bindings)),
		scopeRegs:  make([]reg, len(info.Scopes)),
	}}
	f.program.Bytes = programBytes + int64(len(source.Text)) + info.Retained
	f.reserve(len(source.Text))
	f.compileRegExps()
	f.enqueue(job{info: info.Top, span: tree.Span})
	if tree.Module {
		f.describeModule(f.enqueue(job{info: info.Top, span: tree.Span, linksModule: true}))
	}
	for i := 0; i < len(f.jobs); i++ {
		queued, instrsLeft := len(f.jobs), f.instrsLeft
		f.build(f.jobs[i], false)
		if f.spillSize > 0 {
			f.jobs, f.instrsLeft = f.jobs[:queued], instrsLeft
			f.build(f.jobs[i], true)
		}
		f.program.Functions = slab.Append(f.program.Functions, f.finish())
	}
	return f.program
}

func (u *unit) enqueue(j job) bytecode.FunctionIndex {
	u.ledger.Spend(entryFuel, 2*entryScratchBytes)
	u.keep(functionBytes + len(j.name))
	u.jobs = slab.Append(u.jobs, j)
	return bytecode.FunctionIndex(len(u.jobs) - 1)
}

// keep pays for memory that stays with the program.
func (u *unit) keep(bytes int) {
	u.ledger.Spend(int64(bytes/8), int64(bytes))
	u.program.Bytes += int64(bytes)
}

// grow pays for an entry in a buffer or a table that is dropped afterwards.
func (u *unit) grow() { u.ledger.Spend(entryFuel, entryScratchBytes) }
