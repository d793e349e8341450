package buffer

import (
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

func init() {
	interp.ClassTypedArray.Info().Exotic = &interp.Exotic{
		Keys: interp.NumericKeys, GetOwn: getOwn, Define: define, Has: has, Get: get, Set: set, Delete: deleteKey,
		OwnKeys: ownKeys, PreventExtensions: preventExtensions,
	}
}

// fuelPerNumericKey covers parsing a short number and printing it again.
const fuelPerNumericKey = 100

// elementIndex reports whether a key is the text of a number, which a typed array
// never passes on to its prototype. Any number but an array index gives -1.
func elementIndex(vm *interp.VM, key interp.Key) (i int64, numeric bool) {
	if key.IsIndex() {
		return int64(key.Index()), true
	}
	text := vm.View(key.Value())
	if text.Len() > numtext.MaxLen {
		return -1, false
	}
	vm.Accrue(fuelPerNumericKey)
	var narrowed, printed [numtext.MaxLen]byte
	name := narrowed[:text.Len()]
	for i := range name {
		name[i] = byte(min(text.At(i), 0xFF))
	}
	return -1, string(name) == "-0" || string(name) == string(numtext.Append(printed[:0], numtext.Parse(name, nil)))
}

func getOwn(vm *interp.VM, o interp.Value, key interp.Key) (interp.Descriptor, bool, error) {
	i, numeric := elementIndex(vm, key)
	if !numeric {
		return vm.OrdinaryGetOwn(o, key)
	}
	v, err := Get(vm, o, i)
	return interp.Data(v, interp.Default), !v.IsUndefined(), err
}

func define(vm *interp.VM, o interp.Value, key interp.Key, d interp.Descriptor) (bool, error) {
	i, numeric := elementIndex(vm, key)
	switch {
	case !numeric:
		return vm.OrdinaryDefine(o, key, d)
	case !HasElement(vm, o, i) || d.IsAccessor() || interp.Attrs(d.Has)&interp.Default&^d.Attrs != 0:
		return false, nil
	case d.Has&interp.HasValue != 0:
		return true, Set(vm, o, i, d.Value)
	}
	return true, nil
}

func has(vm *interp.VM, o interp.Value, key interp.Key) (bool, error) {
	if i, numeric := elementIndex(vm, key); numeric {
		return HasElement(vm, o, i), nil
	}
	return vm.OrdinaryHas(o, key)
}

func get(vm *interp.VM, o interp.Value, key interp.Key, receiver interp.Value) (interp.Value, error) {
	if i, numeric := elementIndex(vm, key); numeric {
		return Get(vm, o, i)
	}
	return vm.OrdinaryGet(o, key, receiver)
}

func set(vm *interp.VM, o interp.Value, key interp.Key, v, receiver interp.Value) (bool, error) {
	i, numeric := elementIndex(vm, key)
	switch {
	case numeric && vm.Same(o, receiver):
		return true, Set(vm, o, i, v)
	case numeric && !HasElement(vm, o, i):
		return true, nil
	}
	return vm.OrdinarySet(o, key, v, receiver)
}

func deleteKey(vm *interp.VM, o interp.Value, key interp.Key) (bool, error) {
	if i, numeric := elementIndex(vm, key); numeric {
		return !HasElement(vm, o, i), nil
	}
	return vm.OrdinaryDelete(o, key)
}

func ownKeys(vm *interp.VM, o interp.Value) (interp.Value, error) {
	n, _ := Length(vm, o)
	return vm.OrdinaryOwnKeys(o, n)
}

// preventExtensions refuses an array that resizing could give new elements.
func preventExtensions(vm *interp.VM, o interp.Value) (bool, error) {
	b := vm.Field(o, interp.ViewBuffer)
	if FixedLength(vm, o) == interp.TracksBuffer || IsResizable(vm, b) && !vm.Is(b, SharedClass) {
		return false, nil
	}
	vm.OrdinaryPreventExtensions(o)
	return true, nil
}
