//go:build djscheck

package interp

// checkHandles makes every use of a handle check its slot's generation.
const checkHandles = true
