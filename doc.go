// Package djs runs JavaScript that its host does not trust, inside the host's process.
//
// A [Sandbox] has globals that last from one run to the next, a cap on its memory,
// and a budget of fuel for each run. All that a script causes costs fuel, and all that
// it can make the engine hold counts against the cap. A limit ends the run, never the
// host, and leaves the sandbox usable.
//
// A script reaches nothing but what the host gives it with [Sandbox.Set]: copies of
// plain data, and functions made by [Func], [AsyncFunc], [FuncOf] and [External]. What it
// hands back is a copy too, a [Value], or a [Callback] that stands for one of its functions.
//
// [Sandbox.Eval], [Sandbox.Run] and [Sandbox.Call] block until the run is over.
// [Sandbox.Start] returns a [Run] that the host drives in slices of fuel. How a run
// is sliced never changes its output, its fuel or its memory. With [WithJournal] a run
// outlives its process.
//
// A Sandbox does one thing at a time: using it from a host function, or from a second
// goroutine, fails with [ErrBusy]. A [Program], a [Snapshot], a [HostFunc] and a
// [Value] are immutable, and any number of goroutines may share them.
//
// Fuel prices and the wording of messages may change between versions.
package djs
