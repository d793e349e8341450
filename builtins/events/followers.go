package events

import (
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A link is a weak cell by which leaders know a follower. It holds the follower strongly
// only while someone listens, so that combining a lasting signal with one for each task
// does not fill the heap.
const (
	linkWeak = iota
	linkStrong
	linkFields
)

func pin(vm *interp.VM, signal interp.Value) {
	if link := vm.Field(signal, signalLink); link.IsCell() {
		vm.CellSet(link, linkStrong, signal)
	}
}

// release parts an aborted signal from its leaders and its followers.
func release(vm *interp.VM, signal interp.Value) {
	if link := vm.Field(signal, signalLink); link.IsCell() {
		vm.CellSet(link, linkWeak, interp.Undefined)
		vm.CellSet(link, linkStrong, interp.Undefined)
	}
	for _, field := range [...]int{signalLink, signalLeaders, signalFollowers} {
		vm.SetField(signal, field, interp.Undefined)
	}
}

// withFollowers lists a signal and the followers that are not aborted.
func withFollowers(vm *interp.VM, signal interp.Value) (interp.Value, error) {
	all, err := vm.NewArray(signal)
	links := vm.Field(signal, signalFollowers)
	if err != nil || !links.IsObject() {
		return all, err
	}
	return all, webidl.Each(vm, links, func(link interp.Value) error {
		if follower := vm.CellGet(link, linkWeak); follower.IsObject() {
			return vm.Append(all, follower)
		}
		return nil
	})
}

func lead(vm *interp.VM, leader, link interp.Value) error {
	if err := appendTo(vm, leader, signalFollowers, link); err != nil {
		return err
	}
	count := func() int64 { return vm.ArrayLen(vm.Field(leader, signalFollowers)) }
	if limit := vm.Field(leader, signalPruneAt); limit.IsNumber() && count() < limit.Int64() {
		return nil
	}
	err := filter(vm, leader, signalFollowers, func(link interp.Value) (bool, error) { return vm.CellGet(link, linkWeak).IsObject(), nil })
	vm.SetField(leader, signalPruneAt, interp.Int(count()+count()/4+8))
	return err
}

func anySignal(vm *interp.VM, c interp.Call) (interp.Value, error) {
	const fuelToFollow = 24
	vm.Accrue(fuelToFollow)
	given, err := webidl.List(vm, c.Arg(0), "the argument of AbortSignal.any")
	if err != nil {
		return interp.Value{}, err
	}
	signal, err := newSignal(vm)
	if err != nil {
		return interp.Value{}, err
	}
	leaders, err := collection.NewSet(vm)
	if err != nil {
		return interp.Value{}, err
	}
	note := func(leader interp.Value) error { return collection.Put(vm, leaders, leader, leader) }
	err = webidl.Each(vm, given, func(s interp.Value) error {
		if !IsSignal(vm, s) {
			return vm.TypeError("AbortSignal.any needs signals, not " + vm.Describe(s))
		}
		if _, aborted := Aborted(vm, signal); !aborted {
			vm.SetField(signal, signalReason, vm.Field(s, signalReason))
		}
		if above := vm.Field(s, signalLeaders); above.IsObject() {
			return webidl.Each(vm, above, note)
		}
		return note(s)
	})
	if _, aborted := Aborted(vm, signal); err != nil || aborted {
		return signal, err
	}
	link, err := vm.NewVector(heap.KindWeakCell, linkFields, interp.Undefined)
	if err != nil {
		return interp.Value{}, err
	}
	vm.CellSet(link, linkWeak, signal)
	vm.SetField(signal, signalLink, link)
	return signal, collection.Each(vm, leaders, func(leader, _ interp.Value) error {
		if err := appendTo(vm, signal, signalLeaders, leader); err != nil {
			return err
		}
		return lead(vm, leader, link)
	})
}
