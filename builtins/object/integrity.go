package object

import "github.com/djs-go/djs/interp"

func preventExtensions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o := c.Arg(0)
	if !o.IsObject() {
		return o, nil
	}
	if ok, err := vm.PreventExtensions(o); ok || err != nil {
		return o, err
	}
	return interp.Value{}, staysExtensible(vm, c)
}

func staysExtensible(vm *interp.VM, c interp.Call) error {
	return vm.TypeError(c.Name() + " failed, because " + vm.Describe(c.Arg(0)) + " refused to stop being extensible")
}

func seal(vm *interp.VM, c interp.Call) (interp.Value, error)   { return lock(vm, c, false) }
func freeze(vm *interp.VM, c interp.Call) (interp.Value, error) { return lock(vm, c, true) }

func lock(vm *interp.VM, c interp.Call, readOnly bool) (interp.Value, error) {
	o := c.Arg(0)
	if !o.IsObject() {
		return o, nil
	}
	if ok, err := vm.Seal(o, readOnly); ok || err != nil {
		return o, err
	}
	return interp.Value{}, staysExtensible(vm, c)
}

func isExtensible(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.Arg(0).IsObject() {
		return interp.False, nil
	}
	extensible, err := vm.IsExtensible(c.Arg(0))
	return interp.Bool(extensible), err
}

func isSealed(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return isLocked(vm, c.Arg(0), false)
}
func isFrozen(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return isLocked(vm, c.Arg(0), true)
}

func isLocked(vm *interp.VM, o interp.Value, readOnly bool) (interp.Value, error) {
	if !o.IsObject() {
		return interp.True, nil
	}
	locked, err := vm.IsSealed(o, readOnly)
	return interp.Bool(locked), err
}
