// Package events is EventTarget and Event, and the two kinds of target that scripts
// have: AbortSignal and MessagePort. It is part of the engine's insides.
//
// No target has a parent, so an event goes to one target's listeners, in the order in
// which they were added. As in node, a listener's exception does not stop the others,
// and then fails the run as an uncaught one.
package events

import (
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// The fields that every target starts with.
const (
	// targetListeners is a list, or undefined. Removing a listener makes a new list, so
	// that a dispatch can go on with the old one.
	targetListeners = iota
	targetHandler   // the value of onabort or onmessage; undefined until that is set
	targetFields
)

// A listener is a cell with these fields.
const (
	listenerType     = iota
	listenerCallback // an object, or true for the target's handler, or undefined once removed
	listenerCapture
	listenerOnce
	listenerPassive
	listenerSignal  // that removes it, or undefined
	listenerRemover // the function that the signal calls
)

var family = interp.NewFamily("EventTarget", "Event", "CustomEvent", "AbortController", "AbortSignal")

var (
	targetClass     = interp.NewClass("EventTarget", targetFields)
	targetPrototype = family.NewPrototype(interp.ObjectPrototype)

	targetConstructor = family.Declare(interp.Builtin{Name: "EventTarget", Fn: constructTarget, As: family.NewIntrinsic(), Constructor: true, Alloc: interp.AllocConstant})
	// remover has a target and one of its listeners in its slots.
	remover = family.Declare(interp.Builtin{Fn: removeOnAbort, Alloc: interp.AllocShallow, Rest: interp.TAny})
	rethrow = family.Declare(interp.Builtin{Alloc: interp.AllocNone, Rest: interp.TAny,
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) { return interp.Value{}, vm.Throw(c.Arg(0)) }})
)

var takesListener = []interp.Types{interp.TString, interp.TObject | interp.TNull, interp.TObject | interp.TBoolean | interp.TNull}

var targetMethods = family.Table([]interp.Builtin{
	{Name: "addEventListener", Length: 2, Fn: addEventListener, Alloc: interp.AllocShallow, Takes: takesListener},
	{Name: "removeEventListener", Length: 2, Fn: removeEventListener, Alloc: interp.AllocShallow, Takes: takesListener},
	{Name: "dispatchEvent", Length: 1, Fn: dispatchEvent, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject)},
}...)

func init() {
	family.Installs(func(in *interp.Installer) {
		target := webidl.Interface(in, targetConstructor, targetPrototype, targetMethods)
		installEvents(in)
		installSignals(in, target)
	})
	traits.Set(targetClass, traits.Traits{Clone: traits.AsObject})
}

func constructTarget(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return webidl.New(vm, c, targetClass, targetPrototype)
}

// A target is a view of an EventTarget of any class.
type target struct {
	vm *interp.VM
	o  interp.Value
}

func thisTarget(vm *interp.VM, c interp.Call) (target, error) {
	if o := c.This(); vm.Is(o, targetClass) || vm.Is(o, signalClass) || vm.Is(o, portClass) {
		return target{vm, o}, webidl.Require(vm, c)
	}
	return target{}, c.WrongThis("EventTarget")
}

// appendTo adds a value to the list in a field, which starts undefined.
func appendTo(vm *interp.VM, o interp.Value, field int, v interp.Value) error {
	if list := vm.Field(o, field); list.IsObject() {
		return vm.Append(list, v)
	}
	list, err := vm.NewArray(v)
	if err == nil {
		vm.SetField(o, field, list)
	}
	return err
}

// filter replaces such a list with one of the values that pass a test.
func filter(vm *interp.VM, o interp.Value, field int, keep func(interp.Value) (bool, error)) error {
	list := vm.Field(o, field)
	if !list.IsObject() {
		return nil
	}
	kept, err := webidl.Filter(vm, list, keep)
	if err == nil {
		vm.SetField(o, field, kept)
	}
	return err
}

// each visits, in a Loop, the listeners of a type that the target has now, but for those
// that are removed meanwhile.
func (t target) each(kind interp.Value, visit func(listener interp.Value) (stop bool, err error)) error {
	const fuelPerListener = 3
	vm, list := t.vm, t.vm.Field(t.o, targetListeners)
	if !list.IsObject() {
		return nil
	}
	loop := vm.Loop()
	for i := range vm.ArrayLen(list) {
		if err := loop.Next(); err != nil {
			return err
		}
		vm.Accrue(fuelPerListener)
		listener, stop := vm.Element(list, i), false
		matches, err := vm.EqualStrings(vm.CellGet(listener, listenerType), kind)
		if matches && !vm.CellGet(listener, listenerCallback).IsUndefined() {
			stop, err = visit(listener)
		}
		if stop || err != nil {
			return err
		}
	}
	return nil
}

