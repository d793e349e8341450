// Package regexp is RegExp, its prototype and the iterator of matchAll, on top of
// package regex. It is part of the engine's insides.
//
// Each method has a general form, which goes through exec and the flag getters as a
// script can observe, and a fast one for a RegExp on which it cannot: see guard.go.
package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

type (
	value = interp.Value
	call  = interp.Call
	// native is the Fn of a builtin.
	native = func(*interp.VM, call) (value, error)
)

var (
	takesString  = interp.Takes(interp.TString)
	takesPattern = interp.Takes(interp.TString|interp.TObject, interp.TString)
)

var constructor = interp.Declare(interp.Builtin{
	Name: "RegExp", Length: 2, Fn: construct, Constructor: true, As: str.RegExpConstructor, Alloc: interp.AllocShallow, Takes: takesPattern,
})

var statics = interp.Table(
	interp.Builtin{Name: "escape", Length: 1, Fn: escape, Alloc: interp.AllocShallow, Takes: takesString},
)

// guarded comes right after the constructor in the prototype, in the order that guard.go counts on.
var guarded = interp.Table([]interp.Builtin{
	{Name: "exec", Length: 1, Fn: exec, Alloc: interp.AllocProduct, Takes: takesString},
	{Name: "get flags", Fn: getFlags, Alloc: interp.AllocConstant},
}...)

// methods is guarded as far as source.
var methods = interp.Table([]interp.Builtin{
	{Name: "[Symbol.match]", Length: 1, Fn: match, Alloc: interp.AllocProduct, Takes: takesString},
	{Name: "[Symbol.matchAll]", Length: 1, Fn: matchAll, Alloc: interp.AllocShallow, Takes: takesString},
	{Name: "[Symbol.replace]", Length: 2, Fn: replace, Alloc: interp.AllocProduct, Takes: interp.Takes(interp.TString, interp.TString|interp.TFunction)},
	{Name: "[Symbol.search]", Length: 1, Fn: indexOfMatch, Alloc: interp.AllocProduct, Takes: takesString},
	{Name: "[Symbol.split]", Length: 2, Fn: split, Alloc: interp.AllocProduct, Takes: interp.Takes(interp.TString, interp.TNumber)},
	{Name: "get source", Fn: getSource, Alloc: interp.AllocShallow},
	{Name: "compile", Length: 2, Fn: recompile, Alloc: interp.AllocShallow, Takes: takesPattern},
	{Name: "toString", Fn: toString, Alloc: interp.AllocShallow},
	{Name: "test", Length: 1, Fn: test, Alloc: interp.AllocProduct, Takes: takesString},
}...)

var keySource = interp.Name("source")

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	regExp, prototype := in.Class(constructor, interp.RegExpPrototype), in.Intrinsic(interp.RegExpPrototype)
	in.Methods(regExp, statics)
	in.Methods(regExp, interp.SpeciesGetter)
	in.Methods(regExp, legacyStatics)
	in.Methods(prototype, guarded)
	in.Methods(prototype, flagGetters)
	in.Methods(prototype, methods)
	in.Do(rememberPrototype)
	in.Methods(in.Intrinsic(iteratorPrototype), iteratorMethods)
	in.Tag(in.Intrinsic(iteratorPrototype), "RegExp String Iterator")
}

// programIn returns the program of an external cell.
func programIn(vm *interp.VM, cell value) *regex.Program {
	return vm.External(cell).(*regex.Program)
}

// programOf returns the program of an object of ClassRegExp.
func programOf(vm *interp.VM, rx heap.Value) *regex.Program {
	h := vm.Heap()
	return h.External(h.Words[rx.Ref()+heap.ObjectFields+interp.RegExpProgram].Ref()).(*regex.Program)
}

// Flags returns the flags of an object of ClassRegExp.
func Flags(vm *interp.VM, rx value) regex.Flags { return programOf(vm, vm.Raw(rx)).Flags() }

// A compiled is the fields of a RegExp.
type compiled struct{ program, source value }

func compiledOf(vm *interp.VM, rx value) compiled {
	return compiled{vm.Field(rx, interp.RegExpProgram), vm.Field(rx, interp.RegExpSource)}
}

func (p compiled) storeIn(vm *interp.VM, rx value) {
	vm.SetField(rx, interp.RegExpProgram, p.program)
	vm.SetField(rx, interp.RegExpSource, p.source)
}

func (p compiled) instantiate(vm *interp.VM, proto value) (value, error) {
	rx, err := vm.NewRecordWithProto(interp.RegExpRecord, proto, interp.Int(0))
	if err == nil {
		p.storeIn(vm, rx)
	}
	return rx, err
}

// Clone makes a RegExp with the source and flags of an object of ClassRegExp.
func Clone(vm *interp.VM, rx value) (value, error) {
	return compiledOf(vm, rx).instantiate(vm, vm.Intrinsic(interp.RegExpPrototype))
}

const fuelToConstruct = 32

func construct(vm *interp.VM, c call) (value, error) {
	vm.Accrue(fuelToConstruct)
	pattern, flags := c.Arg(0), c.Arg(1)
	isRegExp, err := str.IsRegExp(vm, pattern)
	if err != nil {
		return value{}, err
	}
	if isRegExp && c.NewTarget().IsUndefined() && flags.IsUndefined() {
		if maker, err := vm.Get(pattern, interp.KeyConstructor); err != nil || vm.Same(maker, c.Callee()) {
			return pattern, err
		}
	}
	parts, reuse := compiled{source: pattern}, false
	if vm.Is(pattern, interp.ClassRegExp) {
		parts, reuse = compiledOf(vm, pattern), flags.IsUndefined()
	} else if isRegExp {
		if parts.source, err = vm.Get(pattern, keySource); err == nil && flags.IsUndefined() {
			flags, err = vm.Get(pattern, str.KeyFlags)
		}
		if err != nil {
			return value{}, err
		}
	}
	proto := vm.Intrinsic(interp.RegExpPrototype)
	if target := c.NewTarget(); !target.IsUndefined() && !vm.Same(target, c.Callee()) {
		proto, err = vm.PrototypeFor(target, interp.RegExpPrototype)
	}
	if err == nil && !reuse {
		parts, err = compile(vm, parts.source, flags)
	}
	if err != nil {
		return value{}, err
	}
	return parts.instantiate(vm, proto)
}

// recompile is the compile method of Annex B.
func recompile(vm *interp.VM, c call) (value, error) {
	rx, err := c.ThisOf(interp.ClassRegExp)
	if err != nil {
		return value{}, err
	}
	var parts compiled
	switch pattern, flags := c.Arg(0), c.Arg(1); {
	case !vm.Is(pattern, interp.ClassRegExp):
		parts, err = compile(vm, pattern, flags)
	case flags.IsUndefined():
		parts = compiledOf(vm, pattern)
	default:
		err = vm.TypeError("compile takes no flags when its pattern is a RegExp")
	}
	if err != nil {
		return value{}, err
	}
	parts.storeIn(vm, rx)
	return rx, setLastIndex(vm, rx, 0)
}

// operands returns the receiver, which may be any object, and the subject, flat.
func operands(vm *interp.VM, c call) (rx, s value, err error) {
	if rx = c.This(); !rx.IsObject() {
		return rx, s, c.WrongThis("RegExp")
	}
	s, err = vm.ToFlatString(c.Arg(0))
	return rx, s, err
}

// getString reads a property, and converts it to a flat string.
func getString(vm *interp.VM, o value, key interp.Key) (value, error) {
	v, err := vm.Get(o, key)
	if err != nil {
		return value{}, err
	}
	return vm.ToFlatString(v)
}
