// Package manual has only tests. They keep the manual true to the code: its Go snippets
// run, its links resolve, and every name that package djs exports has a comment. The
// tests of cmd/djs run its shell examples.
package manual
