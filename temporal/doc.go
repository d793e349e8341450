// Package temporal runs scripts as workflows of Temporal: a call of a tool is an activity, a
// timer is Temporal's timer, and a person approves a call with an update. A script outlives
// the worker that began it, and its author follows no rules for that.
//
// A worker calls [Register]. A client then starts the workflow [Workflow] with a [Script],
// and gets the script's result as JSON.
//
// # Model
//
// A script advances in turns. A turn gives it the time and the answers that have come, and
// runs it until it has to wait. It is a local activity, whose result says what the script
// now waits for, and has what the turn added to the sandbox's journal.
//
// # Invariants
//
//   - Workflow code runs no JavaScript. Its commands follow from the history alone, and not
//     from the engine, its prices, or a worker's tools and options.
//   - A call is scheduled no earlier than the turn that made it is recorded.
//   - A sandbox is only a cache of the journal. It is rebuilt by the first turn that needs it,
//     and closed when its workflow leaves the worker.
//   - What is wrong with a script ends its workflow. What is wrong with a worker fails a
//     workflow task, which Temporal tries again.
//   - The names and the JSON of all that enters a history are a stored format.
package temporal
