package calls

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// family has the builtins that only some hosts need.
var family = interp.NewFamily()

// The fields of a stream's iterator.
const (
	streamRun = iota
	streamCall
	streamBroken // why, if its signal was aborted between two items
	streamFields
)

var (
	streamClass     = interp.NewClass("stream", streamFields)
	streamPrototype = family.NewPrototype(interp.AsyncIteratorPrototype)
	streamMethods   = family.Table(
		interp.Builtin{Name: "next", Alloc: interp.AllocConstant, Rest: interp.TAny, Fn: toTable},
		interp.Builtin{Name: "return", Length: 1, Alloc: interp.AllocConstant, Rest: interp.TAny, Fn: toTable},
	)
)

func init() {
	family.Installs(func(in *interp.Installer) {
		in.Methods(in.Intrinsic(streamPrototype), streamMethods)
		in.Tag(in.Intrinsic(streamPrototype), "Stream")
	})
}

const fuelPerItem = 150

// A stream is the state of a call whose result is an iterator. The iterator runs on a
// goroutine of its own, which gives exactly one answer to each demand.
type stream struct {
	demands chan struct{}
	// asked counts the promises that wait, and given the items that the script has had.
	asked, given int64
	// demanded is set while the goroutine owes an answer.
	demanded, stopping, closed bool
}

// The fields of the cell for a promise that waits.
const (
	waiterPromise = iota
	waiterNext
)

