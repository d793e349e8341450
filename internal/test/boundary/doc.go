// Package boundary has only tests. They are hosts, written against package djs, whose scripts
// try to get past a limit or a schema by way of a host function.
//
// Many of them read Go's live heap, so none runs in parallel. None reads a clock: work is
// counted in fuel, in debt and in bytes allocated.
package boundary
