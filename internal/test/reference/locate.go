package main

import (
	"errors"
	"fmt"
	"iter"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/interp"
)

var errSeenEnough = errors.New("the modes have parted")

// A stop is where a run is when it has used some fuel.
type stop struct {
	fuel    int64
	program *bytecode.Program
	offset  int32
}

func stops(source bytecode.Source, m mode) iter.Seq[stop] {
	return func(yield func(stop) bool) {
		// Whatever else the run could report, the comparison has seen.
		_, _ = run(source, m, func(vm *interp.VM) bool {
			stack := vm.Stack()
			return len(stack) == 0 || yield(stop{vm.FuelUsed(), stack[0].Program, stack[0].Offset})
		})
	}
}

// locate runs the two modes in step, to say where their fuel parts. The reference mode
// stops wherever the normal one does, and in other places too.
func locate(source bytecode.Source, form mode) string {
	next, done := iter.Pull(stops(source, referenceMode))
	defer done()
	var agreed stop
	for normal := range stops(source, form) {
		reference, ok := next()
		for ok && reference.fuel < normal.fuel {
			reference, ok = next()
		}
		if agreed.program != nil && (reference.fuel != normal.fuel || reference.offset != normal.offset) {
			return fmt.Sprintf("; they part between %v and %v", agreed, normal)
		}
		agreed = normal
	}
	return ""
}

func (s stop) String() string {
	line, column := s.program.LineColumn(s.offset)
	return fmt.Sprintf("%d:%d %.40q", line, column, s.program.Source[s.offset:])
}
