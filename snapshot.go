package djs

import (
	"sync"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/interp"
)

// A Snapshot is the state of a sandbox between runs, with its host functions and its
// options. It is immutable, and is held in memory only.
type Snapshot struct {
	image    *interp.Image
	settings settings
}

var freshSnapshot = sync.OnceValues(func() (*Snapshot, error) {
	image, err := builtins.Image()
	return &Snapshot{image, defaultSettings()}, err
})

// Snapshot copies the sandbox's state. The sandbox may go on, and no longer affects the copy.
func (s *Sandbox) Snapshot() (*Snapshot, error) {
	var snapshot *Snapshot
	err := s.between(func(vm *interp.VM) error {
		image, err := vm.Snapshot()
		if err == nil {
			snapshot = &Snapshot{image, s.state.settings}
		}
		return err
	})
	return snapshot, err
}

// New starts an independent sandbox from the snapshot. It has the options of the
// sandbox that the snapshot was taken of, and then opts.
func (s *Snapshot) New(opts ...Option) (*Sandbox, error) {
	config, err := s.settings.with(opts)
	if err != nil {
		return nil, err
	}
	return newSandbox(s.image, config)
}
