package proxy

// The internal methods that concern the object as a whole.

import "github.com/djs-go/djs/interp"

func getPrototypeOf(vm *interp.VM, proxy interp.Value) (interp.Value, error) {
	t, err := findTrap(vm, proxy, trapGetPrototypeOf)
	if err != nil {
		return interp.Value{}, err
	}
	if t.absent() {
		return vm.GetPrototypeOf(t.target)
	}
	proto, err := t.call(t.target)
	if err != nil {
		return interp.Value{}, err
	}
	if !proto.IsObject() && !proto.IsNull() {
		return interp.Value{}, t.broke("must return an object or null, not " + vm.Describe(proto))
	}
	return proto, t.checkPrototype(proto)
}

func setPrototypeOf(vm *interp.VM, proxy, proto interp.Value) (bool, error) {
	t, err := findTrap(vm, proxy, trapSetPrototypeOf)
	if err != nil {
		return false, err
	}
	if t.absent() {
		return vm.SetPrototypeOf(t.target, proto)
	}
	if ok, err := t.truth(t.call(t.target, proto)); !ok {
		return false, err
	}
	return true, t.checkPrototype(proto)
}

func (t *trap) checkPrototype(claimed interp.Value) error {
	if extensible, err := t.vm.IsExtensible(t.target); extensible || err != nil {
		return err
	}
	if actual, err := t.vm.GetPrototypeOf(t.target); err != nil || t.vm.Same(actual, claimed) {
		return err
	}
	return t.broke("contradicts its target, which is not extensible and has another prototype")
}

func isExtensible(vm *interp.VM, proxy interp.Value) (bool, error) {
	t, err := findTrap(vm, proxy, trapIsExtensible)
	if err != nil {
		return false, err
	}
	if t.absent() {
		return vm.IsExtensible(t.target)
	}
	extensible, err := t.truth(t.call(t.target))
	if err != nil {
		return false, err
	}
	return extensible, t.checkExtensible(extensible)
}

func preventExtensions(vm *interp.VM, proxy interp.Value) (bool, error) {
	t, err := findTrap(vm, proxy, trapPreventExtensions)
	if err != nil {
		return false, err
	}
	if t.absent() {
		return vm.PreventExtensions(t.target)
	}
	if ok, err := t.truth(t.call(t.target)); !ok {
		return false, err
	}
	return true, t.checkExtensible(false)
}

func (t *trap) checkExtensible(claimed bool) error {
	if actual, err := t.vm.IsExtensible(t.target); err != nil || actual == claimed {
		return err
	}
	return t.broke("contradicts its target about being extensible")
}
