// Package fuzz holds the fuzz targets for the compiler and for whole runs, and a
// generator of valid programs, some with host functions, a snapshot and modules. It has
// only tests.
//
// go test runs each target's seeds and a fixed set of generated programs, and
// make fuzz searches for more. The targets for the regex compiler and the
// parser stay in their packages, whose insides they check.
package fuzz
