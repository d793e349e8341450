package array

import "github.com/djs-go/djs/interp"

// A gathering is a call of Array.fromAsync: a cell that carries it from one await to
// the next.
type gathering struct {
	vm   *machine
	cell value
}

// The fields of a gathering.
const (
	gatherPromise = iota
	gatherMapper
	gatherThis
	gatherResult
	gatherSource // an async iterator, or an array-like object
	gatherNext   // the iterator's method
	gatherLength // the array-like object's length; undefined for an iterator
	gatherIndex
	gatherAwaits
	gatherFailure // the exception for which the iterator is being closed
	gatherOnFulfilled
	gatherOnRejected
)

// awaited says what a gathering is waiting for.
type awaited int

const (
	awaitedStep awaited = iota
	awaitedElement
	awaitedMapped
	awaitedClose
)

var (
	onFulfilled = interp.Declare(interp.Builtin{Length: 1, Fn: resumeWith(gathering.fulfilled), Alloc: interp.AllocConstant, Takes: interp.Takes(tAny)})
	onRejected  = interp.Declare(interp.Builtin{Length: 1, Fn: resumeWith(gathering.rejected), Alloc: interp.AllocConstant, Takes: interp.Takes(tAny)})
)

func resumeWith(step func(gathering, value) error) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		g := gathering{vm, c.Slot(0)}
		return interp.Undefined, g.rejectIf(step(g, c.Arg(0)))
	}
}

func (g gathering) get(field int) value    { return g.vm.CellGet(g.cell, field) }
func (g gathering) set(field int, v value) { g.vm.CellSet(g.cell, field, v) }
func (g gathering) iterates() bool         { return g.get(gatherLength).IsUndefined() }

func (g gathering) rejectIf(err error) error {
	if err == nil {
		return nil
	}
	return g.vm.RejectWith(g.get(gatherPromise), err)
}

func fromAsync(vm *machine, c call) (value, error) {
	const fuelToStart = 90
	vm.Accrue(fuelToStart)
	promise, err := vm.NewPromise()
	if err != nil {
		return value{}, err
	}
	var fields [gatherOnRejected + 1]value
	for i := range fields {
		fields[i] = interp.Undefined
	}
	fields[gatherPromise], fields[gatherMapper], fields[gatherThis], fields[gatherIndex] = promise, c.Arg(1), c.Arg(2), interp.Int(0)
	cell, err := vm.NewCell(fields[:]...)
	if err != nil {
		return value{}, err
	}
	g := gathering{vm, cell}
	for i, b := range [...]*interp.Builtin{onFulfilled, onRejected} {
		f, err := vm.NewFunction(b, cell)
		if err != nil {
			return value{}, err
		}
		g.set(gatherOnFulfilled+i, f)
	}
	if err = g.open(c); err == nil {
		err = g.request()
	}
	return promise, g.rejectIf(err)
}

// open finds out what kind of source there is, and makes the result.
func (g gathering) open(c call) error {
	vm := g.vm
	if err := checkSource(vm, c); err != nil {
		return err
	}
	method, err := vm.GetMethod(c.Arg(0), interp.SymbolAsyncIterator)
	isSync := err == nil && method.IsUndefined()
	if isSync {
		method, err = vm.GetMethod(c.Arg(0), interp.SymbolIterator)
	}
	if err != nil {
		return err
	}
	if method.IsUndefined() {
		source, length, result, err := openArrayLike(vm, c)
		if err == nil {
			g.set(gatherSource, source)
			g.set(gatherLength, interp.Int(length))
			g.set(gatherResult, result)
		}
		return err
	}
	it, err := vm.IterateWith(c.Arg(0), method)
	if err == nil && isSync {
		it, err = vm.AsyncFromSync(it)
	}
	if err != nil {
		return err
	}
	iterator, next := it.Parts()
	g.set(gatherSource, iterator)
	g.set(gatherNext, next)
	result, err := newGrowing(vm, c.This())
	if err == nil {
		g.set(gatherResult, result)
	}
	return err
}

func (g gathering) await(what awaited, v value) error {
	g.set(gatherAwaits, interp.Int(int(what)))
	return g.vm.Await(v, g.get(gatherOnFulfilled), g.get(gatherOnRejected))
}

// request asks the source for its next element.
func (g gathering) request() error {
	if g.iterates() {
		step, err := g.vm.Call(g.get(gatherNext), g.get(gatherSource))
		if err != nil {
			return err
		}
		return g.await(awaitedStep, step)
	}
	index := g.get(gatherIndex).Int64()
	if index >= g.get(gatherLength).Int64() {
		return g.finish()
	}
	element, err := g.vm.GetIndex(g.get(gatherSource), index)
	if err != nil {
		return err
	}
	return g.await(awaitedElement, element)
}

func (g gathering) fulfilled(v value) (err error) {
	switch awaited(g.get(gatherAwaits).Int()) {
	case awaitedMapped:
		return g.store(v)
	case awaitedClose:
		return g.vm.Throw(g.get(gatherFailure))
	case awaitedStep:
		if v, err = g.vm.ResultValue(v); err != nil {
			return err
		}
		if v.IsEmpty() {
			return g.finish()
		}
	}
	mapper := g.get(gatherMapper)
	if mapper.IsUndefined() {
		return g.store(v)
	}
	if v, err = g.vm.Call(mapper, g.get(gatherThis), v, g.get(gatherIndex)); err == nil {
		err = g.await(awaitedMapped, v)
	}
	return g.closeIf(err)
}

func (g gathering) rejected(reason value) error {
	switch awaited(g.get(gatherAwaits).Int()) {
	case awaitedMapped:
		return g.closeIf(g.vm.Throw(reason))
	case awaitedClose:
		return g.vm.Throw(g.get(gatherFailure))
	}
	return g.vm.Throw(reason)
}

func (g gathering) store(element value) error {
	index := g.get(gatherIndex).Int64()
	if err := g.vm.CreateIndex(g.get(gatherResult), index, element); err != nil {
		return g.closeIf(err)
	}
	g.set(gatherIndex, interp.Int(index+1))
	return g.request()
}

func (g gathering) finish() error {
	if err := setLength(g.vm, g.get(gatherResult), g.get(gatherIndex).Int64()); err != nil {
		return err
	}
	return g.vm.ResolvePromise(g.get(gatherPromise), g.get(gatherResult))
}

// closeIf closes the iterator if cause is an exception, which is thrown again
// afterwards however the closing goes.
func (g gathering) closeIf(cause error) error {
	if cause == nil || !g.iterates() {
		return cause
	}
	vm := g.vm
	failure, ok := vm.Catch(cause)
	if !ok {
		return cause
	}
	g.set(gatherFailure, failure)
	method, err := vm.GetMethod(g.get(gatherSource), interp.KeyReturn)
	if err == nil && !method.IsUndefined() {
		var closing value
		if closing, err = vm.Call(method, g.get(gatherSource)); err == nil {
			err = g.await(awaitedClose, closing)
		}
		if err == nil {
			return nil
		}
	}
	if _, dropped := vm.Catch(err); err != nil && !dropped {
		return err
	}
	return vm.Throw(failure)
}
