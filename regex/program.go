// Package regex compiles and matches ECMAScript regular expressions under a
// meter. It is part of the engine's insides, not an offered API.
//
// A pattern with no backreference and no lookaround costs O(subject × pattern)
// for one Match, the pattern measured with its counts expanded. Other patterns,
// and those that would expand past maxExpandedSize, may take exponential time,
// all of it paid for in fuel.
//
// The parser builds a tree, and the emitter turns that into a graph in which
// each instruction points to its successors and knows the code units at which
// it can succeed. A backtracker runs the graph. When it has spent more than a
// linear matcher would have, the pattern is compiled again with its counts
// expanded, and a Pike VM finishes the match.
//
// Invariants:
//   - Fuel and leased bytes come from counts, so every platform gives the same.
//   - Memory is leased before it is allocated, and every lease is released
//     before Compile or Match returns.
//   - The subject is fetched again after every lease, which may move it.
//   - Only the parser and emitter recurse, as deep as the pattern nests.
//   - Under the u and v flags, no position is inside a surrogate pair.
package regex

import (
	"slices"

	"github.com/djs-go/djs/internal/engine/meter"
)

// A SyntaxError refuses a pattern or its flags. Any other error is the meter's.
type SyntaxError struct {
	Reason string
	// Offset is where in the pattern, or the flags, the fault was found.
	Offset int
}

func (e *SyntaxError) Error() string { return "Invalid regular expression: " + e.Reason }

// Options adjust Compile.
type Options struct {
	// Linear makes backreferences and lookaround syntax errors.
	Linear bool
	// Budget, if not nil, is drawn on besides the limit for one pattern.
	Budget *Budget
}

// A GroupName is a name and the groups that have it, of which a match sets one at most.
type GroupName struct {
	Name   string
	Groups []int
}

// A Program is a compiled pattern. It is immutable, so goroutines may share it.
type Program struct {
	graph
	flags  Flags
	groups int
	names  []GroupName
	size   int64
	search search
	// pattern is kept if the Pike VM can take over, which compiles it again.
	pattern      []uint16
	expandedSize int32
}

// Compile compiles a pattern, which must not be a slice of the arena since
// Compile takes leases. It has released them all when it returns.
func Compile(pattern []uint16, flags Flags, opts Options, m meter.Meter) (*Program, error) {
	account := account{meter: m, limit: maxCompileSteps, shared: opts.Budget}
	program := compile(pattern, flags, opts.Linear, &account)
	account.settle()
	m.Release(account.leased)
	if account.err != nil {
		return nil, account.err
	}
	return program, nil
}

func compile(pattern []uint16, flags Flags, linear bool, account *account) *Program {
	w := takeWorkspace()
	defer w.release()
	tree := w.parse(pattern, flags, linear, account)
	for due := programBytes + 2*int64(len(pattern)); due > 0 && account.keep(min(due, leaseBatch)); {
		due -= leaseBatch
	}
	if account.err != nil {
		return nil
	}
	program := &Program{
		graph:  w.emit(tree, false, account),
		flags:  flags,
		groups: int(tree.groups),
		names:  tree.names,
	}
	// The offsets that Match returns outlive its leases.
	account.keep(registerBytes * int64(program.registers))
	if account.err != nil {
		return nil
	}
	program.search = planSearch(tree, program.graph)
	if !tree.hasBackreference && !tree.hasLookaround && tree.root.size <= maxExpandedSize {
		program.pattern, program.expandedSize = slices.Clone(pattern), tree.root.size
	}
	program.size = account.kept
	return program
}

// Size is the bytes that the holder of the program should lease for it.
func (p *Program) Size() int64 { return p.size }

// Flags returns the flags that the program was compiled with.
func (p *Program) Flags() Flags { return p.flags }

// GroupNames returns the distinct names in order of first appearance, or nil.
// The caller must not change them.
func (p *Program) GroupNames() []GroupName { return p.names }
