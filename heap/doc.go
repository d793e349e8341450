// Package heap holds a sandbox's guest data: values, the arena, the hard cap and
// the collector. It is part of the engine's insides and is not an offered API.
//
// # Model
//
// The arena is one slice of 64-bit words with no Go pointers in it. A [Ref] is
// the index of a cell's header. Allocation bumps a pointer; a collection marks
// what is reachable and slides it down, so any allocation or lease may move any
// cell, and kills every Ref and Go slice that is not in a root.
//
// The arena starts with the image: cells that were set up once per process. They
// never move and never die, and only those that a script changed are scanned.
//
// A small arena is in Go's heap. A large one is a mapping where the platform has them. Long
// work, such as a collection, pays as it goes, so a slice can end inside it.
//
// # Invariants
//
//   - The arena's used words plus the leased bytes never pass the cap.
//   - A cell is filled in before it becomes reachable. Dead cells are never read,
//     so one that is abandoned half made is harmless.
//   - When a collection runs depends on the heap's contents alone.
package heap
