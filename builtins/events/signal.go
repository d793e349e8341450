package events

import (
	"math"
	"time"

	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// The fields of an AbortSignal. Each list starts undefined.
const (
	signalReason    = targetFields + iota // undefined until it is aborted
	signalCallbacks                       // that run before the listeners
	signalFollowers                       // the links of the signals that AbortSignal.any made of it
	signalPruneAt                         // the number of followers at which dead ones are dropped
	signalLeaders                         // the signals that it follows, none of which follows another
	signalLink                            // by which they know it
	signalFields
)

const controllerSignal = 0

var (
	signalClass         = interp.NewClass("AbortSignal", signalFields)
	signalPrototype     = family.NewPrototype(targetPrototype)
	controllerClass     = interp.NewClass("AbortController", 1)
	controllerPrototype = family.NewPrototype(interp.ObjectPrototype)

	signalConstructor     = family.Declare(interp.Builtin{Name: "AbortSignal", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone})
	controllerConstructor = family.Declare(interp.Builtin{Name: "AbortController", Fn: constructController, Constructor: true, Alloc: interp.AllocConstant})
	// onTimeout has a signal in its slot.
	onTimeout = family.Declare(interp.Builtin{Fn: timeOut, Alloc: interp.AllocShallow})
)

var signalStatics = family.Table([]interp.Builtin{
	{Name: "abort", Fn: abortedSignal, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny)},
	{Name: "timeout", Length: 1, Fn: timeoutSignal, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber)},
	{Name: "any", Length: 1, Fn: anySignal, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TObject)},
}...)

var signalMethods = family.Table([]interp.Builtin{
	{Name: "get aborted", Fn: isAborted, Alloc: interp.AllocNone},
	{Name: "get reason", Fn: webidl.Getter(signalClass, signalReason), Alloc: interp.AllocNone},
	{Name: "throwIfAborted", Fn: throwIfAborted, Alloc: interp.AllocNone},
	{Name: "get onabort", Fn: getHandler, Alloc: interp.AllocNone},
	{Name: "set onabort", Length: 1, Fn: setHandler, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TFunction | interp.TNull)},
}...)

var controllerMethods = family.Table([]interp.Builtin{
	{Name: "get signal", Fn: webidl.Getter(controllerClass, controllerSignal), Alloc: interp.AllocNone},
	{Name: "abort", Fn: abortController, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TAny)},
}...)

func init() {
	traits.Set(signalClass, traits.Traits{Getters: signalMethods[:1], Clone: traits.AsObject})
	traits.Set(controllerClass, traits.Traits{Getters: controllerMethods[:1], Clone: traits.AsObject})
}

func installSignals(in *interp.Installer, eventTarget interp.Value) {
	signal := webidl.Interface(in, signalConstructor, signalPrototype, signalMethods)
	webidl.Methods(in, signal, signalStatics)
	in.Inherit(signal, eventTarget)
	webidl.Interface(in, controllerConstructor, controllerPrototype, controllerMethods)
}

// IsSignal reports whether v is an AbortSignal.
func IsSignal(vm *interp.VM, v interp.Value) bool { return vm.Is(v, signalClass) }

// Aborted returns a signal's reason, if it is aborted.
func Aborted(vm *interp.VM, signal interp.Value) (reason interp.Value, aborted bool) {
	reason = vm.Field(signal, signalReason)
	return reason, !reason.IsUndefined()
}

// OnAbort has a signal that is not aborted call a function with its reason, before its
// listeners. That may be in a later run.
func OnAbort(vm *interp.VM, signal, f interp.Value) error {
	pin(vm, signal)
	return appendTo(vm, signal, signalCallbacks, f)
}

// OffAbort undoes OnAbort. It runs no script.
func OffAbort(vm *interp.VM, signal, f interp.Value) error {
	defer vm.Drop(vm.Mark())
	return filter(vm, signal, signalCallbacks, func(other interp.Value) (bool, error) { return !vm.Same(other, f), nil })
}