// openStream returns an iterator. The host's function runs when an item is first asked for.
func (t *Table) openStream(call *Call, signal interp.Value) (interp.Value, error) {
	vm := t.vm
	proto, err := vm.RequireIntrinsic(streamPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	iterator, err := vm.NewWithProto(streamClass, proto)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(iterator, streamRun, interp.Int(t.Run))
	vm.SetField(iterator, streamCall, interp.Int(call.id))
	call.work, call.stream = nil, &stream{demands: make(chan struct{}, 1)}
	if err = t.register(call, interp.Undefined, signal); err == nil {
		vm.CellSet(t.cellOf(call), openIterator, iterator)
	}
	return iterator, err
}

// useStream is an iterator's next and its return.
func (t *Table) useStream(c interp.Call) (interp.Value, error) {
	vm := t.vm
	promise, err := vm.NewPromise()
	if err != nil {
		return interp.Value{}, err
	}
	return promise, vm.RejectWith(promise, t.ask(c, promise))
}

func (t *Table) ask(c interp.Call, promise interp.Value) error {
	vm, stops := t.vm, t.vm.BuiltinOf(c.Callee()) != &streamMethods[0]
	iterator, err := c.ThisOf(streamClass)
	if err == nil {
		err = vm.Charge(fuelPerItem)
	}
	if err != nil {
		return err
	}
	call, stale := t.byID[int64(vm.RawField(iterator, streamCall).Float())], int64(vm.RawField(iterator, streamRun).Float()) != t.Run
	switch broken := vm.Field(iterator, streamBroken); {
	case !broken.IsUndefined() && !stops:
		vm.SetField(iterator, streamBroken, interp.Undefined)
		return vm.Throw(broken)
	case stale && !stops:
		return vm.TypeError("the stream ended with the run that opened it")
	case stale || call == nil:
		return t.resolveStep(promise, interp.Undefined, true)
	case stops && !call.underWay:
		_, err := t.unregister(call)
		return cmp.Or(err, t.trace(call, &answer{}), t.resolveStep(promise, interp.Undefined, true))
	}
	waiter, err := vm.NewCell(promise, interp.Undefined)
	if err == nil && !call.underWay {
		err = t.beginFlow(call)
	}
	if err != nil {
		return err
	}
	s, cell := call.stream, t.cellOf(call)
	if s.stopping = s.stopping || stops; stops && call.started {
		call.stop()
	}
	if s.asked++; s.asked > 1 {
		vm.CellSet(vm.CellGet(cell, openLast), waiterNext, waiter)
		vm.CellSet(cell, openLast, waiter)
		return nil
	}
	vm.CellSet(cell, openPromise, waiter)
	vm.CellSet(cell, openLast, waiter)
	t.open, t.fetching = t.open+1, t.fetching+1
	return t.startSoon(call)
}

func (t *Table) beginFlow(call *Call) error {
	if t.flows >= t.MaxConcurrent {
		return t.vm.RangeError(call.Name() + ": " + strconv.FormatInt(t.flows, 10) + " streams are open already; finish or leave one first")
	}
	if err := t.holdWork(call); err != nil {
		return err
	}
	t.flows++
	call.underWay = true
	return t.send(call)
}

func (t *Table) resolveStep(promise, value interp.Value, done bool) error {
	step, err := t.vm.NewResult(value, done)
	if err != nil {
		return err
	}
	return t.vm.ResolvePromise(promise, step)
}

// demand asks the goroutine for an answer, and starts it if this is the first.
func (t *Table) demand(call *Call) error {
	s := call.stream
	if s.demanded || s.asked == 0 {
		return nil
	}
	t.fuel.Draw()
	switch s.demanded = true; {
	case call.started:
		s.demands <- struct{}{}
	case s.stopping:
		_, _ = t.post(call, answer{finished: true}) // it is the first, and takes no room
	case call.lost():
		_, _ = t.post(call, answer{err: errUnknownOutcome})
	default:
		call.begin()
		do, had := t.takeWork(call), s.given
		go t.driver.Guard(func() { t.produce(call, do, had) })
	}
	return nil
}

// produce runs the host's iterator, and passes over the items that the script had before a restart.
func (t *Table) produce(call *Call, do Work, had int64) {
	demands, owes := call.stream.demands, true
	last := answer{finished: true}
	iterator, err := do(call.Context())
	if err == nil {
		err = eachItem(iterator, func(item reflect.Value) bool {
			if had > 0 {
				had--
				return call.Context().Err() == nil
			}
			a := call.copyAnswer(item)
			if a.err != nil {
				last = a
				return false
			}
			if _, refusal := t.post(call, a); refusal != nil {
				return false
			}
			if call.f.Timeout == 0 { // whatever else ends the context also sends, or closes the channel
				<-demands
			} else {
				select {
				case <-demands:
				case <-call.Context().Done():
					owes = false
				}
			}
			return call.Context().Err() == nil
		})
	}
	if err = cmp.Or(err, last.err, call.Context().Err()); err != nil {
		last = call.failed(err)
	}
	if !owes {
		<-demands
	}
	_, _ = t.post(call, last) // after a refusal the stream has had its last answer
}

// nextWaiter returns the oldest promise that waits for a stream.
func (t *Table) nextWaiter(call *Call, cell interp.Value) interp.Value {
	fields := t.vm.Cell(cell)
	waiter := t.vm.Heap().Vector(fields[openPromise].Ref())
	heap.Store(&fields[openPromise], waiter[waiterNext])
	if call.stream.asked--; call.stream.asked == 0 {
		fields[openLast] = heap.Undefined
		t.open, t.fetching = t.open-1, t.fetching-1
	}
	return t.vm.Handle(waiter[waiterPromise])
}

func (t *Table) answerStream(call *Call, a *answer) error {
	vm, s, cell := t.vm, call.stream, t.cellOf(call)
	if s.demanded = false; s.stopping && a.err != nil {
		*a = answer{finished: true, charged: a.charged, replayed: a.replayed}
	}
	value, err := t.receiveIn(cell, call, a)
	if err == nil && !a.finished {
		s.given++
		promise := t.nextWaiter(call, cell)
		if err = vm.RejectWith(promise, t.resolveStep(promise, value, false)); err == nil && s.asked > 0 {
			err = t.startSoon(call)
		}
		return err
	}
	if reason, thrown := vm.Catch(err); thrown {
		vm.RejectPromise(t.nextWaiter(call, cell), reason)
	} else if err != nil {
		return err
	}
	return t.closeStream(call)
}

// breakStream ends a stream whose signal was aborted. If nothing waits for it, the next
// item that is asked for fails.
func (t *Table) breakStream(call *Call, reason interp.Value) error {
	if call.stream.asked > 0 {
		t.vm.RejectPromise(t.nextWaiter(call, t.cellOf(call)), reason)
	} else {
		iterator := t.vm.CellGet(t.cellOf(call), openIterator)
		t.vm.SetField(iterator, streamBroken, reason)
	}
	return cmp.Or(t.closeStream(call), t.trace(call, &answer{err: ErrCancelled}))
}

// stopStream lets a stream's goroutine go, if the call has one.
func (c *Call) stopStream() {
	if s := c.stream; s != nil && c.started && !s.closed {
		c.stop()
		s.closed = true
		close(s.demands)
	}
}

func (t *Table) closeStream(call *Call) error {
	t.withdraw(call)
	call.stopStream()
	if call.underWay {
		t.flows--
	}
	cell, err := t.unregister(call)
	for loop := t.vm.Loop(); err == nil && call.stream.asked > 0; {
		if err = loop.Next(); err == nil {
			promise := t.nextWaiter(call, cell)
			err = t.vm.RejectWith(promise, t.resolveStep(promise, interp.Undefined, true))
		}
	}
	return err
}
