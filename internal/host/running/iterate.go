package running

import (
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// rootIterator and rootNext are the iterator whose items the host takes, and its method.
var rootIterator, rootNext = interp.NewRunRoot(), interp.NewRunRoot()

// A phase says what rootResult stands for in a run that iterates.
type phase uint8

const (
	notIterating phase = iota // the run's result
	opening                   // the iterable
	fetching                  // what next returned
	offering                  // nothing: the script stands still until the host has its item
	closing                   // what return returned
)

type itemState struct {
	phase phase
	item  plain.Value
	// taken is set once the host has the item, and unwanted if it takes no more.
	taken, unwanted bool
}

func (s *itemState) onOffer() bool { return s.phase == offering && !s.taken && !s.unwanted }

// Item takes the item that a waiting run has for the host, if it has one.
func (r *Run) Item() (item plain.Value, ok bool) {
	r.whileIdle(func(r *run) {
		if item, ok = r.takeItem(); ok {
			r.inbox.wake()
		}
	})
	return item, ok
}

// Next drives the run until it has an item, and takes that, or until it is over.
func (r *Run) Next() (item plain.Value, ok bool, err error) {
	_, err = r.drive(func(r *run) {
		r.waitForItem()
		item, ok = r.takeItem()
	})
	return item, ok, err
}

func (r *run) takeItem() (item plain.Value, ok bool) {
	s := &r.loop.items
	if r.state != Waiting || !s.onOffer() {
		return item, false
	}
	item, s.item, s.taken = s.item, plain.Value{}, true
	return item, true
}

// stepIterator goes on from a value that the iteration has waited for.
func (r *run) stepIterator(value interp.Value) error {
	vm, s := r.vm, &r.loop.items
	switch {
	case s.phase == opening:
		it, err := vm.IterateAsync(value)
		if err != nil {
			return err
		}
		iterator, next := it.Parts()
		vm.SetRoot(rootIterator, iterator)
		vm.SetRoot(rootNext, next)
		return r.fetchItem()
	case s.phase == closing:
		return r.endIteration(interp.Undefined)
	case !value.IsObject():
		return vm.TypeError("an iterator's result is " + vm.Describe(value) + ", not an object")
	}
	done, err := vm.Get(value, interp.KeyDone)
	if err == nil {
		value, err = vm.Get(value, interp.KeyValue)
	}
	if err != nil {
		return err
	}
	if vm.Truthy(done) {
		return r.endIteration(value)
	}
	if s.item, err = r.calls.Describer().CopyIfData(value, "item"); err == nil {
		s.item, err = r.box.Result.Check(vm, s.item, "item")
	}
	s.phase, s.taken = offering, false
	return err
}

func (r *run) endIteration(result interp.Value) error {
	r.loop.items.phase = notIterating
	return r.setResult(result, nil)
}

func (r *run) fetchItem() error {
	r.loop.items.phase = fetching
	return r.setResult(r.vm.Call(r.vm.Root(rootNext), r.vm.Root(rootIterator)))
}

func (r *run) closeIterator() error {
	vm := r.vm
	r.loop.items.phase, r.loop.items.item = closing, plain.Value{}
	method, err := vm.GetMethod(vm.Root(rootIterator), interp.KeyReturn)
	if err != nil || method.IsUndefined() {
		return r.setResult(method, err)
	}
	return r.setResult(vm.Call(method, vm.Root(rootIterator)))
}

// afterItem returns the event for what the host, or else the journal, says to an item.
func (r *run) afterItem() (event, error) {
	s, said := &r.loop.items, journal.Record{Kind: journal.NextItem}
	r.inbox.reset()
	switch isRecorded := r.log.Peek() != 0; {
	case s.onOffer() && isRecorded:
		return nil, nil
	case s.onOffer():
		return nil, r.calls.Dispatch()
	case isRecorded:
		said = r.log.Take()
	default:
		if s.unwanted {
			said.Kind = journal.NoMore
		}
		if err := r.log.Append(said); err != nil {
			return nil, r.vm.End(err)
		}
	}
	switch said.Kind {
	case journal.NextItem:
		return r.fetchItem, nil
	case journal.NoMore:
		return r.closeIterator, nil
	}
	return nil, r.vm.End(r.log.Diverged("yields an item", said))
}
