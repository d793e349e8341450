package array

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// The objects that are being joined are kept in chains of links, innermost first. The
// outer few share one chain, which spares them an identity; the rest are hashed, so
// that deep nesting is not quadratic.
var (
	outerJoins  = interp.NewRunRoot()
	hashedJoins = interp.NewRunRoot()
	joinDepth   = interp.NewRunRoot()
)

const (
	outerDepth  = 8
	joinBuckets = 1024
)

// The fields of a link.
const (
	linkObject = iota
	linkNext
)

func currentDepth(vm *machine) int {
	if depth := vm.Root(joinDepth); depth.IsInt() {
		return depth.Int()
	}
	return 0
}

func isJoining(vm *machine, o value) (bool, error) {
	if found, err := chainHolds(vm, vm.Root(outerJoins), o); found || err != nil || currentDepth(vm) <= outerDepth {
		return found, err
	}
	identity := vm.KnownIdentity(vm.Raw(o))
	if identity == 0 {
		return false, nil
	}
	return chainHolds(vm, vm.CellGet(vm.Root(hashedJoins), int(identity%joinBuckets)), o)
}

func chainHolds(vm *machine, link, o value) (bool, error) {
	defer vm.Drop(vm.Mark())
	for ; link.IsCell(); link = vm.CellGet(link, linkNext) {
		if err := vm.Charge(2); err != nil || vm.Cell(link)[linkObject] == vm.Raw(o) {
			return err == nil, err
		}
	}
	return false, nil
}

// startJoining records o. If it succeeds, stopJoining must follow.
func startJoining(vm *machine, o value) error {
	link, err := vm.NewCell(o, vm.Root(outerJoins))
	if err != nil {
		return err
	}
	depth := currentDepth(vm)
	if depth < outerDepth {
		vm.SetRoot(outerJoins, link)
	} else if err := addHashed(vm, link, o); err != nil {
		return err
	}
	vm.SetRoot(joinDepth, interp.Int(depth+1))
	return nil
}

func addHashed(vm *machine, link, o value) error {
	identity, err := vm.Identity(o)
	if err != nil {
		return err
	}
	buckets, i := vm.Root(hashedJoins), int(identity%joinBuckets)
	if buckets.IsUndefined() {
		if buckets, err = vm.NewVector(heap.KindVector, joinBuckets, interp.Undefined); err != nil {
			return err
		}
		vm.SetRoot(hashedJoins, buckets)
	}
	vm.CellSet(link, linkNext, vm.CellGet(buckets, i))
	vm.CellSet(buckets, i, link)
	return nil
}

func stopJoining(vm *machine, o value) {
	depth := currentDepth(vm) - 1
	vm.SetRoot(joinDepth, interp.Int(depth))
	if depth < outerDepth {
		vm.SetRoot(outerJoins, vm.CellGet(vm.Root(outerJoins), linkNext))
		return
	}
	buckets, i := vm.Root(hashedJoins), int(vm.KnownIdentity(vm.Raw(o))%joinBuckets)
	vm.CellSet(buckets, i, vm.CellGet(vm.CellGet(buckets, i), linkNext))
}
