// Package interp is the virtual machine: the dispatch loop, the meter, calls, the
// object model, conversions, jobs and modules. It is part of the engine's insides
// and is not an offered API.
//
// # Handles
//
// Any allocation may move any cell, so Go code holds a [Value] or a [Key]: a
// primitive that is immediate, or a slot of the VM's stack, which the collector
// keeps up to date. A builtin's handles and leases are released when it returns.
// Inside it, [Loop.Next] pays for an iteration and releases the handles of the one
// before; what must outlive an iteration goes in a [Var] or an array.
//
// A heap.Value, a heap.Ref, a [Text] and any other slice into the arena are raw:
// they die at the next allocation or lease. Charging fuel may pause the run, but
// moves nothing.
//
// # Errors
//
// A method that returns an error may allocate, and unless it says otherwise it may
// run a script. One that returns none does neither. The error is [ErrThrown], with
// the exception held in the VM, or [ErrEnded], which no script can catch and which
// every later charge returns again.
//
// # Fuel
//
// The primitives charge for themselves: allocation, calls, each property probe and
// prototype hop, and copying, comparing or hashing strings. Fuel depends on the
// heap's contents alone, never on how a run is sliced or on the platform.
//
// # Calls
//
// A call from JavaScript to JavaScript pushes a frame and stays in the loop, and so
// do accessors, tail calls of builtins such as apply, and resuming a generator.
// Only a builtin that calls back recurses in Go, under [VM.Enter].
package interp
