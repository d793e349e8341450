package proxy

// The internal methods that concern one property.

import (
	"github.com/djs-go/djs/builtins/object"
	"github.com/djs-go/djs/interp"
)

func getOwn(vm *interp.VM, proxy interp.Value, key interp.Key) (d interp.Descriptor, found bool, err error) {
	t, err := findTrap(vm, proxy, trapGetOwn)
	if err != nil {
		return d, false, err
	}
	if t.absent() {
		return vm.GetOwn(t.target, key)
	}
	result, err := t.callWithKey(key)
	switch {
	case err != nil:
		return d, false, err
	case result.IsUndefined():
		return d, false, t.checkAbsent(key)
	case !result.IsObject():
		return d, false, t.broke("must return an object or undefined, not " + vm.Describe(result))
	}
	actual, err := t.inspect(key)
	if err != nil {
		return d, false, err
	}
	if d, err = object.ToDescriptor(vm, result); err != nil {
		return d, false, err
	}
	d = d.Complete()
	return d, true, t.checkDescriptor(key, d, actual)
}

func define(vm *interp.VM, proxy interp.Value, key interp.Key, d interp.Descriptor) (bool, error) {
	t, err := findTrap(vm, proxy, trapDefine)
	if err != nil {
		return false, err
	}
	if t.absent() {
		return vm.Define(t.target, key, d)
	}
	descriptor, err := object.FromDescriptor(vm, d)
	if err != nil {
		return false, err
	}
	if ok, err := t.truth(t.callWithKey(key, descriptor)); !ok {
		return false, err
	}
	actual, err := t.inspect(key)
	if err != nil {
		return false, err
	}
	return true, t.checkDescriptor(key, d, actual)
}

// A finding is what the target says about a key.
type finding struct {
	interp.Descriptor
	found, extensible bool
}

func (t *trap) inspect(key interp.Key) (f finding, err error) {
	if f.Descriptor, f.found, err = t.vm.GetOwn(t.target, key); err == nil {
		f.extensible, err = t.vm.IsExtensible(t.target)
	}
	return f, err
}

// checkDescriptor throws unless the target could come to have the claimed property.
func (t *trap) checkDescriptor(key interp.Key, claimed interp.Descriptor, actual finding) error {
	denied := interp.Attrs(claimed.Has) &^ claimed.Attrs & (interp.Configurable | interp.Writable)
	fixed := actual.found && actual.Attrs&interp.Configurable == 0
	switch {
	case !actual.found && !actual.extensible:
		return t.contradicted(key, "the target lacks it and is not extensible")
	case !fixed && denied&interp.Configurable != 0:
		return t.contradicted(key, "the target does not have it as non-configurable")
	case !fixed:
		return nil
	case denied&actual.Attrs&interp.Writable != 0:
		return t.contradicted(key, "it is non-configurable and writable there")
	}
	if ok, err := t.vm.IsCompatible(claimed, actual.Descriptor); ok || err != nil {
		return err
	}
	return t.contradicted(key, "it is non-configurable there, with another descriptor")
}

// checkAbsent throws unless the target may be said to lack a property.
func (t *trap) checkAbsent(key interp.Key) error {
	attrs, found, err := t.vm.OwnAttrs(t.target, key)
	if !found || err != nil {
		return err
	}
	if attrs&interp.Configurable == 0 {
		return t.contradicted(key, "the target has it as non-configurable")
	}
	if extensible, err := t.vm.IsExtensible(t.target); extensible || err != nil {
		return err
	}
	return t.contradicted(key, "the target has it and is not extensible")
}

func has(vm *interp.VM, proxy interp.Value, key interp.Key) (bool, error) {
	target, found, err := vm.CallTrap(proxy, trapHas, key, interp.Empty, interp.Empty)
	switch {
	case err != nil:
		return false, err
	case found.IsEmpty():
		return vm.Has(target, key)
	case vm.Truthy(found):
		return true, nil
	}
	return false, (&trap{vm: vm, name: trapHas, target: target}).checkAbsent(key)
}

func deleteProperty(vm *interp.VM, proxy interp.Value, key interp.Key) (bool, error) {
	t, err := findTrap(vm, proxy, trapDelete)
	if err != nil {
		return false, err
	}
	if t.absent() {
		return vm.Delete(t.target, key)
	}
	if ok, err := t.truth(t.callWithKey(key)); !ok {
		return false, err
	}
	return true, t.checkAbsent(key)
}

func get(vm *interp.VM, proxy interp.Value, key interp.Key, receiver interp.Value) (interp.Value, error) {
	target, v, err := vm.CallTrap(proxy, trapGet, key, receiver, interp.Empty)
	switch {
	case err != nil:
		return interp.Value{}, err
	case v.IsEmpty():
		return vm.GetFrom(target, key, receiver)
	case vm.AllowsAnyValue(target, key):
		return v, nil
	}
	return v, (&trap{vm: vm, name: trapGet, target: target}).checkRead(key, v)
}

func (t *trap) checkRead(key interp.Key, v interp.Value) error {
	switch actual, fixed, err := t.nonConfigurable(key); {
	case !fixed:
		return err
	case actual.IsData():
		return t.checkValue(key, v, actual)
	case actual.Get.IsUndefined() && !v.IsUndefined():
		return t.contradicted(key, "it is non-configurable there, with no getter")
	}
	return nil
}

func set(vm *interp.VM, proxy interp.Value, key interp.Key, v, receiver interp.Value) (bool, error) {
	target, done, err := vm.CallTrap(proxy, trapSet, key, v, receiver)
	switch {
	case err != nil:
		return false, err
	case done.IsEmpty():
		return vm.SetOn(target, key, v, receiver)
	case !vm.Truthy(done):
		return false, nil
	case vm.AllowsAnyValue(target, key):
		return true, nil
	}
	return true, (&trap{vm: vm, name: trapSet, target: target}).checkWritten(key, v)
}

func (t *trap) checkWritten(key interp.Key, v interp.Value) error {
	switch actual, fixed, err := t.nonConfigurable(key); {
	case !fixed:
		return err
	case actual.IsData():
		return t.checkValue(key, v, actual)
	case actual.Set.IsUndefined():
		return t.contradicted(key, "it is non-configurable there, with no setter")
	}
	return nil
}

// nonConfigurable returns the target's property, if it has one that is so.
func (t *trap) nonConfigurable(key interp.Key) (interp.Descriptor, bool, error) {
	d, found, err := t.vm.GetOwn(t.target, key)
	return d, err == nil && found && d.Attrs&interp.Configurable == 0, err
}

// checkValue throws unless a non-configurable data property could have this value.
func (t *trap) checkValue(key interp.Key, claimed interp.Value, actual interp.Descriptor) error {
	if actual.Attrs&interp.Writable != 0 {
		return nil
	}
	if same, err := t.vm.SameValue(claimed, actual.Value); same || err != nil {
		return err
	}
	return t.contradicted(key, "it is frozen there, with another value")
}
