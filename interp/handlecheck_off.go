//go:build !djscheck

package interp

// checkHandles is set by the build tag djscheck.
const checkHandles = false
