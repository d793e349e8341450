package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// An Iterator is an iterator record in two slots: the iterator and its next method.
// In place of the method there may be a cursor, if the first slot is an array that
// is iterated the builtin way; Lazy, for a generator's own next; or Done.
type Iterator struct {
	vm   *VM
	slot uint32
}

// arrayGuard remembers that arrays of one shape are iterated the builtin way, for as
// long as the epoch lasts and two properties keep their values. It is raw, and each
// collection clears it.
type arrayGuard struct {
	shape, valuesAt, nextAt heap.Ref
	epoch                   uint32
	values, next            heap.Value
}

// IteratesPlainly reports whether iterating over v would just read its elements,
// up to its current length.
func (vm *VM) IteratesPlainly(v Value) bool {
	if !vm.Is(v, ClassArray) || vm.config.NoFastPaths {
		return false
	}
	words, array, g := vm.h.Words, vm.Ref(v), &vm.arrayGuard
	if vm.shapeOf(array) == g.shape && g.epoch == vm.epoch && words[g.valuesAt] == g.values && words[g.nextAt] == g.next {
		if !vm.config.Reference {
			return true
		}
		defer vm.redo()()
	}
	arrays, iterators := vm.intrinsic(ArrayPrototype), vm.intrinsic(ArrayIteratorPrototype)
	own, _ := vm.findOwn(array, SymbolIterator.v.bits)
	valuesAt, _ := vm.findOwn(arrays.Ref(), SymbolIterator.v.bits)
	nextAt, _ := vm.findOwn(iterators.Ref(), KeyNext.v.bits)
	closer, plain := vm.peek(iterators.Ref(), KeyReturn.v.bits)
	if own != 0 || vm.protoOf(array) != arrays || !plain || closer != heap.Undefined ||
		words[valuesAt] != vm.intrinsic(ArrayValues) || words[nextAt] != vm.intrinsic(ArrayIteratorNext) {
		return false
	}
	if vm.cacheable(place{}) && !vm.isDictionary(vm.shapeOf(array)) {
		vm.watch(arrays, arrays.Ref())
		vm.watch(iterators, 0)
		*g = arrayGuard{vm.shapeOf(array), valuesAt, nextAt, vm.epoch, words[valuesAt], words[nextAt]}
	}
	return true
}

// Iterate is GetIterator. Make the Loop for it afterwards.
func (vm *VM) Iterate(v Value) (Iterator, error) {
	return vm.iterate(v, func() string { return vm.Describe(v) })
}

func (vm *VM) iterate(v Value, name func() string) (Iterator, error) {
	if vm.IteratesPlainly(v) {
		return vm.IteratorOf(v, Value{bits: heap.Box(heap.TagCursor, 0)}), nil
	}
	it, err := vm.openIterator(v, SymbolIterator, name)
	if err == nil && vm.stack[it.slot+1] == vm.intrinsic(generatorNext) && vm.Is(vm.at(it.slot), ClassGenerator) {
		vm.stack[it.slot+1] = heap.Lazy
	}
	return it, err
}

func (vm *VM) openIterator(v Value, key Key, name func() string) (it Iterator, err error) {
	if key.v.bits == SymbolIterator.v.bits && vm.iteratesItself(v) {
		return vm.IteratorOf(v, vm.Intrinsic(generatorNext)), nil
	}
	method := Undefined
	if !v.IsNullish() {
		if method, err = vm.Get(v, key); err != nil {
			return it, err
		}
	}
	if !vm.IsCallable(method) {
		return it, vm.TypeError(name() + " is not iterable")
	}
	return vm.IterateWith(v, method)
}

// IterateWith is GetIteratorFromMethod.
func (vm *VM) IterateWith(v, method Value) (Iterator, error) {
	iterator, err := vm.Call(method, v)
	if err != nil {
		return Iterator{}, err
	}
	if !iterator.IsObject() {
		return Iterator{}, vm.TypeError("an iterator must be an object, not " + vm.Describe(iterator))
	}
	return vm.IterateDirect(iterator)
}

// IterateDirect is GetIteratorDirect.
func (vm *VM) IterateDirect(iterator Value) (Iterator, error) {
	next, err := vm.Get(iterator, KeyNext)
	if err != nil {
		return Iterator{}, err
	}
	return vm.IteratorOf(iterator, next), nil
}

