// Package service is what the constructors of Intl share: the lazy family, locales and
// their resolution, options, and the making of results. It is part of the engine's insides.
//
// An instance keeps its resolved settings as an immutable Go value, behind an external
// cell. Text from a script gets into that value only as a [Word], whose length is bounded.
package service

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/interp"
)

var (
	// Family is the global Intl. Each service adds its own installation.
	Family = interp.NewFamily("Intl")
	// Namespace is the object Intl.
	Namespace = Family.NewIntrinsic()
	// Takes is the operand types of a function that takes locales and options.
	Takes = interp.Takes(interp.TString|interp.TObject, interp.TObject)

	fallbackSymbol = Family.NewIntrinsic()
	statics        = Availability(cldr.Available).Statics()
)

func init() {
	Family.Installs(func(in *interp.Installer) {
		in.Remember(Namespace, in.Namespace("Intl"))
		description := in.Key("IntlLegacyConstructedSymbol").Value()
		in.Do(func(vm *interp.VM) error {
			symbol, err := vm.NewSymbol(description)
			if err == nil {
				in.Remember(fallbackSymbol, symbol)
			}
			return err
		})
	})
}

const fuelPerInstance = 80

// The fields of an instance.
const (
	fieldSettings = iota
	fieldBound
	fieldCount
)

// A Kind is one service, such as Intl.NumberFormat, whose settings have the type T.
type Kind[T heap.Immutable] struct {
	Class     interp.Class
	Prototype interp.Intrinsic
	// Constructor is set by Install.
	Constructor interp.Intrinsic
}

// NewKind declares a service by its full name, in a package-level variable.
func NewKind[T heap.Immutable](name string) Kind[T] {
	return Kind[T]{interp.NewClass(name, fieldCount), Family.NewPrototype(interp.ObjectPrototype), Family.NewIntrinsic()}
}

// InstallClass puts a constructor on Intl, with its prototype's methods and tag.
func InstallClass(in *interp.Installer, b *interp.Builtin, prototype interp.Intrinsic, methods []interp.Builtin) interp.Value {
	constructor := in.Constructor(b, prototype)
	in.Methods(in.Intrinsic(prototype), methods)
	in.Tag(in.Intrinsic(prototype), "Intl."+b.Name)
	in.Property(in.Intrinsic(Namespace), in.Key(b.Name), constructor, interp.Hidden)
	return constructor
}

// Install is InstallClass, with supportedLocalesOf.
func (k Kind[T]) Install(in *interp.Installer, b *interp.Builtin, methods []interp.Builtin) {
	constructor := InstallClass(in, b, k.Prototype, methods)
	in.Remember(k.Constructor, constructor)
	in.Methods(constructor, statics)
}

// Construct makes an instance with what resolve makes of the call's locales and options.
// It does not insist on new.
func (k Kind[T]) Construct(vm *interp.VM, c interp.Call, resolve func(vm *interp.VM, locales, options interp.Value) (T, error)) (interp.Value, error) {
	instance, err := vm.NewFromConstructor(k.Class, c.NewTarget(), k.Prototype)
	if err != nil {
		return interp.Value{}, err
	}
	settings, err := resolve(vm, c.Arg(0), c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	vm.Accrue(fuelPerInstance)
	cell, err := vm.NewExternal(settings)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(instance, fieldSettings, cell)
	return instance, nil
}

// ConstructNew is Construct for a constructor that must be called with new.
func (k Kind[T]) ConstructNew(vm *interp.VM, c interp.Call, resolve func(vm *interp.VM, locales, options interp.Value) (T, error)) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	return k.Construct(vm, c, resolve)
}

// Of returns the settings of an instance.
func (k Kind[T]) Of(vm *interp.VM, instance interp.Value) T {
	return vm.External(vm.Field(instance, fieldSettings)).(T)
}

// This returns the settings of the receiver, which must be an instance.
func (k Kind[T]) This(vm *interp.VM, c interp.Call) (settings T, err error) {
	this, err := c.ThisOf(k.Class)
	if err != nil {
		return settings, err
	}
	return k.Of(vm, this), nil
}

// Bound returns an instance's one function of a builtin, which finds the instance in Slot(0).
func Bound(vm *interp.VM, instance interp.Value, b *interp.Builtin) (interp.Value, error) {
	if f := vm.Field(instance, fieldBound); f.IsObject() {
		return f, nil
	}
	f, err := vm.NewFunction(b, instance)
	if err == nil {
		vm.SetField(instance, fieldBound, f)
	}
	return f, err
}
