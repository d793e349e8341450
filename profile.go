package djs

import (
	"io"

	"github.com/djs-go/djs/internal/host/running"
)

// A Profile records where runs spend their fuel, by function and line, with a sample
// about every thousand units. Recording changes no run's fuel. The zero Profile is
// empty, and several sandboxes may record in one at once. It keeps at most 65,536
// distinct stacks, and counts the fuel of any more as "(other)".
type Profile running.Profile

// WriteTo writes what has been recorded in pprof's format, for go tool pprof.
func (p *Profile) WriteTo(w io.Writer) (int64, error) {
	n, err := w.Write((*running.Profile)(p).Encode())
	return int64(n), err
}
