package service

import (
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/interp"
)

const fuelPerProperty = 20

// An Object builds a plain object, such as resolvedOptions returns. After an error its
// methods do nothing.
type Object struct {
	vm     *interp.VM
	object interp.Value
	err    error
}

// NewObject starts an empty object.
func NewObject(vm *interp.VM) Object {
	object, err := vm.NewObject()
	return Object{vm, object, err}
}

// Add adds the property that make returns.
func (o *Object) Add(name string, make func() (interp.Value, error)) {
	if o.err != nil {
		return
	}
	defer o.vm.Drop(o.vm.Mark())
	o.vm.Accrue(fuelPerProperty)
	var v interp.Value
	var key interp.Key
	if v, o.err = make(); o.err == nil {
		key, o.err = o.vm.NewKey(name)
	}
	if o.err == nil {
		o.err = o.vm.CreateData(o.object, key, v)
	}
}

// Value adds a property.
func (o *Object) Value(name string, v interp.Value) {
	o.Add(name, func() (interp.Value, error) { return v, nil })
}

// String adds a property, unless the text is empty.
func (o *Object) String(name, text string) {
	if text != "" {
		o.Add(name, func() (interp.Value, error) { return o.vm.NewString(text) })
	}
}

// Int adds a property.
func (o *Object) Int(name string, n int) { o.Value(name, interp.Int(n)) }

// Bool adds a property.
func (o *Object) Bool(name string, b bool) { o.Value(name, interp.Bool(b)) }

// Done returns the object, or the first error.
func (o *Object) Done() (interp.Value, error) { return o.object, o.err }

// ArrayOf makes an array with an element for each item.
func ArrayOf[T any](vm *interp.VM, items []T, element func(T) (interp.Value, error)) (interp.Value, error) {
	array, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	loop := vm.Loop()
	for _, item := range items {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		v, err := element(item)
		if err == nil {
			err = vm.Append(array, v)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	return array, nil
}

// Strings makes an array of strings.
func Strings(vm *interp.VM, texts []string) (interp.Value, error) {
	return ArrayOf(vm, texts, vm.NewString)
}

// Parts makes the result of a formatToParts method.
func Parts(vm *interp.VM, list parts.List) (interp.Value, error) {
	return ArrayOf(vm, list, func(p parts.Part) (interp.Value, error) {
		o := NewObject(vm)
		o.String("type", p.Type)
		o.String("value", p.Value)
		o.String("source", p.Source)
		o.String("unit", p.Unit)
		return o.Done()
	})
}

// Text makes the result of a format method.
func Text(vm *interp.VM, list parts.List) (interp.Value, error) { return vm.NewString(list.String()) }
