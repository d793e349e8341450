package djs

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// WithFrozenBuiltins freezes the builtins and all that they lead to, and makes their
// global names read-only, so that no script changes them for a library or a later run.
// Given to [Snapshot.New], it also freezes what was added to them before the snapshot.
// An object that inherits from a builtin can still be assigned its own name or toString.
func WithFrozenBuiltins() Option { return Option{func(s *settings) { s.frozenBuiltins = true }} }

// freezeBuiltins returns a frozen copy of an image. It runs no script.
func freezeBuiltins(image *interp.Image) (frozen *interp.Image, err error) {
	config := defaultSettings()
	config.maxHeap = heap.MaxCap
	scratch, err := newSandbox(image, config)
	if err != nil {
		return nil, err
	}
	defer func() { _ = scratch.Close() }() // nobody else has it, so it is not busy
	err = scratch.between(func(vm *interp.VM) (err error) {
		if err = vm.FreezeBuiltins(); err == nil {
			vm.Finish()
			frozen, err = vm.Snapshot()
		}
		return err
	})
	return frozen, err
}
