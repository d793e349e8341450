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
	frozen   func() (*interp.Image, error) // made once, when it is first asked for
	settings settings
	bindings []binding
}

func newSnapshot(image *interp.Image, config settings, bindings []binding) *Snapshot {
	return &Snapshot{image, sync.OnceValues(func() (*interp.Image, error) { return freezeBuiltins(image) }), config, bindings}
}

var freshSnapshot = sync.OnceValues(func() (*Snapshot, error) {
	image, err := builtins.Image()
	return newSnapshot(image, defaultSettings(), nil), err
})

// Snapshot copies the sandbox's state. The sandbox may go on, and no longer affects the copy.
func (s *Sandbox) Snapshot() (snapshot *Snapshot, err error) {
	err = s.between(func(vm *interp.VM) error {
		image, err := vm.Snapshot()
		if err == nil {
			snapshot = newSnapshot(image, s.state.settings, s.state.bindings)
		}
		return err
	})
	return snapshot, err
}

// New starts an independent sandbox from the snapshot. It has the options of the
// sandbox that the snapshot was taken of, and then opts.
func (s *Snapshot) New(opts ...Option) (*Sandbox, error) {
	config, err := s.settings.with(opts)
	image := s.image
	if err == nil && config.frozenBuiltins && !s.settings.frozenBuiltins {
		image, err = s.frozen()
	}
	if err != nil {
		return nil, err
	}
	sandbox, err := newSandbox(image, config)
	if err != nil {
		return nil, err
	}
	sandbox.state.bindings = s.bindings
	if config.schemaValidate && (!s.settings.schemaValidate || config.maxCopy != s.settings.maxCopy) {
		if err := sandbox.installSchemaValidate(); err != nil {
			_ = sandbox.Close() // nobody else has it, so it is not busy
			return nil, err
		}
	}
	return sandbox, nil
}
