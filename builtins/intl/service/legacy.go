package service

import "github.com/djs-go/djs/interp"

// ConstructLegacy is Construct for NumberFormat and DateTimeFormat, which old code calls on
// an object that inherits from their prototype. That object then stands for the instance.
func (k Kind[T]) ConstructLegacy(vm *interp.VM, c interp.Call, resolve func(vm *interp.VM, locales, options interp.Value) (T, error)) (interp.Value, error) {
	instance, err := k.Construct(vm, c, resolve)
	if err != nil || !c.NewTarget().IsUndefined() {
		return instance, err
	}
	key, inherits, err := k.fallbackKey(vm, c.This())
	if err != nil || !inherits {
		return instance, err
	}
	return c.This(), vm.DefineOrThrow(c.This(), key, interp.Data(instance, 0))
}

// Unwrap returns the receiver if it is an instance, or the instance that it stands for.
func (k Kind[T]) Unwrap(vm *interp.VM, c interp.Call) (interp.Value, error) {
	this := c.This()
	if vm.Is(this, k.Class) {
		return this, nil
	}
	key, inherits, err := k.fallbackKey(vm, this)
	if err == nil && inherits {
		this, err = vm.Get(this, key)
	}
	if err == nil && !vm.Is(this, k.Class) {
		err = c.WrongThis(k.Class.Info().Name)
	}
	return this, err
}

func (k Kind[T]) fallbackKey(vm *interp.VM, this interp.Value) (key interp.Key, inherits bool, err error) {
	if inherits, err = vm.OrdinaryHasInstance(vm.Intrinsic(k.Constructor), this); err == nil {
		key, err = vm.ToKey(vm.Intrinsic(fallbackSymbol))
	}
	return key, inherits, err
}
