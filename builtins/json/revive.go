package json

import "github.com/djs-go/djs/interp"

// The fields of an origin, a cell that says what the text had at one place.
const (
	originValue = iota
	originParts // for an array or an object, another like it that holds origins
	originFrom  // for a primitive, its range in the text
	originTo
)

var contextRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, interp.Name("source"))

func parseAndRevive(vm *interp.VM, c interp.Call) (interp.Value, error) {
	source, err := vm.ToString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if !vm.IsCallable(c.Arg(1)) {
		return Parse(vm, source)
	}
	origin, err := parse(vm, source, true)
	if err != nil {
		return interp.Value{}, err
	}
	holder, err := vm.NewRecord(holderRecord, vm.CellGet(origin, originValue))
	if err != nil {
		return interp.Value{}, err
	}
	r := reviver{vm, source, c.Arg(1)}
	return r.revive(holder, keyEmpty, origin)
}

// A reviver shows each parsed value to a script's function, innermost first.
type reviver struct {
	vm               *interp.VM
	source, function interp.Value
}

// revive returns what the function makes of a property. The origin may be undefined.
func (r *reviver) revive(holder interp.Value, key interp.Key, origin interp.Value) (interp.Value, error) {
	vm := r.vm
	value, err := vm.Get(holder, key)
	if err != nil {
		return interp.Value{}, err
	}
	unchanged, parts := false, interp.Undefined
	if origin.IsCell() {
		if unchanged, err = vm.SameValue(value, vm.CellGet(origin, originValue)); unchanged {
			parts = vm.CellGet(origin, originParts)
		}
	}
	if err == nil && value.IsObject() {
		err = r.reviveParts(value, parts)
	}
	if err != nil {
		return interp.Value{}, err
	}
	name, err := vm.KeyValue(key)
	if err != nil {
		return interp.Value{}, err
	}
	var context interp.Value
	if unchanged && !value.IsObject() {
		context, err = r.contextWithSource(origin)
	} else {
		context, err = vm.NewObject()
	}
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Call(r.function, holder, name, value, context)
}

func (r *reviver) contextWithSource(origin interp.Value) (interp.Value, error) {
	text, err := r.vm.Substring(r.source, r.vm.CellGet(origin, originFrom).Int(), r.vm.CellGet(origin, originTo).Int())
	if err != nil {
		return interp.Value{}, err
	}
	return r.vm.NewRecord(contextRecord, text)
}

func (r *reviver) reviveParts(o, origins interp.Value) error {
	vm := r.vm
	if err := vm.Enter(); err != nil {
		return err
	}
	defer vm.Leave()
	var count int64
	var keys interp.Value
	isArray, err := vm.IsArray(o)
	switch {
	case err != nil:
	case isArray:
		count, err = vm.LengthOf(o)
	default:
		if keys, err = enumerableKeys(vm, o); err == nil {
			count = vm.ArrayLen(keys)
		}
	}
	for i, loop := int64(0), vm.Loop(); i < count && err == nil; i++ {
		var key interp.Key
		switch err = loop.Next(); {
		case err != nil:
		case isArray:
			key, err = vm.IndexKey(i)
		default:
			key = vm.KeyAt(keys, i)
		}
		if err == nil {
			err = r.replace(o, key, origins)
		}
	}
	return err
}

// replace revives a property in place. An object that refuses the change is left as it is.
func (r *reviver) replace(o interp.Value, key interp.Key, origins interp.Value) error {
	vm, origin := r.vm, interp.Undefined
	if origins.IsObject() {
		d, found, err := vm.OrdinaryGetOwn(origins, key)
		if err != nil {
			return err
		}
		if found {
			origin = d.Value
		}
	}
	value, err := r.revive(o, key, origin)
	switch {
	case err != nil:
	case value.IsUndefined():
		_, err = vm.Delete(o, key)
	default:
		_, err = vm.Define(o, key, interp.Data(value, interp.Default))
	}
	return err
}
