//go:build djscheck

package running

// stressedAllocations puts every sandbox in the collector's stress mode, so that the tests of
// package djs find a raw value that the boundary keeps across an allocation.
const stressedAllocations = 2000
