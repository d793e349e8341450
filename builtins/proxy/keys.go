package proxy

import "github.com/djs-go/djs/interp"

func ownKeys(vm *interp.VM, proxy interp.Value) (interp.Value, error) {
	t, err := findTrap(vm, proxy, trapOwnKeys)
	if err != nil {
		return interp.Value{}, err
	}
	if t.absent() {
		return vm.OwnKeys(t.target)
	}
	result, err := t.call(t.target)
	if err != nil {
		return interp.Value{}, err
	}
	keys, err := t.keyList(result)
	if err != nil {
		return interp.Value{}, err
	}
	listed, err := t.keySet(keys)
	if err != nil {
		return interp.Value{}, err
	}
	return keys, t.checkKeys(listed, vm.ArrayLen(keys))
}

// keyList copies the trap's result. It pays as it goes, since any element may be refused.
func (t *trap) keyList(result interp.Value) (interp.Value, error) {
	vm := t.vm
	if !result.IsObject() {
		return interp.Value{}, t.broke("must return an array, not " + vm.Describe(result))
	}
	length, err := vm.LengthOf(result)
	if err != nil {
		return interp.Value{}, err
	}
	keys, err := vm.NewArray()
	loop := vm.Loop()
	for i := int64(0); i < length && err == nil; i++ {
		if err = loop.Next(); err == nil {
			err = t.copyKey(keys, result, i)
		}
	}
	return keys, err
}

func (t *trap) copyKey(keys, result interp.Value, i int64) error {
	name, err := t.vm.GetIndex(result, i)
	if err != nil {
		return err
	}
	if !name.IsString() && !name.IsSymbol() {
		return t.broke("must list strings and symbols, not " + t.vm.Describe(name))
	}
	key, err := t.vm.ToKey(name)
	if err != nil {
		return err
	}
	return t.vm.AppendKey(keys, key)
}

// keySet returns an object with a property for each key, and refuses a duplicate.
func (t *trap) keySet(keys interp.Value) (interp.Value, error) {
	vm := t.vm
	listed, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if err != nil {
		return interp.Value{}, err
	}
	loop := vm.Loop()
	for i := range vm.ArrayLen(keys) {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		key := vm.KeyAt(keys, i)
		switch duplicate, err := vm.HasOwn(listed, key); {
		case err != nil:
			return interp.Value{}, err
		case duplicate:
			return interp.Value{}, t.broke("listed " + vm.DescribeKey(key) + " twice")
		}
		if err := vm.CreateData(listed, key, interp.True); err != nil {
			return interp.Value{}, err
		}
	}
	return listed, nil
}

// checkKeys asks the target about all its keys before it throws, as a script can see.
func (t *trap) checkKeys(listed interp.Value, count int64) error {
	vm := t.vm
	extensible, err := vm.IsExtensible(t.target)
	if err != nil {
		return err
	}
	actual, err := vm.OwnKeys(t.target)
	if err != nil {
		return err
	}
	missing, loop := int64(-1), vm.Loop()
	for i := range vm.ArrayLen(actual) {
		if err := loop.Next(); err != nil {
			return err
		}
		key := vm.KeyAt(actual, i)
		attrs, found, err := vm.OwnAttrs(t.target, key)
		if err != nil {
			return err
		}
		if required := !extensible || found && attrs&interp.Configurable == 0; !required {
			continue
		}
		if present, err := vm.HasOwn(listed, key); err != nil {
			return err
		} else if !present {
			missing = i
		}
	}
	switch {
	case missing >= 0:
		return t.broke("must list " + vm.DescribeKey(vm.KeyAt(actual, missing)) + ", which its target cannot hide")
	case !extensible && count != vm.ArrayLen(actual):
		return t.broke("cannot add keys, because its target is not extensible")
	}
	return nil
}
