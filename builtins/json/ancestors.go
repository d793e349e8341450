package json

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// ancestors is the objects that are being written, each inside the last. The
// outermost few are searched in turn, and the others by identity.
type ancestors struct {
	depth int
	outer [16]interp.Value
	// inner is undefined until it is needed. Each bucket is a chain of cells, innermost
	// first, that hold an object and the next cell.
	inner interp.Var
}

const innerBuckets = 1024

// push adds an object, whose handle must last until pop, unless it is there already.
func (a *ancestors) push(vm *interp.VM, o interp.Value) (added bool, err error) {
	outer := a.outer[:min(a.depth, len(a.outer))]
	vm.Accrue(int64(len(outer)) / 2)
	for _, ancestor := range outer {
		if vm.Same(o, ancestor) {
			return false, nil
		}
	}
	if a.depth < len(a.outer) {
		a.outer[a.depth] = o
	} else if added, err = a.pushInner(vm, o); !added {
		return false, err
	}
	a.depth++
	return true, nil
}

func (a *ancestors) pushInner(vm *interp.VM, o interp.Value) (added bool, err error) {
	buckets := a.inner.Get()
	if buckets.IsUndefined() {
		if buckets, err = vm.NewVector(heap.KindVector, innerBuckets, interp.Undefined); err != nil {
			return false, err
		}
		a.inner.Set(buckets)
	}
	identity, err := vm.Identity(o)
	if err != nil {
		return false, err
	}
	bucket := int(identity % innerBuckets)
	for link := vm.Cell(buckets)[bucket]; link.IsRef(); {
		cell := vm.Heap().Vector(link.Ref())
		if err := vm.Charge(2); err != nil || cell[0] == vm.Raw(o) {
			return false, err
		}
		link = cell[1]
	}
	cell, err := vm.NewCell(o, vm.CellGet(buckets, bucket))
	if err != nil {
		return false, err
	}
	vm.CellSet(buckets, bucket, cell)
	return true, nil
}

// pop removes the innermost object.
func (a *ancestors) pop(vm *interp.VM, o interp.Value) {
	if a.depth--; a.depth >= len(a.outer) {
		first := &vm.Heap().Vector(a.inner.Raw().Ref())[vm.KnownIdentity(vm.Raw(o))%innerBuckets]
		heap.Store(first, vm.Heap().Vector(first.Ref())[1])
	}
}
