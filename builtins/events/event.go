package events

import (
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// The fields of an event.
const (
	eventType = iota
	eventFlags
	eventTarget
	eventTime
	eventFields
	// eventPayload is a CustomEvent's detail, or a MessageEvent's data.
	eventPayload = eventFields
	eventPorts   = eventPayload + 1
)

// flags is the state of an event.
type flags int

const (
	bubbles flags = 1 << iota
	cancelable
	composed
	prevented
	stopped
	stoppedAtOnce
	dispatching
	passive // the running listener is
	trusted
)

var (
	eventClass      = interp.NewClass("Event", eventFields)
	eventPrototype  = family.NewPrototype(interp.ObjectPrototype)
	customClass     = interp.NewClass("CustomEvent", eventPayload+1)
	customPrototype = family.NewPrototype(eventPrototype)

	takesOptions = []interp.Types{interp.TString, interp.TObject | interp.TNull}

	eventConstructor = family.Declare(interp.Builtin{
		Name: "Event", Length: 1, Fn: constructPlain, As: family.NewIntrinsic(), Constructor: true, Alloc: interp.AllocConstant, Takes: takesOptions,
	})
	customConstructor = family.Declare(interp.Builtin{
		Name: "CustomEvent", Length: 1, Fn: constructCustom, Constructor: true, Alloc: interp.AllocConstant, Takes: takesOptions,
	})
	customMethods = family.Table(interp.Builtin{Name: "get detail", Fn: webidl.Getter(customClass, eventPayload), Alloc: interp.AllocNone})
)

const shownOfEvent = 4

var eventMethods = family.Table([]interp.Builtin{
	{Name: "get type", Fn: fieldGetter(eventType), Alloc: interp.AllocNone},
	{Name: "get defaultPrevented", Fn: flagGetter(prevented), Alloc: interp.AllocNone},
	{Name: "get cancelable", Fn: flagGetter(cancelable), Alloc: interp.AllocNone},
	{Name: "get timeStamp", Fn: fieldGetter(eventTime), Alloc: interp.AllocNone},
	{Name: "get bubbles", Fn: flagGetter(bubbles), Alloc: interp.AllocNone},
	{Name: "get composed", Fn: flagGetter(composed), Alloc: interp.AllocNone},
	{Name: "get isTrusted", Fn: flagGetter(trusted), Alloc: interp.AllocNone},
	{Name: "get cancelBubble", Fn: flagGetter(stopped), Alloc: interp.AllocNone},
	{Name: "set cancelBubble", Length: 1, Fn: eventMethod(setCancelBubble), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TBoolean)},
	{Name: "get returnValue", Fn: eventMethod(returnValue), Alloc: interp.AllocNone},
	{Name: "get target", Fn: fieldGetter(eventTarget), Alloc: interp.AllocNone},
	{Name: "get srcElement", Fn: fieldGetter(eventTarget), Alloc: interp.AllocNone},
	{Name: "get currentTarget", Fn: eventMethod(currentTarget), Alloc: interp.AllocNone},
	{Name: "get eventPhase", Fn: eventMethod(eventPhase), Alloc: interp.AllocNone},
	{Name: "composedPath", Fn: eventMethod(composedPath), Alloc: interp.AllocConstant},
	{Name: "preventDefault", Fn: eventMethod(preventDefault), Alloc: interp.AllocNone},
	{Name: "stopPropagation", Fn: flagSetter(stopped), Alloc: interp.AllocNone},
	{Name: "stopImmediatePropagation", Fn: flagSetter(stopped | stoppedAtOnce), Alloc: interp.AllocNone},
}...)

func init() {
	traits.Set(eventClass, traits.Traits{Getters: eventMethods[:shownOfEvent], Clone: traits.AsObject})
	traits.Set(customClass, traits.Traits{Getters: eventMethods[:shownOfEvent], Clone: traits.AsObject})
}

func installEvents(in *interp.Installer) {
	plain := webidl.Interface(in, eventConstructor, eventPrototype, eventMethods)
	for phase, name := range [...]string{"NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"} {
		in.Constant(plain, name, interp.Int(phase))
		in.Constant(in.Intrinsic(eventPrototype), name, interp.Int(phase))
	}
	in.Inherit(webidl.Interface(in, customConstructor, customPrototype, customMethods), plain)
}

// An event is a view of an Event of any class.
type event struct {
	vm *interp.VM
	o  interp.Value
}

func isEvent(vm *interp.VM, v interp.Value) bool {
	return vm.Is(v, eventClass) || vm.Is(v, customClass) || vm.Is(v, messageClass)
}

