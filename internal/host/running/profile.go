package running

import (
	"cmp"
	"sync"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/pprof"
)

// profileInterval is the fuel between two samples. It is prime, so that it does not
// keep step with a loop.
const profileInterval = 1009

// A Profile is where runs have spent their fuel. Any goroutine may use it.
type Profile struct {
	mu      sync.Mutex
	samples pprof.Builder
}

// sample records the fuel up to the last multiple of the interval that the run has passed.
func (r *run) sample(used int64) {
	p := r.box.Profile
	if p == nil || used <= r.nextSample {
		return
	}
	fuel := (used - r.nextSample + profileInterval - 1) / profileInterval * profileInterval
	r.nextSample += fuel
	stack, ending := r.vm.Ending()
	if ending == nil {
		stack = r.vm.Stack()
	}
	var few [32]pprof.Line
	lines := few[:0]
	for _, at := range stack {
		// Awaiting callers are not always found, so their totals would mislead.
		if !at.Awaits {
			lines = append(lines, pprof.Line{Func: cmp.Or(at.Func, "(anonymous)"), File: at.Program.Name, Line: at.Program.Line(at.Offset)})
		}
	}
	if len(lines) == 0 {
		lines = append(lines, pprof.Line{Func: "(engine)"})
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.samples.Add(lines, fuel)
}

// Encode returns the profile in pprof's format.
func (p *Profile) Encode() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.samples.Encode("fuel", profileInterval, failure.OneLine)
}
