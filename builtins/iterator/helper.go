package iterator

import "github.com/djs-go/djs/interp"

var (
	helperPrototype = interp.NewPrototype(interp.IteratorPrototype)
	helperClass     = interp.NewClass("Iterator Helper", helperFields)
	helperRecord    = interp.DeclareRecord(helperClass, helperPrototype)
)

var helperMethods = interp.Table([]interp.Builtin{
	{Name: "next", Fn: interp.NextOf(helperStep), Step: helperStep, Alloc: interp.AllocShallow, Rest: tAny},
	{Name: "return", Fn: helperReturn, Alloc: interp.AllocConstant, Rest: tAny},
}...)

// A helper is a lazy iterator. It acts as a generator would, with its variables in
// fields.
type helper struct {
	vm *machine
	o  value
}

// The fields of a helper. An iterator takes two, and is undefined unless it is open.
const (
	helperKind = iota
	helperState
	helperOperand // what the method was given: a callback, a size or a list
	helperCount
	helperOption
	helperHeld // a list: the window so far, or the keys to zip under
	helperSource
	_
	helperInner
	_
	helperFields
)

type kind int

const (
	mapping kind = iota
	filtering
	flatMapping
	taking
	dropping
	chunking
	windowing
	concatenating
	zipping
)

// steps has the function that gives the next value of each kind, or Empty at the end.
var steps = [...]func(helper) (value, error){
	mapping:       helper.nextMapped,
	filtering:     helper.nextFiltered,
	flatMapping:   helper.nextFlatMapped,
	taking:        helper.nextTaken,
	dropping:      helper.nextUndropped,
	chunking:      helper.nextChunk,
	windowing:     helper.nextWindow,
	concatenating: helper.nextConcatenated,
	zipping:       helper.nextZipped,
}

type state int

const (
	unstarted state = iota
	suspended
	running
	finished
)

func newHelper(vm *machine, k kind, operand value) (helper, error) {
	const fuelPerHelper = 12
	vm.Accrue(fuelPerHelper)
	o, err := vm.NewRecord(helperRecord)
	if err != nil {
		return helper{}, err
	}
	h := helper{vm, o}
	h.set(helperKind, interp.Int(int(k)))
	h.set(helperOperand, operand)
	h.set(helperCount, interp.Int(0))
	h.become(unstarted)
	return h, nil
}

// newHelperOver is newHelper for a kind that draws on one iterator.
func newHelperOver(vm *machine, source interp.Iterator, k kind, operand value) (helper, error) {
	h, err := newHelper(vm, k, operand)
	if err == nil {
		h.keep(helperSource, source)
	}
	return h, err
}

func (h helper) get(field int) value    { return h.vm.Field(h.o, field) }
func (h helper) set(field int, v value) { h.vm.SetField(h.o, field, v) }
func (h helper) kind() kind             { return kind(h.vm.RawField(h.o, helperKind).Int()) }
func (h helper) state() state           { return state(h.vm.RawField(h.o, helperState).Int()) }
func (h helper) become(s state)         { h.set(helperState, interp.Int(int(s))) }

// count returns the helper's counter, and advances it.
func (h helper) count() int64 {
	n := h.get(helperCount).Int64()
	h.set(helperCount, interp.Int(n+1))
	return n
}

func (h helper) isOpen(field int) bool { return h.vm.RawField(h.o, field).IsObject() }

func (h helper) iterator(field int) interp.Iterator {
	return h.vm.IteratorOf(h.get(field), h.get(field+1))
}

func (h helper) keep(field int, it interp.Iterator) {
	iterator, next := storedParts(it)
	h.set(field, iterator)
	h.set(field+1, next)
}

// storedParts is Parts, but undefined for an iterator that is done.
func storedParts(it interp.Iterator) (iterator, next value) {
	if it.Done() {
		return interp.Undefined, interp.Undefined
	}
	return it.Parts()
}

// pull returns the next value of one of the helper's iterators, or Empty at its end.
func (h helper) pull(field int) (value, error) {
	if !h.isOpen(field) {
		return interp.Empty, nil
	}
	it := h.iterator(field)
	v, err := it.Next()
	h.keep(field, it)
	return v, err
}

// close closes the iterators that are open. The cause is as for Iterator.Close.
func (h helper) close(cause error) error {
	if h.kind() == zipping {
		return h.lanes().close(cause)
	}
	for _, field := range [...]int{helperInner, helperSource} {
		if h.isOpen(field) {
			cause = h.iterator(field).Close(cause)
		}
	}
	return cause
}

// finish ends the helper, and lets go of all that it holds.
func (h helper) finish() {
	h.become(finished)
	for field := helperOperand; field < helperFields; field++ {
		h.set(field, interp.Undefined)
	}
}

// resumable returns the helper that a method was called on.
func resumable(vm *machine, o value, method string) (helper, error) {
	h := helper{vm, o}
	switch {
	case !vm.Is(o, helperClass):
		return h, vm.TypeError(method + " needs a receiver of type Iterator Helper, not " + vm.Describe(o))
	case h.state() == running:
		return h, vm.TypeError(method + " was called on an iterator helper that is already running")
	}
	return h, nil
}

func helperStep(vm *machine, o value) (value, error) {
	h, err := resumable(vm, o, "next")
	if err != nil || h.state() == finished {
		return interp.Empty, err
	}
	if err := vm.Charge(stepFuel); err != nil {
		return value{}, err
	}
	h.become(running)
	v, err := steps[h.kind()](h)
	if err != nil || v.IsEmpty() {
		h.finish()
	} else {
		h.become(suspended)
	}
	return v, err
}

// stepFuel is the price of resuming a helper and suspending it again.
const stepFuel = 12

func helperReturn(vm *machine, c call) (value, error) {
	h, err := resumable(vm, c.This(), "return")
	if err != nil {
		return value{}, err
	}
	if h.state() != finished {
		if h.state() == unstarted {
			h.become(finished)
		} else {
			h.become(running)
		}
		err = h.close(nil)
		h.finish()
	}
	if err != nil {
		return value{}, err
	}
	return vm.NewResult(interp.Undefined, true)
}
