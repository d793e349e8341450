package calls

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/djs-go/djs/builtins/events"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerAsyncCall = 500
	// What an open call counts for beyond its data, and one that is under way beyond that.
	openCallBytes  = 640
	contextBytes   = 512
	goroutineBytes = 8 << 10
)

// rootOpenCalls is a list with a cell for each open call and each stream.
var rootOpenCalls = interp.NewRunRoot()

// The fields of that cell.
const (
	openPromise  = iota // for a stream, a cell for the first promise that waits
	openLast            // of those cells
	openIterator        // of a stream
	openSite            // an error whose trace is where the call was made
	openSignal
	openListener // on the signal
	openThrown   // by the latest callback
)

func (t *Table) cellOf(call *Call) interp.Value {
	return t.vm.Element(t.vm.Root(rootOpenCalls), call.slot)
}

// openCall returns the promise of a call, or a stream's iterator, and starts the call if it may.
func (t *Table) openCall(call *Call, remembered answer, signal interp.Value) (handle interp.Value, err error) {
	if err := t.vm.Charge(fuelPerAsyncCall); err != nil {
		return handle, err
	}
	if call.f.Mode == Stream {
		return t.openStream(call, signal)
	}
	if handle, err = t.vm.NewPromise(); err == nil {
		err = t.register(call, handle, signal)
	}
	if err != nil {
		return handle, err
	}
	t.open++
	if leader := t.leaders[call.memoKey]; leader != nil {
		leader.joined = append(leader.joined, call)
		return handle, nil
	} else if call.memoized {
		return handle, t.settle(call, &remembered)
	}
	if call.memoKey.f != nil {
		put(&t.leaders, call.memoKey, call)
	}
	if t.underWay >= t.MaxConcurrent {
		call.work = nil // only the tapes are held while it waits
		t.queued = append(t.queued, call)
		return handle, nil
	}
	return handle, t.launch(call)
}

// register enters a call in the table. If it fails, the table is as it was.
func (t *Table) register(call *Call, promise, signal interp.Value) error {
	vm := t.vm
	if vm.Root(rootOpenCalls).IsUndefined() {
		list, err := vm.NewArray()
		if err != nil {
			return err
		}
		vm.SetRoot(rootOpenCalls, list)
	}
	if list := vm.Root(rootOpenCalls); len(t.free) == 0 {
		// Go's tables do not shrink, so a slot stays paid for.
		const slotBytes = 48
		err := t.memory.Hold(&t.remembered, slotBytes)
		if err == nil {
			err = vm.Append(list, interp.Undefined)
		}
		if err != nil {
			return err
		}
		t.free = append(t.free, vm.ArrayLen(list)-1)
	}
	site, err := vm.NewErrorWith(vm.Intrinsic(interp.ErrorPrototype), interp.Undefined, interp.Undefined)
	listener := interp.Undefined
	if err == nil && signal.IsObject() {
		if listener, err = vm.NewFunction(onAbort, interp.Int(t.Run), interp.Int(call.id)); err == nil {
			err = events.OnAbort(vm, signal, listener)
		}
	}
	if err != nil {
		return err
	}
	cell, err := vm.NewCell(promise, interp.Undefined, interp.Undefined, site, signal, listener, interp.Undefined)
	if err == nil {
		err = t.memory.Hold(&call.holding, openCallBytes+call.argumentSize())
	}
	if err != nil {
		return err
	}
	last := len(t.free) - 1
	call.slot, t.free = t.free[last], t.free[:last]
	put(&t.byID, call.id, call)
	vm.SetElement(vm.Root(rootOpenCalls), call.slot, cell)
	return nil
}

// unregister takes a call out of the table, and returns its cell.
func (t *Table) unregister(call *Call) (cell interp.Value, err error) {
	vm := t.vm
	cell = t.cellOf(call)
	vm.SetElement(vm.Root(rootOpenCalls), call.slot, interp.Undefined)
	t.block(call, -call.awaited)
	t.free, call.settled, call.work = append(t.free, call.slot), true, nil
	delete(t.byID, call.id)
	t.memory.Drop(&call.holding)
	if signal := vm.CellGet(cell, openSignal); signal.IsObject() {
		err = events.OffAbort(vm, signal, vm.CellGet(cell, openListener))
	}
	return cell, cmp.Or(err, t.dropCallbacks(call))
}

// holdWork pays for what a call keeps while it is under way.
func (t *Table) holdWork(call *Call) error {
	if call.f.Mode == External {
		return t.memory.Hold(&call.holding, contextBytes)
	}
	return t.memory.Hold(&call.holding, contextBytes+goroutineBytes+call.weight)
}

// launch gives a call its turn. If the cap has no room for it, it is rejected.
func (t *Table) launch(call *Call) error {
	if reason, full := t.vm.Catch(t.holdWork(call)); full {
		return t.reject(call, reason)
	} else if _, ending := t.vm.Ending(); ending != nil {
		return interp.ErrEnded
	}
	t.underWay++
	call.underWay = true
	if err := t.send(call); err != nil {
		return err
	}
	return t.startSoon(call)
}

