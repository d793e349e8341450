package json

import "github.com/djs-go/djs/interp"

// options is what stringify's second and third arguments ask for.
type options struct {
	replacer interp.Value // a function, or undefined
	only     interp.Value // a list of keys, or undefined
	gap      interp.Value // a flat string, or undefined for no line breaks
}

var noOptions = options{interp.Undefined, interp.Undefined, interp.Undefined}

func readOptions(vm *interp.VM, replacer, space interp.Value) (o options, err error) {
	o = noOptions
	if vm.IsCallable(replacer) {
		o.replacer = replacer
	} else if isArray, err := vm.IsArray(replacer); err != nil {
		return o, err
	} else if isArray {
		if o.only, err = readKeys(vm, replacer); err != nil {
			return o, err
		}
	}
	o.gap, err = readGap(vm, space)
	return o, err
}

// readKeys lists the strings and numbers of an array as keys, each once.
func readKeys(vm *interp.VM, array interp.Value) (interp.Value, error) {
	length, err := vm.LengthOf(array)
	if err != nil {
		return interp.Value{}, err
	}
	seen, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if err != nil {
		return interp.Value{}, err
	}
	keys, err := vm.NewArray()
	for i, loop := int64(0), vm.Loop(); i < length && err == nil; i++ {
		var item interp.Value
		if err = loop.Next(); err == nil {
			item, err = vm.GetIndex(array, i)
		}
		if err == nil && (item.IsString() || item.IsNumber() || vm.Is(item, interp.ClassString) || vm.Is(item, interp.ClassNumber)) {
			err = appendNewKey(vm, keys, seen, item)
		}
	}
	return keys, err
}

func appendNewKey(vm *interp.VM, keys, seen, item interp.Value) error {
	name, err := vm.ToString(item)
	if err != nil {
		return err
	}
	key, err := vm.ToKey(name)
	if err != nil {
		return err
	}
	if repeated, err := vm.HasOwn(seen, key); err != nil || repeated {
		return err
	}
	if err := vm.CreateData(seen, key, interp.True); err != nil {
		return err
	}
	return vm.AppendKey(keys, key)
}

// widestGap is as long as a gap may be.
var widestGap = interp.Literal("          ")

func readGap(vm *interp.VM, space interp.Value) (_ interp.Value, err error) {
	if vm.Is(space, interp.ClassNumber) || vm.Is(space, interp.ClassString) {
		if space, err = unwrap(vm, space); err != nil {
			return interp.Value{}, err
		}
	}
	size, limit := int64(0), int64(vm.StringLen(widestGap))
	if space.IsNumber() {
		size, err = vm.ToClamped(space, 0, limit)
		space = widestGap
	} else if space.IsString() {
		size, err = min(int64(vm.StringLen(space)), limit), vm.Flatten(space)
	}
	if err != nil || size == 0 {
		return interp.Undefined, err
	}
	return vm.Substring(space, 0, int(size))
}
