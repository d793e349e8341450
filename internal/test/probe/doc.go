// Package probe has only tests and benchmarks. They look for work and memory that
// escape the meter, by calling every builtin that they can reach on hostile
// operands. The tests count, and the benchmarks time.
package probe
