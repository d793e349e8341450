// Package boundary copies plain data into a sandbox and out of it. It pays as it
// goes, and never runs a script.
package boundary

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/builtins/json"
	"github.com/djs-go/djs/internal/plain"
	"github.com/djs-go/djs/interp"
)

const (
	// cachedKeys is the size of a direct-mapped cache of the keys that a copy has used.
	cachedKeys = 128
	// minCachedBytes is the smallest tape that is worth a cache.
	minCachedBytes = 512
)

// Import makes a sandbox's own copy of some data.
func Import(vm *interp.VM, v plain.Value) (_ interp.Value, err error) {
	if err := vm.Afford(v.Size() / interp.BytesPerFuel); err != nil {
		return interp.Value{}, err
	}
	in := importer{Reader: v.Reader(), vm: vm}
	if v.Size() >= minCachedBytes {
		if in.keys, err = vm.NewArrayOfLength(cachedKeys); err != nil {
			return interp.Value{}, err
		}
		in.names = new([cachedKeys]string)
	}
	return in.node()
}

type importer struct {
	plain.Reader
	vm    *interp.VM
	keys  interp.Value // a list, with the key of each of names
	names *[cachedKeys]string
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
	object, err := in.vm.NewObjectWithRoom(count)
	if err != nil {
		return interp.Value{}, err
	}
	loop := in.vm.Loop()
	for range count {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		key, err := in.key(in.Text())
		if err != nil {
			return interp.Value{}, err
		}
		value, err := in.node()
		if err == nil {
			err = in.vm.CreateData(object, key, value)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	return object, nil
}

func (in *importer) key(name string) (interp.Key, error) {
	if in.names == nil || name == "" {
		return in.vm.NewKey(name)
	}
	slot := (uint32(len(name))*7 + uint32(name[0])*31 + uint32(name[len(name)/2])*3 + uint32(name[len(name)-1])) % cachedKeys
	if in.vm.Accrue(int64(len(name)) / interp.BytesPerFuel); in.names[slot] == name {
		return in.vm.KeyAt(in.keys, int64(slot)), nil
	}
	key, err := in.vm.NewKey(name)
	if err == nil && !key.IsIndex() {
		in.names[slot] = name
		in.vm.SetElement(in.keys, int64(slot), key.Value())
	}
	return key, err
}
