//go:build !djscheck

package jstest

const stressed = false
