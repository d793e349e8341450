// Package account is where the boundary pays: for a run's fuel, and for the Go memory
// that its script makes the boundary hold.
//
// The invariant: every Go byte that a script can cause, and that outlives the step that
// made it, is charged at its real size or is not kept. There are three ways to keep one:
//
//   - in a [Holding], which counts against the cap until it is dropped or the run ends
//   - behind an external cell of the heap, which counts for as long as the cell lives
//   - parked, if it arrives at a moment that the script does not choose
//
// Sizes come from counts and fixed numbers, so they are the same on every platform.
package account

import (
	"errors"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// Memory is a run's account of the Go memory that the boundary holds for it.
type Memory struct {
	vm   *interp.VM
	held int64

	budget       *Budget
	parked, room int64
}

// Open starts the account. At most room bytes may be parked.
func (m *Memory) Open(vm *interp.VM, budget *Budget, room int64) {
	m.vm, m.budget, m.room = vm, budget, room
}

// A Holding is bytes that count against the cap. The zero Holding is empty.
type Holding struct{ bytes int64 }

// Hold adds to a Holding. It may collect, and fails as an allocation does.
func (m *Memory) Hold(h *Holding, bytes int64) error {
	if err := m.vm.Lease(bytes); err != nil {
		return err
	}
	m.vm.Release(bytes)
	m.vm.Heap().ForceLease(bytes)
	m.held, h.bytes = m.held+bytes, h.bytes+bytes
	return nil
}

// Drop empties a Holding.
func (m *Memory) Drop(h *Holding) {
	m.vm.Heap().Release(h.bytes)
	m.held, h.bytes = m.held-h.bytes, 0
}

// DropAll empties every Holding, as the run ends.
func (m *Memory) DropAll() {
	m.vm.Heap().Release(m.held)
	m.held = 0
}

// ErrNoRoom says that too much is parked already.
var ErrNoRoom = errors.New("no room")

// Park counts bytes that another goroutine has for the run, until Unpark. Against the
// cap they would make collections depend on timing, so they have a bound of their own, and
// count against the budget. It fails with ErrNoRoom or heap.ErrPool. Callers of both take turns.
func (m *Memory) Park(bytes int64) error {
	switch {
	case bytes > m.room-m.parked:
		return ErrNoRoom
	case m.budget != nil && !m.budget.Take(bytes):
		return heap.ErrPool
	}
	m.parked += bytes
	return nil
}

// Unpark undoes Park.
func (m *Memory) Unpark(bytes int64) {
	if m.parked -= bytes; m.budget != nil {
		m.budget.Give(bytes)
	}
}
