package jstest

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A Mode is a way to run instructions.
type Mode struct {
	Name   string
	Config interp.Config
}

// Modes has the reference mode and both forms of the dispatch loop. Until a collection, they
// give the same results for the same fuel.
var Modes = [...]Mode{
	{"reference", interp.Config{Heap: heap.Config{Deferred: true}, Reference: true}},
	{"checked", interp.Config{Heap: heap.Config{Deferred: true, Guarding: heap.GuardNone}}},
	{"guarded", interp.Config{Heap: heap.Config{Deferred: true, Guarding: heap.GuardAll}}},
}
