package djs

import (
	"io"
	"sync"

	"github.com/djs-go/djs/internal/host/pprof"
)

// profileInterval is the fuel between two samples. It is prime, so that it does not
// keep step with a loop.
const profileInterval = 1009

// A Profile records where runs spend their fuel, by function and line, with a sample
// about every thousand units. Recording changes no run's fuel. The zero Profile is
// empty, and several sandboxes may record in one at once. It keeps at most 65,536
// distinct stacks, and counts the fuel of any more as "(other)".
type Profile struct {
	mu      sync.Mutex
	samples pprof.Builder
}

// sample records the fuel up to the last multiple of the interval that the run has passed.
func (r *run) sample(used int64) {
	p := r.box.profile
	if p == nil || used <= r.fuel.nextSample {
		return
	}
	fuel := (used - r.fuel.nextSample + profileInterval - 1) / profileInterval * profileInterval
	r.fuel.nextSample += fuel
	stack, ending := r.vm.Ending()
	if ending == nil {
		stack = r.vm.Stack()
	}
	lines := []pprof.Line{{Func: "(engine)"}}
	if len(stack) > 0 {
		lines = make([]pprof.Line, len(stack))
	}
	for i, at := range stack {
		if at.Func == "" {
			at.Func = "(anonymous)"
		}
		lines[i] = pprof.Line{Func: at.Func, File: at.Program.Name, Line: at.Program.Line(at.Offset)}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.samples.Add(lines, fuel)
}

// WriteTo writes what has been recorded in pprof's format, for go tool pprof.
func (p *Profile) WriteTo(w io.Writer) (int64, error) {
	p.mu.Lock()
	encoded := p.samples.Encode("fuel", profileInterval, oneLine)
	p.mu.Unlock()
	n, err := w.Write(encoded)
	return int64(n), err
}
