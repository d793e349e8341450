package interp

// An async generator has a queue of requests after a coroutine's fields. It is busy
// exactly while the queue is not empty, and works on the first request.
const (
	queueFirst = coroutineFields + iota
	queueLast
)

// The fields of a request.
const (
	requestNext = iota
	requestMode
	requestValue
	requestPromise
)

var asyncGeneratorMethods []Builtin

func init() {
	method := func(name string, mode resumeMode) Builtin {
		return Builtin{Name: name, Length: 1, Alloc: AllocConstant, Takes: Takes(TAny),
			Fn: func(vm *VM, c Call) (Value, error) { return vm.requestFromGenerator(c, mode) }}
	}
	asyncGeneratorMethods = Table(method("next", resumeNext), method("return", resumeReturn), method("throw", resumeThrow))
}

func (vm *VM) requestFromGenerator(c Call, mode resumeMode) (Value, error) {
	vm.Accrue(fuelPerIteration)
	promise, err := vm.NewPromise()
	if err != nil {
		return Value{}, err
	}
	co, err := c.ThisOf(ClassAsyncGenerator)
	if err != nil {
		return promise, vm.RejectWith(promise, err)
	}
	request, err := vm.NewCell(Undefined, Int(int(mode)), c.Arg(0), promise)
	if err != nil {
		return Value{}, err
	}
	vm.SetField(promise, promiseLink, co)
	last := vm.Field(co, queueLast)
	vm.SetField(co, queueLast, request)
	if last.IsCell() {
		vm.CellSet(last, requestNext, request)
		return promise, nil
	}
	vm.SetField(co, queueFirst, request)
	return promise, vm.serveRequests(co)
}

// serveRequests works through the queue until it is empty or the generator waits.
func (vm *VM) serveRequests(co Value) error {
	for loop := vm.Loop(); vm.Field(co, queueFirst).IsCell(); {
		if err := loop.Next(); err != nil {
			return err
		}
		request := vm.Field(co, queueFirst)
		mode, value := resumeMode(vm.CellGet(request, requestMode).Int()), vm.CellGet(request, requestValue)
		if vm.coroutineState(co) == stateStart && mode != resumeNext {
			vm.setCoroutineState(vm.Ref(co), stateDone)
		}
		var err error
		switch {
		case vm.coroutineState(co) != stateDone:
			if value, err = vm.runCoroutine(co, mode, value, 0); err == nil && vm.coroutineState(co) == stateAwaiting {
				return nil
			}
		case mode == resumeNext:
			value = Undefined
		case mode == resumeThrow:
			err = vm.Throw(value)
		default:
			if err = vm.onSettled(value, jobAnswerRequest, co, Undefined); err == nil {
				return nil
			}
		}
		if more, err := vm.answerRequest(co, value, err); !more {
			return err
		}
	}
	return nil
}

// answerRequest settles the first request with a value or an error, and reports
// whether there are more.
func (vm *VM) answerRequest(co, value Value, err error) (bool, error) {
	request := vm.Field(co, queueFirst)
	promise := vm.CellGet(request, requestPromise)
	if err == nil {
		value, err = vm.NewResult(value, vm.coroutineState(co) == stateDone)
	}
	if err == nil {
		// The request stays in the queue meanwhile, since this may run a script.
		err = vm.ResolvePromise(promise, value)
	}
	if err = vm.RejectWith(promise, err); err != nil {
		return false, err
	}
	next := vm.CellGet(request, requestNext)
	if vm.SetField(co, queueFirst, next); !next.IsCell() {
		vm.SetField(co, queueLast, Undefined)
	}
	return next.IsCell(), nil
}

// continueAsyncGenerator goes on after something that the first request waited for.
func (vm *VM) continueAsyncGenerator(co, value Value, err error) error {
	if err == nil && vm.coroutineState(co) == stateAwaiting {
		return nil
	}
	if more, err := vm.answerRequest(co, value, err); !more {
		return err
	}
	return vm.serveRequests(co)
}
