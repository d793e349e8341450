package running

import (
	"context"
	"slices"
	"sync"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/schema"
	"github.com/djs-go/djs/interp"
)

// A Snapshot is the state of a sandbox between runs. It is immutable.
type Snapshot struct {
	Settings Settings
	image    *interp.Image
	frozen   func() (*interp.Image, error) // made once, when it is first asked for
	bindings []*calls.Binding
	runs     int64
}

// NewSnapshot returns the snapshot of an image in which nothing has run.
func NewSnapshot(image *interp.Image, settings Settings) *Snapshot {
	settings.Journal = nil // it belongs to one sandbox
	frozen := sync.OnceValues(func() (*interp.Image, error) { return freezeBuiltins(image, settings.Face) })
	return &Snapshot{Settings: settings, image: image, frozen: frozen}
}

// Snapshot copies the sandbox's state.
func (s *Sandbox) Snapshot() (snapshot *Snapshot, err error) {
	err = s.using(func(s *sandbox) error {
		if err := s.restore(context.Background()); err != nil {
			return err
		}
		return s.between(func(vm *interp.VM) error {
			if s.history == nil { // a journal has releases only inside runs
				if err := s.callbacks.Apply(vm, func(int64) error { return nil }); err != nil {
					return err
				}
			}
			image, err := vm.Snapshot()
			if err == nil {
				snapshot = NewSnapshot(image, s.Settings)
				snapshot.bindings, snapshot.runs = slices.Clip(s.bindings), s.runs
			}
			return err
		})
	})
	return snapshot, err
}

// New starts an independent sandbox from the snapshot, whose settings configure may change.
func (from *Snapshot) New(configure func(*Settings) error) (_ *Sandbox, err error) {
	s := &sandbox{Settings: from.Settings, callbacks: calls.NewCallbacks()}
	if err := configure(&s.Settings); err != nil {
		return nil, err
	}
	if s.Journal != nil {
		if err := s.openJournal(from); err != nil {
			return nil, err
		}
	}
	if err := s.startFrom(from); err != nil {
		return nil, err
	}
	return s.newHandle(), nil
}

// startFrom gives the sandbox a VM in the snapshot's state. If it fails, there is none to close.
func (s *sandbox) startFrom(from *Snapshot) (err error) {
	image := from.image
	if s.FrozenBuiltins && !from.Settings.FrozenBuiltins {
		if image, err = from.frozen(); err != nil {
			return err
		}
	}
	if err := s.startVM(image); err != nil {
		return err
	}
	s.setBindings(from.bindings)
	s.runs = from.runs
	if s.SchemaValidate && (!from.Settings.SchemaValidate || s.MaxCopy != from.Settings.MaxCopy) {
		err = s.define("Schema.validate", nil, func(vm *interp.VM) (interp.Value, error) {
			return vm.NewFunction(schema.ValidateBuiltin, interp.Int(s.MaxCopy))
		})
		if err != nil && s.dead == nil {
			s.vm.Close()
		}
	}
	return err
}

// freezeBuiltins returns a frozen copy of an image. It runs no script.
func freezeBuiltins(image *interp.Image, face failure.Face) (frozen *interp.Image, err error) {
	scratch := &sandbox{Settings: Defaults(face)}
	scratch.MaxHeap = heap.MaxCap
	if err := scratch.startVM(image); err != nil {
		return nil, err
	}
	defer func() { _ = scratch.close() }() // nobody else has it, so it is not busy
	err = scratch.between(func(vm *interp.VM) (err error) {
		if err = vm.FreezeBuiltins(); err == nil {
			vm.Finish()
			frozen, err = vm.Snapshot()
		}
		return err
	})
	return frozen, err
}