// IteratorOf makes a record of an iterator and its next method, or of Parts.
func (vm *VM) IteratorOf(iterator, next Value) Iterator {
	return Iterator{vm, vm.BeginCall(iterator, next).base}
}

// Parts returns the record's two values, for storing. They are the iterator and its
// next method, unless the record came from Iterate or is done.
func (it Iterator) Parts() (iterator, next Value) {
	return it.vm.Handle(it.vm.stack[it.slot]), it.vm.Handle(it.vm.stack[it.slot+1])
}

// Done reports whether the iterator has finished, or has thrown.
func (it Iterator) Done() bool { return it.vm.stack[it.slot+1] == heap.Done }

// Next is IteratorStepValue. It returns Empty at the end.
func (it Iterator) Next() (Value, error) {
	vm := it.vm
	if raw, ok := vm.rawStep(it.slot); ok {
		return vm.Handle(raw), nil
	}
	return it.next()
}

// rawStep is Next for the record at a slot, if it is an array's cursor or has a RawStep.
func (vm *VM) rawStep(slot uint32) (heap.Value, bool) {
	record := (*[2]heap.Value)(vm.stack[slot : uint(slot)+2 : uint(slot)+2])
	next := record[1]
	if next.Tag() == heap.TagCursor {
		element := vm.RawElement(record[0], int64(next.Ref()))
		if element == heap.Hole {
			return 0, false
		}
		record[1], vm.fuel = next+1, vm.fuel-1
		return element, true
	}
	if !vm.RawIs(next, ClassNative) || vm.soleRealm == 0 || vm.config.NoFastPaths {
		return 0, false
	}
	if step := natives[uint16(*vm.field(next.Ref(), nativeIndex))].RawStep; step != nil {
		return step(vm, record[0])
	}
	return 0, false
}

func (it Iterator) next() (value Value, err error) {
	vm := it.vm
	if vm.stack[it.slot+1] == heap.Lazy {
		vm.stack[it.slot+1] = heap.Done
		if value, err = vm.stepGenerator(vm.at(it.slot)); err == nil && !value.IsEmpty() {
			vm.stack[it.slot+1] = heap.Lazy
		}
		return value, err
	}
	iterator, next := vm.at(it.slot), vm.Handle(vm.stack[it.slot+1])
	vm.stack[it.slot+1] = heap.Done
	switch b := vm.BuiltinOf(next); {
	case next.bits == heap.Done:
		return Empty, nil
	case next.tag() == heap.TagCursor:
		index := int64(next.bits.Ref())
		if index >= vm.ArrayLen(iterator) {
			return Empty, nil
		}
		value, err = vm.GetIndex(iterator, index)
		next.bits++
	case b != nil && b.Step != nil && vm.realmOf(vm.Ref(next)) == vm.realm() && !vm.config.NoFastPaths:
		if err = vm.enterExotic(); err == nil {
			value, err = b.Step(vm, iterator)
			vm.Leave()
		}
	case !vm.IsCallable(next):
		return Value{}, vm.TypeError("the iterator's next is " + vm.Describe(next) + ", not a function")
	default:
		if value, err = vm.Call(next, iterator); err == nil {
			value, err = vm.ResultValue(value)
		}
	}
	if err == nil && !value.IsEmpty() {
		vm.stack[it.slot+1] = vm.Raw(next)
	}
	return value, err
}

var resultRecord = DeclareRecord(ClassObject, ObjectPrototype, KeyValue, KeyDone)

const (
	resultValue = heap.ObjectFields + iota
	resultDone
	resultWords
	// resultHeader is the header of a resultRecord, less its shape.
	resultHeader = heap.Value(heap.KindObject)<<32 | resultWords<<48 | flagPlain
)

// NewResult makes an iterator's result.
func (vm *VM) NewResult(value Value, done bool) (Value, error) {
	if result, slots, ok := vm.RawRecord(resultRecord); ok {
		slots[1], slots[0] = heap.Bool(done), vm.Raw(value)
		return vm.root(result), nil
	}
	return vm.NewRecord(resultRecord, value, Bool(done))
}

// NextOf returns the Fn for an iterator's next that has this Step.
func NextOf(step func(*VM, Value) (Value, error)) func(*VM, Call) (Value, error) {
	return func(vm *VM, c Call) (Value, error) {
		value, err := step(vm, c.This())
		switch {
		case err != nil:
			return Value{}, err
		case value.IsEmpty():
			return vm.NewResult(Undefined, true)
		}
		return vm.NewResult(value, false)
	}
}

