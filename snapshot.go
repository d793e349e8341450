package djs

import (
	"sync"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/running"
)

// A Snapshot is the state of a sandbox between runs, with its host functions and its
// options. It is immutable, and is held in memory only.
type Snapshot struct{ inner *running.Snapshot }

var freshSnapshot = sync.OnceValues(func() (*Snapshot, error) {
	image, err := builtins.Image()
	return &Snapshot{running.NewSnapshot(image, running.Defaults(failure.Face{Offer: offer, Choice: choiceOf}))}, err
})

// Snapshot copies the sandbox's state. The sandbox may go on, and no longer affects the copy.
func (s *Sandbox) Snapshot() (snapshot *Snapshot, err error) {
	inner, err := s.inner.Snapshot()
	if err != nil {
		return nil, err
	}
	return &Snapshot{inner}, nil
}

// New starts an independent sandbox from the snapshot. It has the options of the
// sandbox that the snapshot was taken of, but for its journal, and then opts.
func (s *Snapshot) New(opts ...Option) (*Sandbox, error) {
	inner, err := s.inner.New(func(config *settings) error { return applyOptions(config, opts) })
	if err != nil {
		return nil, err
	}
	return &Sandbox{inner}, nil
}
