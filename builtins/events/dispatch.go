package events

import (
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

func dispatchEvent(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTarget(vm, c)
	e := event{vm, c.Arg(0)}
	switch {
	case err != nil:
		return interp.Value{}, err
	case !isEvent(vm, e.o):
		return interp.Value{}, vm.TypeError("dispatchEvent needs an Event, not " + vm.Describe(e.o))
	case e.has(dispatching):
		return interp.Value{}, domerror.InvalidState.Throw(vm, "the event is already being dispatched")
	}
	e.clear(trusted)
	err = t.dispatch(e)
	return interp.Bool(!e.has(prevented)), err
}

func (t target) dispatch(e event) error {
	vm := t.vm
	vm.SetField(e.o, eventTarget, t.o)
	e.set(dispatching)
	defer e.clear(dispatching | stopped | stoppedAtOnce | passive)
	return t.each(vm.Field(e.o, eventType), func(listener interp.Value) (stop bool, err error) {
		if e.has(stoppedAtOnce) {
			return true, nil
		}
		callback := vm.CellGet(listener, listenerCallback)
		if vm.CellGet(listener, listenerOnce).IsTrue() {
			if err := t.remove(listener); err != nil {
				return true, err
			}
		}
		if e.clear(passive); vm.CellGet(listener, listenerPassive).IsTrue() {
			e.set(passive)
		}
		return false, throwLater(vm, t.call(callback, e.o))
	})
}

func (t target) call(callback, e interp.Value) (err error) {
	vm, this := t.vm, t.o
	if callback.IsTrue() {
		callback = vm.Field(t.o, targetHandler)
	} else if !vm.IsCallable(callback) {
		this = callback
		callback, err = webidl.Option(vm, this, "handleEvent")
	}
	if err == nil && !callback.IsNullish() {
		_, err = vm.Call(callback, this, e)
	}
	return err
}

// throwLater moves an exception to a job of its own, where nothing can catch it.
func throwLater(vm *interp.VM, err error) error {
	exception, thrown := vm.Catch(err)
	if !thrown {
		return err
	}
	f, err := vm.NewFunction(rethrow)
	if err != nil {
		return err
	}
	return vm.Enqueue(f, exception)
}
