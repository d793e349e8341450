package object

import "github.com/djs-go/djs/interp"

// eachEnumerable visits the enumerable own properties of a value, symbols included.
func eachEnumerable(vm *interp.VM, c interp.Call, v interp.Value, visit func(interp.Key, interp.Value) error) error {
	o, err := toObject(vm, c, v)
	if err != nil {
		return err
	}
	properties, err := vm.Enumerate(o, true)
	if err != nil {
		return err
	}
	for {
		key, more, err := properties.Next()
		if !more {
			return err
		}
		value, err := properties.Value(key)
		if err != nil {
			return err
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
}

func assign(vm *interp.VM, c interp.Call) (interp.Value, error) {
	target, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	set := func(key interp.Key, value interp.Value) error { return vm.Set(target, key, value) }
	loop := vm.Loop()
	for i := 1; i < c.Len() && err == nil; i++ {
		if err = loop.Next(); err != nil || c.Arg(i).IsNullish() {
			continue
		}
		var done bool
		if done, err = vm.MergeProperties(target, c.Arg(i)); !done && err == nil {
			err = eachEnumerable(vm, c, c.Arg(i), set)
		}
	}
	return target, err
}

func fromEntries(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := vm.NewObject()
	if err != nil {
		return interp.Value{}, err
	}
	iterator, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	return o, iterator.Each(func(entry interp.Value) error {
		if !entry.IsObject() {
			return vm.TypeError("fromEntries needs [key, value] pairs, not " + vm.Describe(entry))
		}
		name, err := vm.GetIndex(entry, 0)
		if err != nil {
			return err
		}
		value, err := vm.GetIndex(entry, 1)
		if err != nil {
			return err
		}
		key, err := vm.ToKey(name)
		if err != nil {
			return err
		}
		return vm.CreateData(o, key, value)
	})
}

func groupBy(vm *interp.VM, c interp.Call) (interp.Value, error) {
	classify, err := c.Function(1)
	if err != nil {
		return interp.Value{}, err
	}
	groups, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if err != nil {
		return interp.Value{}, err
	}
	iterator, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var index int64
	return groups, iterator.Each(func(item interp.Value) error {
		name, err := vm.Call(classify, interp.Undefined, item, interp.Int(index))
		if err != nil {
			return err
		}
		index++
		key, err := vm.ToKey(name)
		if err != nil {
			return err
		}
		return addToGroup(vm, groups, key, item)
	})
}

func addToGroup(vm *interp.VM, groups interp.Value, key interp.Key, item interp.Value) error {
	group, err := vm.Get(groups, key)
	if err != nil {
		return err
	}
	if group.IsObject() {
		return vm.Append(group, item)
	}
	if group, err = vm.NewArray(item); err != nil {
		return err
	}
	return vm.CreateData(groups, key, group)
}