func (e event) flags() flags     { return flags(e.vm.Field(e.o, eventFlags).Int()) }
func (e event) has(f flags) bool { return e.flags()&f != 0 }
func (e event) set(f flags)      { e.vm.SetField(e.o, eventFlags, interp.Int(int(e.flags()|f))) }
func (e event) clear(f flags)    { e.vm.SetField(e.o, eventFlags, interp.Int(int(e.flags()&^f))) }

func (e event) start(kind interp.Value, f flags) {
	e.vm.SetField(e.o, eventType, kind)
	e.vm.SetField(e.o, eventFlags, interp.Int(int(f)))
	e.vm.SetField(e.o, eventTarget, interp.Null)
	e.vm.SetField(e.o, eventTime, interp.Number(timers.Elapsed(e.vm)))
}

// newTrusted makes an event that no script asked for.
func newTrusted(vm *interp.VM, class interp.Class, prototype interp.Intrinsic, kind string) (e event, err error) {
	name, err := vm.NewString(kind)
	if err != nil {
		return e, err
	}
	o, err := vm.NewWithProto(class, vm.Intrinsic(prototype))
	if e = (event{vm, o}); err == nil {
		e.start(name, trusted)
	}
	return e, err
}

// construct makes an event. Unless it is empty, payload names the option that the class adds.
func construct(vm *interp.VM, c interp.Call, class interp.Class, prototype interp.Intrinsic, payload string) (interp.Value, error) {
	o, err := webidl.New(vm, c, class, prototype)
	if err == nil {
		err = webidl.Require(vm, c)
	}
	if err != nil {
		return interp.Value{}, err
	}
	kind, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var f flags
	for i, name := range [...]string{"bubbles", "cancelable", "composed"} {
		if on, err := webidl.Flag(vm, c.Arg(1), name); err != nil {
			return interp.Value{}, err
		} else if on {
			f |= bubbles << i
		}
	}
	if (event{vm, o}).start(kind, f); payload == "" {
		return o, nil
	}
	v, err := webidl.Option(vm, c.Arg(1), payload)
	if err != nil {
		return interp.Value{}, err
	}
	if v.IsUndefined() {
		v = interp.Null
	}
	vm.SetField(o, eventPayload, v)
	return o, nil
}

func constructPlain(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return construct(vm, c, eventClass, eventPrototype, "")
}

func constructCustom(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return construct(vm, c, customClass, customPrototype, "detail")
}

//go:noinline
func eventMethod(f func(event, interp.Call) (interp.Value, error)) webidl.Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		if !isEvent(vm, c.This()) {
			return interp.Value{}, c.WrongThis("Event")
		}
		return f(event{vm, c.This()}, c)
	}
}

//go:noinline
func fieldGetter(field int) webidl.Fn {
	return eventMethod(func(e event, _ interp.Call) (interp.Value, error) { return e.vm.Field(e.o, field), nil })
}

//go:noinline
func flagGetter(f flags) webidl.Fn {
	return eventMethod(func(e event, _ interp.Call) (interp.Value, error) { return interp.Bool(e.has(f)), nil })
}

//go:noinline
func flagSetter(f flags) webidl.Fn {
	return eventMethod(func(e event, _ interp.Call) (interp.Value, error) {
		e.set(f)
		return interp.Undefined, nil
	})
}

func setCancelBubble(e event, c interp.Call) (interp.Value, error) {
	if e.vm.Truthy(c.Arg(0)) {
		e.set(stopped)
	}
	return interp.Undefined, nil
}

func returnValue(e event, _ interp.Call) (interp.Value, error) {
	return interp.Bool(!e.has(prevented)), nil
}

func currentTarget(e event, _ interp.Call) (interp.Value, error) {
	if e.has(dispatching) {
		return e.vm.Field(e.o, eventTarget), nil
	}
	return interp.Null, nil
}

func eventPhase(e event, _ interp.Call) (interp.Value, error) {
	const none, atTarget = 0, 2
	if e.has(dispatching) {
		return interp.Int(atTarget), nil
	}
	return interp.Int(none), nil
}

func composedPath(e event, _ interp.Call) (interp.Value, error) {
	if e.has(dispatching) {
		return e.vm.NewArray(e.vm.Field(e.o, eventTarget))
	}
	return e.vm.NewArray()
}

func preventDefault(e event, _ interp.Call) (interp.Value, error) {
	if e.has(cancelable) && !e.has(passive) {
		e.set(prevented)
	}
	return interp.Undefined, nil
}
