package object

import "github.com/djs-go/djs/interp"

var (
	keyConfigurable = interp.Name("configurable")
	keyEnumerable   = interp.Name("enumerable")
	keyGet          = interp.Name("get")
	keySet          = interp.Name("set")
	keyWritable     = interp.Name("writable")

	dataRecord     = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, interp.KeyValue, keyWritable, keyEnumerable, keyConfigurable)
	accessorRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, keyGet, keySet, keyEnumerable, keyConfigurable)
)

// A field is a property of a descriptor object.
type field struct {
	key  interp.Key
	part interp.Parts
}

// A script can observe both orders.
var (
	readOrder = [...]field{
		{keyEnumerable, interp.HasEnumerable}, {keyConfigurable, interp.HasConfigurable}, {interp.KeyValue, interp.HasValue},
		{keyWritable, interp.HasWritable}, {keyGet, interp.HasGet}, {keySet, interp.HasSet},
	}
	writeOrder = [...]field{
		{interp.KeyValue, interp.HasValue}, {keyWritable, interp.HasWritable}, {keyGet, interp.HasGet},
		{keySet, interp.HasSet}, {keyEnumerable, interp.HasEnumerable}, {keyConfigurable, interp.HasConfigurable},
	}
)

// fuelPerDescriptor is the price of reading or making a descriptor's object, beyond its properties.
const fuelPerDescriptor = 6

// ToDescriptor is ToPropertyDescriptor.
func ToDescriptor(vm *interp.VM, o interp.Value) (d interp.Descriptor, err error) {
	vm.Accrue(fuelPerDescriptor)
	if !o.IsObject() {
		return d, vm.TypeError("a property descriptor must be an object, not " + vm.Describe(o))
	}
	for _, f := range readOrder {
		if err := f.read(vm, o, &d); err != nil {
			return d, err
		}
	}
	if d.IsAccessor() && d.IsData() {
		return d, vm.TypeError("a property descriptor cannot have get or set together with value or writable")
	}
	return d, nil
}

func (f field) read(vm *interp.VM, o interp.Value, d *interp.Descriptor) error {
	if found, err := vm.Has(o, f.key); !found || err != nil {
		return err
	}
	v, err := vm.Get(o, f.key)
	if err != nil {
		return err
	}
	if f.part&(interp.HasGet|interp.HasSet) != 0 && !v.IsUndefined() && !vm.IsCallable(v) {
		return vm.TypeError(vm.DescribeKey(f.key) + " of a property descriptor is " + vm.Describe(v) + ", not a function")
	}
	d.Has |= f.part
	switch {
	case f.part == interp.HasValue:
		d.Value = v
	case f.part == interp.HasGet:
		d.Get = v
	case f.part == interp.HasSet:
		d.Set = v
	case vm.Truthy(v):
		d.Attrs |= interp.Attrs(f.part)
	}
	return nil
}

func (f field) of(d interp.Descriptor) interp.Value {
	switch f.part {
	case interp.HasValue:
		return d.Value
	case interp.HasGet:
		return d.Get
	case interp.HasSet:
		return d.Set
	}
	return interp.Bool(d.Attrs&interp.Attrs(f.part) != 0)
}

// FromDescriptor is FromPropertyDescriptor.
func FromDescriptor(vm *interp.VM, d interp.Descriptor) (interp.Value, error) {
	const shared = interp.HasEnumerable | interp.HasConfigurable
	enumerable, configurable := interp.Bool(d.Attrs&interp.Enumerable != 0), interp.Bool(d.Attrs&interp.Configurable != 0)
	switch d.Has {
	case shared | interp.HasValue | interp.HasWritable:
		return vm.NewRecord(dataRecord, d.Value, interp.Bool(d.Attrs&interp.Writable != 0), enumerable, configurable)
	case shared | interp.HasGet | interp.HasSet:
		return vm.NewRecord(accessorRecord, d.Get, d.Set, enumerable, configurable)
	}
	o, err := vm.NewObject()
	for _, f := range writeOrder {
		if err == nil && d.Has&f.part != 0 {
			err = vm.CreateData(o, f.key, f.of(d))
		}
	}
	return o, err
}

// DescribeOwn returns the descriptor object of an own property, or undefined.
func DescribeOwn(vm *interp.VM, o interp.Value, key interp.Key) (interp.Value, error) {
	vm.Accrue(fuelPerDescriptor)
	d, found, err := vm.GetOwn(o, key)
	if !found || err != nil {
		return interp.Undefined, err
	}
	return FromDescriptor(vm, d)
}

func getOwnPropertyDescriptor(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	key, err := vm.ToKey(c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	return DescribeOwn(vm, o, key)
}

func getOwnPropertyDescriptors(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	list, err := vm.OwnKeys(o)
	if err != nil {
		return interp.Value{}, err
	}
	result, err := vm.NewObject()
	if err != nil {
		return interp.Value{}, err
	}
	loop := vm.Loop()
	for i := range vm.ArrayLen(list) {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		key := vm.KeyAt(list, i)
		descriptor, err := DescribeOwn(vm, o, key)
		if err == nil && descriptor.IsObject() {
			err = vm.CreateData(result, key, descriptor)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	return result, nil
}

// KeyArguments returns a builtin's first two arguments: an object, and a key.
func KeyArguments(vm *interp.VM, c interp.Call) (o interp.Value, key interp.Key, err error) {
	if o, err = Argument(vm, c); err == nil {
		key, err = vm.ToKey(c.Arg(1))
	}
	return o, key, err
}

func defineProperty(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	d, err := ToDescriptor(vm, c.Arg(2))
	if err != nil {
		return interp.Value{}, err
	}
	return o, vm.DefineOrThrow(o, key, d)
}

func defineProperties(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := Argument(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return o, defineAll(vm, c, o, c.Arg(1))
}

// A definition that waits its turn is these entries of a list.
const (
	pendingKey = iota
	pendingValue
	pendingGet
	pendingSet
	pendingAttrs
	pendingParts
	pendingSize
)

// defineAll reads every descriptor before it defines any property.
func defineAll(vm *interp.VM, c interp.Call, o, descriptors interp.Value) error {
	pending, err := vm.NewArray()
	if err != nil {
		return err
	}
	err = eachEnumerable(vm, c, descriptors, func(key interp.Key, descriptor interp.Value) error {
		vm.Accrue(2 * pendingSize)
		d, err := ToDescriptor(vm, descriptor)
		if err == nil {
			err = vm.AppendKey(pending, key)
		}
		for _, v := range [...]interp.Value{d.Value, d.Get, d.Set, interp.Int(int(d.Attrs)), interp.Int(int(d.Has))} {
			if err == nil {
				err = vm.Append(pending, v)
			}
		}
		return err
	})
	loop := vm.Loop()
	for at := int64(0); at < vm.ArrayLen(pending) && err == nil; at += pendingSize {
		if err = loop.Next(); err != nil {
			break
		}
		err = vm.DefineOrThrow(o, vm.KeyAt(pending, at+pendingKey), interp.Descriptor{
			Value: vm.Element(pending, at+pendingValue),
			Get:   vm.Element(pending, at+pendingGet),
			Set:   vm.Element(pending, at+pendingSet),
			Attrs: interp.Attrs(vm.Element(pending, at+pendingAttrs).Int()),
			Has:   interp.Parts(vm.Element(pending, at+pendingParts).Int()),
		})
	}
	return err
}
