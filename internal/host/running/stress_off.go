//go:build !djscheck

package running

// stressedAllocations is set by the build tag djscheck.
const stressedAllocations = 0