// start hands a call to the host.
func (t *Table) start(call *Call) error {
	if call.stream != nil {
		return t.demand(call)
	}
	if call.lost() {
		_, _ = t.post(call, answer{err: errUnknownOutcome}) // it is the first, and takes no room
		return nil
	}
	t.fuel.Draw()
	call.begin()
	t.mu.Lock()
	if call.f.Mode == External {
		t.pending = append(t.pending, call)
	}
	if call.f.Timeout > 0 {
		call.deadline = time.AfterFunc(call.f.Timeout, func() { _, _ = t.post(call, answer{err: errTimedOut}) })
	}
	t.mu.Unlock()
	if call.f.Mode == Async {
		do := t.takeWork(call)
		go t.driver.Guard(func() { _, _ = t.post(call, call.perform(do)) }) // a refusal reaches the script
	}
	return nil
}

// takeWork returns a call's work, which decodes the arguments again if they were dropped.
func (t *Table) takeWork(call *Call) Work {
	do := call.work
	if call.work = nil; do != nil {
		return do
	}
	return t.decodingAgain(call)
}

// answerOpen hands the script the answer of an open call, and of those that joined it.
func (t *Table) answerOpen(call *Call, a *answer) error {
	if call.stream != nil {
		return t.answerStream(call, a)
	}
	return t.conclude(call, func(waiting *Call) error {
		err := t.settle(waiting, a)
		a.charged = 0
		return err
	})
}

// reject is answerOpen for a reason that does not come from the host.
func (t *Table) reject(call *Call, reason interp.Value) error {
	t.withdraw(call)
	if call.stream != nil {
		return t.breakStream(call, reason)
	}
	return t.conclude(call, func(waiting *Call) error {
		t.open--
		cell, err := t.unregister(waiting)
		t.vm.RejectPromise(t.vm.CellGet(cell, openPromise), reason)
		return cmp.Or(err, t.trace(waiting, &answer{err: ErrCancelled}))
	})
}

func (t *Table) conclude(call *Call, settle func(*Call) error) error {
	call.stop()
	delete(t.leaders, call.memoKey)
	loop := t.vm.Loop()
	for _, waiting := range append([]*Call{call}, call.joined...) {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := settle(waiting); err != nil {
			return err
		}
	}
	if !call.underWay {
		return nil
	}
	for t.underWay--; len(t.queued) > 0 && t.underWay < t.MaxConcurrent; {
		next := t.queued[0]
		t.queued[0], t.queued = nil, t.queued[1:]
		err := loop.Next()
		if err == nil {
			err = t.launch(next)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// settle settles the promise of an open call that has its answer.
func (t *Table) settle(call *Call, a *answer) error {
	t.open--
	cell, err := t.unregister(call)
	if err != nil {
		return err
	}
	value, err := t.receiveIn(cell, call, a)
	if err != nil {
		return t.vm.RejectWith(t.vm.CellGet(cell, openPromise), err)
	}
	return t.vm.ResolvePromise(t.vm.CellGet(cell, openPromise), value)
}

// receiveIn is receive for a call that has a cell, so that its error is from where it was made.
func (t *Table) receiveIn(cell interp.Value, call *Call, a *answer) (interp.Value, error) {
	vm := t.vm
	vm.SetRoot(rootThrown, vm.CellGet(cell, openThrown))
	value, err := t.receive(call, a)
	reason, thrown := vm.Catch(err)
	if !thrown {
		return value, err
	}
	if vm.Is(reason, interp.ClassError) && !vm.Heap().Pinned(vm.Ref(reason)) && (a.worded == nil || !a.worded.rethrown) {
		vm.CopyTrace(reason, vm.CellGet(cell, openSite))
	}
	return value, vm.Throw(reason)
}

var onAbort = family.Declare(interp.Builtin{Alloc: interp.AllocShallow, Rest: interp.TAny, Fn: toTable})

// abort is what a signal calls. It may outlive the call, and the run.
func (t *Table) abort(c interp.Call) error {
	call := t.byID[c.Slot(1).Int64()]
	if call == nil || c.Slot(0).Int64() != t.Run {
		return nil
	}
	if i := slices.Index(t.queued, call); i >= 0 {
		t.vm.Accrue(int64(len(t.queued)) / 2)
		t.queued = slices.Delete(t.queued, i, i+1)
	}
	return t.reject(call, c.Arg(0))
}

func (t *Table) inOrder() []*Call {
	return slices.SortedFunc(maps.Values(t.byID), func(a, b *Call) int { return cmp.Compare(a.id, b.id) })
}

// OldestSite returns the functions that await the oldest open call, or else where it was made.
func (t *Table) OldestSite() []interp.Location {
	for _, call := range t.inOrder() {
		if call.stream == nil || call.stream.asked > 0 {
			cell := t.cellOf(call)
			if stack := t.vm.Awaiters(t.vm.CellGet(cell, openPromise)); len(stack) > 0 {
				return stack
			}
			return t.vm.ErrorStack(t.vm.CellGet(cell, openSite))
		}
	}
	return nil
}
