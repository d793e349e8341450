// Package codegen emits register code for a resolved syntax tree. It is part of
// the engine's insides and is not an offered API.
//
// Functions are built one at a time, in one walk each, and in the order of the source, which
// is that of the tree in memory.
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
	"slices"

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
	index bytecode.FunctionIndex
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
	// jobs is a stack, with the next function of the source on top.
	jobs []job
	// instrsLeft counts down to the limit on code size. Those that are prepaid have been taken
	// from it, and the buffers have room for them.
	instrsLeft, prepaid int64
	// stamp tells the entries of the function being built from stale ones.
	stamp     int32
	variables []variable  // by the binding's index
	homes     []scopeHome // by the scope's index
	kept      storage
	pool
	buffers
}

// A Room holds a generator and the start of its buffers. It serves once until it is cleared,
// and whoever holds it pays for it. No program points into it.
type Room struct {
	scratch
	plain   plainBuffers
	strings slab.Names[pooledString]
}

// Clear drops all that the room has of a source.
func (r *Room) Clear() {
	r.scratch, r.plain = scratch{}, plainBuffers{}
	r.strings.Reset()
}

type scratch struct {
	builder builder
	lasting ledger.Tally

	jobs      [16]job
	constants [32]bytecode.Constant
	cleanups  [2]cleanup
	links     [16]ast.Expr
	tests     [8]pendingTest
	placing   [16]*scope.Binding
}

// plainBuffers has no pointers, so Go clears it without its write barrier.
type plainBuffers struct {
	variables [32]variable
	homes     [32]scopeHome
	code      [128]bytecode.Instr
	notes     [128]instrNote
	positions [64]bytecode.Position
	labels    [32]labelState
	handlers  [8]handler
}

// zeroed returns n values: the start of an unused array, if that is long enough.
func zeroed[T any](l *ledger.Ledger, array []T, n int32) []T {
	if int(n) <= len(array) {
		return array[:n:n]
	}
	return slab.Make[T](l, int(n))
}

// Generate builds the program, all but its Lines. Its Bytes leaves out the texts that
// come from the tree.
func (r *Room) Generate(tree *ast.Program, info *scope.Info, source bytecode.Source, l *ledger.Ledger) *bytecode.Program {
	l.Work(functionFuel)
	f := &r.builder
	r.lasting = l.Tally()
	f.Info, f.ledger, f.lasting, f.tree, f.source = info, l, &r.lasting, tree, source
	f.strings = &r.strings
	f.instrsLeft = min(instrsInAnyProgram+instrsPerSourceByte*int64(len(source.Text)), maxInstrs)
	frames := info.Frames + int32(flag(tree.Module))
	f.jobs = r.jobs[:0]
	f.variables, f.homes = zeroed(l, r.plain.variables[:], info.Bindings.Len()+1), zeroed(l, r.plain.homes[:], info.Scopes.Len()+1)
	f.code, f.notes, f.constants, f.positions = r.plain.code[:0], r.plain.notes[:0], r.constants[:0], r.plain.positions[:0]
	f.labels, f.handlers, f.cleanups = r.plain.labels[:0], r.plain.handlers[:0], r.cleanups[:0]
	f.links, f.tests, f.placing = r.links[:0], r.tests[:0], r.placing[:0]
	f.program = slab.New(f.lasting, bytecode.Program{Name: source.Name, Source: source.Text, TypeScript: source.TypeScript})
	f.program.Functions = slab.Make[*bytecode.Function](f.lasting, int(frames))[:0]
	if frames > 1 {
		f.kept.expect(f.lasting, int(frames), int(tree.Tokens))
	}
	f.compileRegExps()
	f.enqueue(job{info: info.Top, span: tree.Span})
	if tree.Module {
		f.describeModule(f.enqueue(job{info: info.Top, span: tree.Span, linksModule: true}))
	}
	slices.Reverse(f.jobs)
	for len(f.jobs) > 0 {
		f.buildNext()
	}
	f.program.Bytes = f.lasting.Bytes + info.GlobalBytes + info.Retained
	return f.program
}

func (f *builder) buildNext() {
	waiting := len(f.jobs) - 1
	j, fn := f.jobs[waiting], &f.kept.functions.List(f.lasting, 1)[0]
	f.jobs = f.jobs[:waiting]
	numbered, instrsLeft := len(f.program.Functions), f.instrsLeft+f.prepaid
	f.build(j, fn, false)
	if f.lacksSpill() {
		f.jobs, f.program.Functions, f.instrsLeft, f.prepaid = f.jobs[:waiting], f.program.Functions[:numbered], instrsLeft, 0
		f.build(j, fn, true)
	}
	f.finish()
	f.program.Functions[j.index] = fn
	slices.Reverse(f.jobs[waiting:])
}

func (f *builder) enqueue(j job) bytecode.FunctionIndex {
	f.ledger.Work(entryFuel)
	j.index = bytecode.FunctionIndex(len(f.program.Functions))
	f.jobs, f.program.Functions = slab.Append(f.ledger, f.jobs, j), slab.Append(f.lasting, f.program.Functions, nil)
	return j.index
}