// find returns a listener like this one, or undefined.
func (t target) find(like interp.Value) (interp.Value, error) {
	vm, found := t.vm, interp.Undefined
	same := func(a interp.Value, field int) bool { return vm.Cell(a)[field] == vm.Cell(like)[field] }
	err := t.each(vm.CellGet(like, listenerType), func(listener interp.Value) (bool, error) {
		if same(listener, listenerCallback) && same(listener, listenerCapture) {
			found = listener
		}
		return found.IsCell(), nil
	})
	return found, err
}

func (t target) add(listener interp.Value) error {
	if err := appendTo(t.vm, t.o, targetListeners, listener); err != nil {
		return err
	}
	switch {
	case IsSignal(t.vm, t.o):
		pin(t.vm, t.o)
	case t.vm.Is(t.o, portClass) && t.vm.Excerpt(t.vm.CellGet(listener, listenerType), len("message")) == "message":
		return startPort(t.vm, t.o)
	}
	return nil
}

func (t target) remove(listener interp.Value) error {
	vm := t.vm
	vm.CellSet(listener, listenerCallback, interp.Undefined)
	if signal := vm.CellGet(listener, listenerSignal); signal.IsObject() {
		if err := OffAbort(vm, signal, vm.CellGet(listener, listenerRemover)); err != nil {
			return err
		}
	}
	return filter(vm, t.o, targetListeners, func(l interp.Value) (bool, error) { return !vm.CellGet(l, listenerCallback).IsUndefined(), nil })
}

func removeOnAbort(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Undefined, target{vm, c.Slot(0)}.remove(c.Slot(1))
}

func newListener(vm *interp.VM, kind, callback interp.Value) (interp.Value, error) {
	return vm.NewCell(kind, callback, interp.False, interp.False, interp.False, interp.Undefined, interp.Undefined)
}

// listenerOf makes the listener that a call describes, reading these of its options.
func listenerOf(vm *interp.VM, c interp.Call, flags ...string) (interp.Value, error) {
	kind, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	callback, options := c.Arg(1), c.Arg(2)
	if !callback.IsObject() && !callback.IsNullish() {
		return interp.Value{}, vm.TypeError(c.Name() + " needs a function or an object with handleEvent, not " + vm.Describe(callback))
	}
	listener, err := newListener(vm, kind, callback)
	if err != nil {
		return interp.Value{}, err
	}
	if !options.IsObject() {
		vm.CellSet(listener, listenerCapture, interp.Bool(vm.Truthy(options)))
		return listener, nil
	}
	for i, name := range flags {
		on, err := webidl.Flag(vm, options, name)
		if err != nil {
			return interp.Value{}, err
		}
		vm.CellSet(listener, listenerCapture+i, interp.Bool(on))
	}
	return listener, nil
}

func addEventListener(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTarget(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	listener, err := listenerOf(vm, c, "capture", "once", "passive")
	signal := interp.Undefined
	if err == nil && c.Arg(2).IsObject() {
		signal, err = webidl.Option(vm, c.Arg(2), "signal")
	}
	switch {
	case err != nil, c.Arg(1).IsNullish():
		return interp.Undefined, err
	case !signal.IsUndefined() && !IsSignal(vm, signal):
		return interp.Value{}, vm.TypeError("the option signal must be an AbortSignal, not " + vm.Describe(signal))
	}
	if twin, err := t.find(listener); err != nil || twin.IsCell() {
		return interp.Undefined, err
	}
	if signal.IsObject() {
		if _, aborted := Aborted(vm, signal); aborted {
			return interp.Undefined, nil
		}
		f, err := vm.NewFunction(remover, t.o, listener)
		if err == nil {
			err = OnAbort(vm, signal, f)
		}
		if err != nil {
			return interp.Value{}, err
		}
		vm.CellSet(listener, listenerSignal, signal)
		vm.CellSet(listener, listenerRemover, f)
	}
	return interp.Undefined, t.add(listener)
}

func removeEventListener(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTarget(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	listener, err := listenerOf(vm, c, "capture")
	if err == nil {
		listener, err = t.find(listener)
	}
	if err != nil || !listener.IsCell() {
		return interp.Undefined, err
	}
	return interp.Undefined, t.remove(listener)
}

func getHandler(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTarget(vm, c)
	if err != nil || vm.Field(t.o, targetHandler).IsUndefined() {
		return interp.Null, err
	}
	return vm.Field(t.o, targetHandler), nil
}

// setHandler is the setter of the one handler that a target has, whose name tells the type.
func setHandler(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTarget(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	handler, listens := c.Arg(0), !vm.Field(t.o, targetHandler).IsUndefined()
	if !vm.IsCallable(handler) {
		if handler = interp.Null; !listens {
			return interp.Undefined, nil
		}
	}
	if !listens {
		listener, err := vm.NewString(c.Name()[len("set on"):])
		if err == nil {
			listener, err = newListener(vm, listener, interp.True)
		}
		if err == nil {
			err = t.add(listener)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	vm.SetField(t.o, targetHandler, handler)
	return interp.Undefined, nil
}
