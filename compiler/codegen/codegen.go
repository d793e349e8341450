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
// both if no other function assigns it. What does not fit the frame, be it a
// variable, a temporary or a scope, goes in one spill scope; a function that turns
// out to need it is built a second time.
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

// Prices in fuel.
const (
	nodeFuel     = 6
	instrFuel    = 10
	entryFuel    = 30
	functionFuel = 200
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
	// inferred marks a name that is only for stacks.
	inferred bool
	// linksModule marks the function that runs when a module is linked.
	linksModule bool
}

// A unit is what the functions of one source share.
type unit struct {
	*scope.Info
	ledger *ledger.Ledger
	// lasting pays for what the program keeps.
	lasting *ledger.Tally
	tree    *ast.Program
	source  bytecode.Source
	program *bytecode.Program
	jobs    []job
	// instrsLeft counts down to the limit on code size.
	instrsLeft int64
	// stamp tells the entries of the function being built from stale ones.
	stamp     int32
	variables []variable  // by the binding's index
	homes     []scopeHome // by the scope's index
	kept      storage
	pool
	buffers
}

// Generate builds the program, all but its Lines. Its Bytes leaves out the texts that
// come from the tree.
func Generate(tree *ast.Program, info *scope.Info, source bytecode.Source, l *ledger.Ledger) *bytecode.Program {
	l.Spend(functionFuel, 0)
	f := &builder{unit: unit{
		Info:       info,
		ledger:     l,
		lasting:    l.NewTally(),
		tree:       tree,
		source:     source,
		instrsLeft: min(instrsInAnyProgram+instrsPerSourceByte*int64(len(source.Text)), maxInstrs),
		// A class has up to three functions without a node, and a module two.
		jobs:      slab.Make[job](l, int(info.Functions.Len()+3*info.Classes.Len()+2))[:0],
		variables: slab.Make[variable](l, int(info.Bindings.Len()+1)),
		homes:     slab.Make[scopeHome](l, int(info.Scopes.Len()+1)),
	}}
	f.program = slab.New(f.lasting, bytecode.Program{Name: source.Name, Source: source.Text, TypeScript: source.TypeScript})
	f.program.Functions = slab.Make[*bytecode.Function](f.lasting, cap(f.jobs))[:0]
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
		f.program.Functions = slab.Append(f.lasting, f.program.Functions, f.finish())
	}
	f.program.Bytes = f.lasting.Bytes + info.GlobalBytes + info.Retained
	return f.program
}

func (f *builder) enqueue(j job) bytecode.FunctionIndex {
	f.ledger.Spend(entryFuel, 0)
	f.jobs = slab.Append(f.ledger, f.jobs, j)
	return bytecode.FunctionIndex(len(f.jobs) - 1)
}
