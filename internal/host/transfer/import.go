// Package transfer copies plain data into a sandbox and out of it. It pays as it
// goes. Only [Show] and [Call] run a script.
package transfer

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/builtins/json"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// Import makes a sandbox's own copy of some data.
func Import(vm *interp.VM, v plain.Value) (interp.Value, error) {
	if err := vm.Afford(v.Size() / interp.BytesPerFuel); err != nil {
		return interp.Value{}, err
	}
	in := importer{Reader: v.Reader(), vm: vm}
	return in.node(0)
}

// ImportAll is Import for the arguments of a call, which it appends to values.
func ImportAll(vm *interp.VM, values []interp.Value, args []plain.Value) ([]interp.Value, error) {
	for _, arg := range args {
		value, err := Import(vm, arg)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// Call calls a function with copies of some data.
func Call(vm *interp.VM, f interp.Value, args []plain.Value) (interp.Value, error) {
	var few [4]interp.Value
	values, err := ImportAll(vm, few[:0], args)
	if err != nil {
		return f, err
	}
	return vm.Call(f, interp.Undefined, values...)
}

type importer struct {
	plain.Reader
	vm *interp.VM
}

// node reads a value. Place is a hash of the keys that lead to it.
func (in *importer) node(place uint32) (interp.Value, error) {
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
			return in.array(place)
		}
		return in.object(place)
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

func (in *importer) array(place uint32) (interp.Value, error) {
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
		element, err := in.node(place)
		if err != nil {
			return interp.Value{}, err
		}
		in.vm.SetElement(array, i, element)
	}
	return array, nil
}
