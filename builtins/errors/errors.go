// Package errors is Error and the other error types. It is part of the engine's insides.
package errors

import "github.com/djs-go/djs/interp"

// A kind is a type of error.
type kind struct {
	constructor *interp.Builtin
	prototype   interp.Intrinsic
}

var (
	base    = plainKind("Error", interp.ErrorPrototype)
	derived = [...]kind{
		plainKind("EvalError", interp.EvalErrorPrototype),
		plainKind("InternalError", interp.InternalErrorPrototype),
		plainKind("RangeError", interp.RangeErrorPrototype),
		plainKind("ReferenceError", interp.ReferenceErrorPrototype),
		plainKind("SyntaxError", interp.SyntaxErrorPrototype),
		plainKind("TypeError", interp.TypeErrorPrototype),
		plainKind("URIError", interp.URIErrorPrototype),
		{interp.Declare(interp.Builtin{
			Name: "AggregateError", Length: 2, Fn: constructAggregate, Constructor: true, Alloc: interp.AllocShallow,
			Takes: interp.Takes(interp.TObject|interp.TString, interp.TString, interp.TObject),
		}), interp.AggregateErrorPrototype},
		{interp.Declare(interp.Builtin{
			Name: "SuppressedError", Length: 3, Fn: constructSuppressed, Constructor: true, Alloc: interp.AllocConstant,
			Takes: interp.Takes(interp.TAny, interp.TAny, interp.TString),
		}), interp.SuppressedErrorPrototype},
	}
)

var statics = interp.Table([]interp.Builtin{
	{Name: "captureStackTrace", Length: 2, Fn: captureStackTrace, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject, interp.TAny)},
	{Name: "isError", Length: 1, Fn: isError, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
}...)

var methods = interp.Table(interp.Builtin{Name: "toString", Fn: toString, Alloc: interp.AllocConstant})

var (
	keyCause    = interp.Name("cause")
	keyErrors   = interp.Name("errors")
	defaultName = interp.Literal("Error")
	separator   = interp.Literal(": ")
)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	parent := base.install(in)
	in.Methods(parent, statics)
	in.Remember(interp.ErrorConstructor, parent)
	in.Property(parent, interp.KeyStackTraceLimit, interp.Int(interp.DefaultTraceFrames), interp.Default)
	in.Methods(in.Intrinsic(base.prototype), methods)
	for _, k := range derived {
		in.Inherit(k.install(in), parent)
	}
}

func (k kind) install(in *interp.Installer) interp.Value {
	constructor, prototype := in.Class(k.constructor, k.prototype), in.Intrinsic(k.prototype)
	in.Property(prototype, interp.KeyName, in.Key(k.constructor.Name).Value(), interp.Hidden)
	in.Property(prototype, interp.KeyMessage, interp.EmptyString, interp.Hidden)
	return constructor
}

func plainKind(name string, prototype interp.Intrinsic) kind {
	return kind{interp.Declare(interp.Builtin{
		Name: name, Length: 1, Constructor: true, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TString, interp.TObject),
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) {
			return construct(vm, c, prototype, c.Arg(0), c.Arg(1))
		},
	}), prototype}
}

func construct(vm *interp.VM, c interp.Call, fallback interp.Intrinsic, message, options interp.Value) (interp.Value, error) {
	proto, err := vm.PrototypeFor(c.NewTarget(), fallback)
	if err == nil && !message.IsUndefined() {
		message, err = vm.ToString(message)
	}
	if err != nil {
		return interp.Value{}, err
	}
	// The trace starts where the error was asked for, not in a subclass's constructor.
	outermost := c.NewTarget()
	if outermost.IsUndefined() {
		outermost = c.Callee()
	}
	e, err := vm.NewErrorWith(proto, message, outermost)
	if err != nil || !options.IsObject() {
		return e, err
	}
	if found, err := vm.Has(options, keyCause); !found || err != nil {
		return e, err
	}
	cause, err := vm.Get(options, keyCause)
	if err != nil {
		return interp.Value{}, err
	}
	return e, attach(vm, e, keyCause, cause)
}

func attach(vm *interp.VM, e interp.Value, key interp.Key, v interp.Value) error {
	const fuelToAttach = 6
	vm.Accrue(fuelToAttach)
	return vm.DefineOrThrow(e, key, interp.Data(v, interp.Hidden))
}

func constructAggregate(vm *interp.VM, c interp.Call) (interp.Value, error) {
	e, err := construct(vm, c, interp.AggregateErrorPrototype, c.Arg(1), c.Arg(2))
	if err != nil {
		return interp.Value{}, err
	}
	iterator, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	list, err := iterator.ToList()
	if err != nil {
		return interp.Value{}, err
	}
	return e, attach(vm, e, keyErrors, list)
}

func constructSuppressed(vm *interp.VM, c interp.Call) (interp.Value, error) {
	e, err := construct(vm, c, interp.SuppressedErrorPrototype, c.Arg(2), interp.Undefined)
	if err == nil {
		err = attach(vm, e, interp.KeyError, c.Arg(0))
	}
	if err == nil {
		err = attach(vm, e, interp.KeySuppressed, c.Arg(1))
	}
	return e, err
}

func isError(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Bool(vm.Is(c.Arg(0), interp.ClassError)), nil
}

func captureStackTrace(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, outermost := c.Arg(0), c.Arg(1)
	if !o.IsObject() {
		return interp.Value{}, vm.TypeError("captureStackTrace needs an object, not " + vm.Describe(o))
	}
	if !vm.IsCallable(outermost) {
		outermost = c.Callee()
	}
	return interp.Undefined, vm.CaptureStack(o, outermost)
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	const fuelToJoin = 6
	vm.Accrue(fuelToJoin)
	e := c.This()
	if !e.IsObject() {
		return interp.Value{}, c.WrongThis("Object")
	}
	name, err := textOf(vm, e, interp.KeyName, defaultName)
	if err != nil {
		return interp.Value{}, err
	}
	message, err := textOf(vm, e, interp.KeyMessage, interp.EmptyString)
	if err == nil && vm.StringLen(name) > 0 && vm.StringLen(message) > 0 {
		name, err = vm.Concat(name, separator)
	}
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Concat(name, message)
}

func textOf(vm *interp.VM, e interp.Value, key interp.Key, fallback interp.Value) (interp.Value, error) {
	v, err := vm.Get(e, key)
	if err != nil || v.IsUndefined() {
		return fallback, err
	}
	return vm.ToString(v)
}
