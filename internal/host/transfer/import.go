// Package transfer copies plain data into a sandbox and out of it. It pays as it
// goes. Only [Show] runs a script.
package transfer

import (
	"slices"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/builtins/json"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

const (
	// cachedShapes is the size of a direct-mapped cache of the shapes that a copy has made.
	cachedShapes = 64
	// minCachedBytes is the smallest tape that is worth a cache.
	minCachedBytes = 512
	// maxShapedKeys bounds the handles that an object's values take before it exists.
	maxShapedKeys   = 48
	fuelPerProperty = 8
)

// Import makes a sandbox's own copy of some data.
func Import(vm *interp.VM, v plain.Value) (_ interp.Value, err error) {
	if err := vm.Afford(v.Size() / interp.BytesPerFuel); err != nil {
		return interp.Value{}, err
	}
	in := importer{Reader: v.Reader(), vm: vm}
	if v.Size() >= minCachedBytes {
		if in.shapes, err = vm.NewArrayOfLength(cachedShapes); err != nil {
			return interp.Value{}, err
		}
		in.shapeKeys = make([][]string, cachedShapes)
	}
	return in.node()
}

// ImportAll is Import for the arguments of a call.
func ImportAll(vm *interp.VM, args []plain.Value) (values []interp.Value, err error) {
	values = make([]interp.Value, len(args))
	for i := 0; err == nil && i < len(args); i++ {
		values[i], err = Import(vm, args[i])
	}
	return values, err
}

type importer struct {
	plain.Reader
	vm        *interp.VM
	shapes    interp.Value // a list, with the shape of each of shapeKeys
	shapeKeys [][]string
	// keys and values are stacks of the properties of the objects that are being read.
	keys   []string
	values []interp.Value
}

func (in *importer) node() (interp.Value, error) {
	vm := in.vm
	switch k := in.Next(); k {
	case plain.Null:
		return interp.Null, nil
	case plain.False, plain.True:
		return interp.Bool(k == plain.True), nil
	case plain.Int:
		return interp.Int(in.Int()), nil
	case plain.Float:
		return interp.Number(in.Float()), nil
	case plain.Date:
		return date.New(vm, in.Float())
	case plain.String:
		return vm.NewString(in.Text())
	case plain.Bytes:
		return in.bytes(in.Text())
	case plain.BigInt:
		return vm.NewBigInt(in.BigInt())
	case plain.JSON:
		return ParseJSON(vm, in.Text())
	case plain.Function:
		in.ID()
	case plain.Array, plain.Object:
		if err := vm.Enter(); err != nil {
			return interp.Value{}, err
		}
		defer vm.Leave()
		if k == plain.Array {
			return in.array()
		}
		return in.object()
	}
	return interp.Undefined, nil
}

// ParseJSON is JSON.parse, for text of the host's.
func ParseJSON(vm *interp.VM, text string) (interp.Value, error) {
	source, err := vm.NewString(text)
	if err != nil {
		return interp.Value{}, err
	}
	return json.Parse(vm, source)
}

func (in *importer) bytes(contents string) (interp.Value, error) {
	array, err := buffer.NewUint8Array(in.vm, int64(len(contents)))
	if err != nil {
		return interp.Value{}, err
	}
	target := buffer.Contents(in.vm, array)
	return array, in.vm.Bulk(len(contents), 1, func(from, to int) { copy(target[from:to], contents[from:]) })
}

func (in *importer) array() (interp.Value, error) {
	count := int64(in.Count())
	array, err := in.vm.NewArrayOfLength(count)
	if err != nil {
		return interp.Value{}, err
	}
	loop := in.vm.Loop()
	for i := range count {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		element, err := in.node()
		if err != nil {
			return interp.Value{}, err
		}
		in.vm.SetElement(array, i, element)
	}
	return array, nil
}

func (in *importer) object() (interp.Value, error) {
	count := in.Count()
	if in.shapeKeys != nil && count > 0 && count <= maxShapedKeys {
		return in.shapedObject(count)
	}
	return in.build(count, func(int) (string, interp.Value, error) {
		key := in.Text()
		value, err := in.node()
		return key, value, err
	})
}

// build makes an object property by property.
func (in *importer) build(count int, property func(i int) (string, interp.Value, error)) (interp.Value, error) {
	object, err := in.vm.NewObjectWithRoom(count)
	if err != nil {
		return interp.Value{}, err
	}
	loop := in.vm.Loop()
	for i := range count {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		name, value, err := property(i)
		if err != nil {
			return interp.Value{}, err
		}
		key, err := in.vm.NewKey(name)
		if err == nil {
			err = in.vm.CreateData(object, key, value)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	return object, nil
}

// shapedObject reads the properties first, to find an earlier object with the same keys.
func (in *importer) shapedObject(count int) (interp.Value, error) {
	vm, base, hash := in.vm, len(in.keys), uint32(0)
	for range count {
		key, mark := in.Text(), vm.Mark()
		if err := vm.Charge(fuelPerProperty + int64(len(key))/interp.BytesPerFuel); err != nil {
			return interp.Value{}, err
		}
		value, err := in.node()
		if err != nil {
			return interp.Value{}, err
		}
		in.keys, in.values = append(in.keys, key), append(in.values, vm.Keep(mark, value))
		if hash = 31*hash + uint32(len(key)); key != "" {
			hash += 7 * uint32(key[0])
		}
	}
	keys, values, slot := in.keys[base:], in.values[base:], int64(hash%cachedShapes)
	in.keys, in.values = in.keys[:base], in.values[:base]
	if slices.Equal(in.shapeKeys[slot], keys) {
		object, err := vm.NewFromShape(vm.Element(in.shapes, slot))
		for i := 0; err == nil && i < count; i++ {
			vm.SetShapedValue(object, i, vm.Raw(values[i]))
		}
		return object, err
	}
	object, err := in.build(count, func(i int) (string, interp.Value, error) { return keys[i], values[i], nil })
	if err != nil {
		return interp.Value{}, err
	}
	if shape, ok := vm.PlainShape(object); ok && vm.ShapeKeys(vm.Raw(shape)).Len() == count {
		in.shapeKeys[slot] = append(in.shapeKeys[slot][:0], keys...)
		vm.SetElement(in.shapes, slot, shape)
	}
	return object, nil
}