// ResultValue returns the value of an iterator's result, or Empty if it is done.
func (vm *VM) ResultValue(result Value) (Value, error) {
	if !result.IsObject() {
		return Value{}, vm.badIteratorResult(result)
	}
	if vm.HasShapeOf(result, resultRecord) {
		slots := vm.h.Words[vm.Ref(result)+heap.ObjectFields:]
		if vm.fuel -= 2; slots[1] == heap.False {
			return vm.Handle(slots[0]), nil
		}
	}
	done, err := vm.Get(result, KeyDone)
	if err != nil || vm.Truthy(done) {
		return Empty, err
	}
	return vm.Get(result, KeyValue)
}

func (vm *VM) badIteratorResult(result Value) error {
	return vm.TypeError("an iterator's result must be an object, not " + vm.Describe(result))
}

// Close is IteratorClose, unless the iterator is done. The cause is nil or the error
// that ended the loop, which is then returned.
func (it Iterator) Close(cause error) error {
	vm := it.vm
	if cause != nil {
		exception, ok := vm.Catch(cause)
		if !ok {
			return cause
		}
		if err := it.abort(); err != nil {
			return err
		}
		return vm.Throw(exception)
	}
	iterator, next := vm.at(it.slot), vm.stack[it.slot+1]
	vm.stack[it.slot+1] = heap.Done
	if next == heap.Done || next.Tag() == heap.TagCursor {
		// An array's iterator had no return method when the loop began.
		return nil
	}
	method, err := vm.GetMethod(iterator, KeyReturn)
	if err != nil || method.IsUndefined() {
		return err
	}
	result, err := vm.Call(method, iterator)
	if err == nil && !result.IsObject() {
		return vm.badIteratorResult(result)
	}
	return err
}

func (it Iterator) abort() error {
	err := it.Close(nil)
	if _, dropped := it.vm.Catch(err); dropped {
		return nil
	}
	return err
}

// Each calls visit with each value, in a Loop, and closes the iterator if visit fails.
func (it Iterator) Each(visit func(Value) error) error {
	for loop := it.vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return err
		}
		value, err := it.Next()
		if err != nil || value.IsEmpty() {
			return err
		}
		if err := visit(value); err != nil {
			return it.Close(err)
		}
	}
}

// ToList returns an array of the remaining values.
func (it Iterator) ToList() (Value, error) {
	list, err := it.vm.NewArray()
	if err != nil {
		return Value{}, err
	}
	return list, it.AppendTo(list)
}

func (vm *VM) stepGetIterator(ins bytecode.Instr, to uint32, v Value) error {
	name := func() string { return vm.subject(vm.Describe(v)) }
	var it Iterator
	var err error
	switch {
	case ins.Op() == bytecode.GetAsyncIterator:
		it, err = vm.iterateAsync(v, name)
	case ins.C() != 0:
		it, err = vm.openIterator(v, SymbolIterator, name)
	default:
		it, err = vm.iterate(v, name)
	}
	if err == nil {
		vm.stack[to], vm.stack[to+1] = vm.stack[it.slot], vm.stack[it.slot+1]
	}
	return err
}

// stepIterator runs IterNext or IterTake. A generator runs in the dispatch loop, and makes
// no result objects.
func (vm *VM) stepIterator(ins bytecode.Instr, base uint32) error {
	slot := base + uint32(ins.B())
	if raw, ok := vm.rawStep(slot); ok {
		vm.stack[base+uint32(ins.A())] = raw
		vm.jump(ins.D())
		return nil
	}
	if generator := vm.at(slot); vm.stack[slot+1] == heap.Lazy && vm.coroutineState(generator).suspended() {
		vm.stack[slot+1] = heap.Done
		return vm.resume(generator, resumeNext, Undefined, frameIterating)
	}
	value, err := Iterator{vm, slot}.next()
	if err == nil {
		vm.deliverStep(vm.Raw(value))
	}
	return err
}

// deliverStep completes the running IterNext or IterTake with a value, or with the
// hole at the end.
func (vm *VM) deliverStep(value heap.Value) {
	f := &vm.frames[vm.top]
	ins := vm.running(f)
	if value != heap.Hole {
		vm.stack[f.base+uint32(ins.A())] = value
		vm.jump(ins.D())
	} else if ins.Op() == bytecode.IterTake {
		vm.stack[f.base+uint32(ins.A())] = heap.Undefined
	}
}