func newSignal(vm *interp.VM) (interp.Value, error) {
	return vm.NewWithProto(signalClass, vm.Intrinsic(signalPrototype))
}

// abort gives a signal and its followers their reason, and only then tells anyone.
func abort(vm *interp.VM, signal, reason interp.Value) (err error) {
	if _, aborted := Aborted(vm, signal); aborted {
		return nil
	}
	if reason.IsUndefined() {
		if reason, err = domerror.Abort.New(vm, "This operation was aborted"); err != nil {
			return err
		}
	}
	all, err := withFollowers(vm, signal)
	if err == nil {
		err = webidl.Each(vm, all, func(s interp.Value) error {
			vm.SetField(s, signalReason, reason)
			release(vm, s)
			return nil
		})
	}
	if err != nil {
		return err
	}
	return webidl.Each(vm, all, func(s interp.Value) error { return announce(vm, s, reason) })
}

func announce(vm *interp.VM, signal, reason interp.Value) error {
	if callbacks := vm.Field(signal, signalCallbacks); callbacks.IsObject() {
		vm.SetField(signal, signalCallbacks, interp.Undefined)
		err := webidl.Each(vm, callbacks, func(f interp.Value) error {
			_, err := vm.Call(f, interp.Undefined, reason)
			return throwLater(vm, err)
		})
		if err != nil {
			return err
		}
	}
	if vm.Field(signal, targetListeners).IsUndefined() {
		return nil
	}
	e, err := newTrusted(vm, eventClass, eventPrototype, "abort")
	if err != nil {
		return err
	}
	return target{vm, signal}.dispatch(e)
}

func abortedSignal(vm *interp.VM, c interp.Call) (interp.Value, error) {
	signal, err := newSignal(vm)
	if err != nil {
		return interp.Value{}, err
	}
	return signal, abort(vm, signal, c.Arg(0))
}

func timeoutSignal(vm *interp.VM, c interp.Call) (interp.Value, error) {
	ms, err := vm.ToNumber(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if !(ms >= 0 && ms <= math.MaxUint32) {
		return interp.Value{}, vm.RangeError("the timeout must be from 0 to 4294967295 milliseconds, not " + vm.Describe(c.Arg(0)))
	}
	signal, err := newSignal(vm)
	if err != nil {
		return interp.Value{}, err
	}
	f, err := vm.NewFunction(onTimeout, signal)
	if err != nil {
		return interp.Value{}, err
	}
	return signal, timers.InBackground(vm, f, time.Duration(max(ms, 1))*time.Millisecond)
}

func timeOut(vm *interp.VM, c interp.Call) (interp.Value, error) {
	reason, err := domerror.Timeout.New(vm, "The operation was aborted due to timeout")
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, abort(vm, c.Slot(0), reason)
}

func isAborted(vm *interp.VM, c interp.Call) (interp.Value, error) {
	signal, err := c.ThisOf(signalClass)
	if err != nil {
		return interp.Value{}, err
	}
	_, aborted := Aborted(vm, signal)
	return interp.Bool(aborted), nil
}

func throwIfAborted(vm *interp.VM, c interp.Call) (interp.Value, error) {
	signal, err := c.ThisOf(signalClass)
	if err != nil {
		return interp.Value{}, err
	}
	if reason, aborted := Aborted(vm, signal); aborted {
		return interp.Value{}, vm.Throw(reason)
	}
	return interp.Undefined, nil
}

func constructController(vm *interp.VM, c interp.Call) (interp.Value, error) {
	controller, err := webidl.New(vm, c, controllerClass, controllerPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	signal, err := newSignal(vm)
	if err == nil {
		vm.SetField(controller, controllerSignal, signal)
	}
	return controller, err
}

func abortController(vm *interp.VM, c interp.Call) (interp.Value, error) {
	controller, err := c.ThisOf(controllerClass)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, abort(vm, vm.Field(controller, controllerSignal), c.Arg(0))
}
