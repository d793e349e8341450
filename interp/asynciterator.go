package interp

// The fields of the async iterator that wraps a sync one.
const (
	syncIterator = iota
	syncNext
)

// iterateAsync is GetIterator for for-await. Use the record's Parts: its results
// must be awaited.
func (vm *VM) iterateAsync(v Value, name func() string) (Iterator, error) {
	if v.IsNullish() {
		return Iterator{}, vm.TypeError(name() + " is not async iterable")
	}
	method, err := vm.GetMethod(v, SymbolAsyncIterator)
	if err != nil {
		return Iterator{}, err
	}
	if !method.IsUndefined() {
		return vm.IterateWith(v, method)
	}
	it, err := vm.openIterator(v, SymbolIterator, name)
	if err != nil {
		return Iterator{}, err
	}
	return vm.AsyncFromSync(it)
}

// IterateAsync is GetIterator for for-await. Use the record's Parts.
func (vm *VM) IterateAsync(v Value) (Iterator, error) {
	return vm.iterateAsync(v, func() string { return vm.Describe(v) })
}

// AsyncFromSync wraps a record that came from IterateWith.
func (vm *VM) AsyncFromSync(it Iterator) (Iterator, error) {
	wrapper, err := vm.NewWithProto(classAsyncFromSync, vm.Intrinsic(asyncFromSyncPrototype))
	if err != nil {
		return Iterator{}, err
	}
	iterator, next := it.Parts()
	vm.SetField(wrapper, syncIterator, iterator)
	vm.SetField(wrapper, syncNext, next)
	return vm.IterateDirect(wrapper)
}

var (
	asyncFromSyncMethods      []Builtin
	unwrapResult, closeOnFail *Builtin
)

func init() {
	method := func(name string, mode resumeMode) Builtin {
		return Builtin{Name: name, Length: 1, Alloc: AllocConstant, Takes: Takes(TAny), Fn: func(vm *VM, c Call) (Value, error) {
			promise, err := vm.NewPromise()
			if err != nil {
				return Value{}, err
			}
			return promise, vm.RejectWith(promise, vm.forwardToSync(c, mode, promise))
		}}
	}
	asyncFromSyncMethods = Table(method("next", resumeNext), method("return", resumeReturn), method("throw", resumeThrow))
	unwrapResult = Declare(Builtin{Length: 1, Alloc: AllocConstant, Takes: Takes(TAny), Fn: func(vm *VM, c Call) (Value, error) {
		return vm.NewResult(c.Arg(0), c.Slot(0).IsTrue())
	}})
	closeOnFail = Declare(Builtin{Length: 1, Alloc: AllocNone, Takes: Takes(TAny), Fn: func(vm *VM, c Call) (Value, error) {
		return Value{}, vm.IteratorOf(c.Slot(0), Undefined).Close(vm.Throw(c.Arg(0)))
	}})
}

func (vm *VM) forwardToSync(c Call, mode resumeMode, promise Value) error {
	wrapper, err := c.ThisOf(classAsyncFromSync)
	if err != nil {
		return err
	}
	iterator, method := vm.Field(wrapper, syncIterator), vm.Field(wrapper, syncNext)
	if mode != resumeNext {
		if method, err = vm.GetMethod(iterator, [...]Key{resumeThrow: KeyThrow, resumeReturn: KeyReturn}[mode]); err != nil {
			return err
		}
	}
	var result Value
	switch {
	case method.IsUndefined() && mode == resumeReturn:
		if result, err = vm.NewResult(c.Arg(0), true); err != nil {
			return err
		}
		return vm.ResolvePromise(promise, result)
	case method.IsUndefined() && mode == resumeThrow:
		if err := vm.IteratorOf(iterator, Undefined).Close(nil); err != nil {
			return err
		}
		return vm.TypeError("the iterator has no throw method")
	case c.Len() > 0:
		result, err = vm.Call(method, iterator, c.Arg(0))
	default:
		result, err = vm.Call(method, iterator)
	}
	if err != nil {
		return err
	}
	return vm.settleFromSync(promise, iterator, result, mode != resumeReturn)
}

// settleFromSync settles a promise with a sync result, once its value has settled.
func (vm *VM) settleFromSync(promise, iterator, result Value, closeOnRejection bool) error {
	if !result.IsObject() {
		return vm.badIteratorResult(result)
	}
	done, err := vm.Get(result, KeyDone)
	if err != nil {
		return err
	}
	done = Bool(vm.Truthy(done))
	closeOnRejection = closeOnRejection && !done.IsTrue()
	value, err := vm.Get(result, KeyValue)
	if err != nil {
		return err
	}
	if value, err = vm.PromiseResolve(vm.Intrinsic(PromiseConstructor), value); err != nil {
		if closeOnRejection {
			return vm.IteratorOf(iterator, Undefined).Close(err)
		}
		return err
	}
	onFulfilled, err := vm.NewFunction(unwrapResult, done)
	onRejected := Undefined
	if err == nil && closeOnRejection {
		onRejected, err = vm.NewFunction(closeOnFail, iterator)
	}
	if err != nil {
		return err
	}
	return vm.Then(value, onFulfilled, onRejected, promise)
}
