package weak

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

const fuelPerRegistration = 4

var (
	// registries is a table whose keys are the registries that are alive.
	registries = interp.NewRoot()
	// canary is a weak cell whose target nothing else holds, so that any collection
	// empties it. Until one does, no registry needs looking at.
	canary = interp.NewRoot()
)

func enrol(vm *interp.VM, registry interp.Value) error {
	if vm.Root(registries).IsUndefined() {
		cell, err := newWeakCell(vm, interp.Empty, 1)
		if err != nil {
			return err
		}
		table, err := newTable(vm)
		if err != nil {
			return err
		}
		vm.SetRoot(canary, cell)
		vm.SetRoot(registries, table)
	}
	return put(vm, vm.Root(registries), registry, interp.Undefined)
}

// Clean calls the callbacks of the registrations whose targets have been collected,
// each followed by its jobs, and reports whether it called any. An exception from one
// fails the run, and leaves the others for the next.
func Clean(vm *interp.VM) (called bool, err error) {
	mark := vm.Mark()
	cell := vm.Root(canary)
	if !cell.IsCell() || vm.Cell(cell)[0] != heap.Hole {
		vm.Drop(mark)
		return false, nil
	}
	due, err := dueRegistries(vm, cell)
	for i, loop := int64(0), vm.Loop(); err == nil && i < vm.ArrayLen(due); i++ {
		if err = loop.Next(); err == nil {
			called, err = true, callBack(vm, vm.Element(due, i))
		}
	}
	if err != nil {
		vm.CellSet(cell, 0, interp.Empty)
	}
	vm.Drop(mark)
	return called, err
}

// dueRegistries resets the canary, and lists the registries that have callbacks to make.
func dueRegistries(vm *interp.VM, canary interp.Value) (interp.Value, error) {
	due, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	table, loop := vm.Root(registries), vm.Loop()
	bait, err := vm.NewCell()
	if err != nil {
		return interp.Value{}, err
	}
	vm.CellSet(canary, 0, bait)
	for at := 0; at < len(entriesOf(vm, table)) && err == nil; at += 2 {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		if registry := vm.Handle(entriesOf(vm, table)[at]); registry.IsObject() {
			if err = noteDeaths(vm, registry); err == nil && !byRegistry.isEmpty(vm.Heap(), vm.RawField(registry, registryDue)) {
				err = vm.Append(due, registry)
			}
		}
	}
	return due, err
}

// noteDeaths moves the registrations whose targets have died to the ring of those due.
func noteDeaths(vm *interp.VM, registry interp.Value) error {
	h, watched, due := vm.Heap(), vm.RawField(registry, registryWatched), vm.RawField(registry, registryDue)
	for next := *byRegistry.next(h, watched); next != watched; {
		if err := vm.Charge(fuelPerRegistration); err != nil {
			return err
		}
		node := next
		if next = *byRegistry.next(h, node); h.Vector(node.Ref())[registrationTarget] == heap.Hole {
			byRegistry.unlink(h, node)
			byRegistry.append(h, due, node)
		}
	}
	return nil
}

func callBack(vm *interp.VM, registry interp.Value) error {
	h, callback, due := vm.Heap(), vm.Field(registry, registryCallback), vm.Field(registry, registryDue)
	for loop := vm.Loop(); !byRegistry.isEmpty(h, vm.Raw(due)); {
		if err := loop.Next(); err != nil {
			return err
		}
		node := *byRegistry.next(h, vm.Raw(due))
		cancel(h, node)
		if _, err := vm.Call(callback, interp.Undefined, vm.Handle(h.Vector(node.Ref())[registrationHeld])); err != nil {
			return err
		}
		if err := vm.RunJobs(); err != nil {
			return err
		}
	}
	return nil
}
