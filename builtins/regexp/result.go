package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

var (
	keyIndex   = interp.Name("index")
	keyGroups  = interp.Name("groups")
	keyIndices = interp.Name("indices")

	resultRecord = interp.DeclareRecord(interp.ClassArray, interp.ArrayPrototype, keyIndex, interp.Name("input"), keyGroups)
)

// newResult makes what exec returns for a match.
func newResult(vm *interp.VM, program *regex.Program, s value, spans []int32) (value, error) {
	if program.GroupNames() == nil && !program.Flags().Has(regex.HasIndices) {
		if result, ok := rawResult(vm, vm.Raw(s), spans); ok {
			return vm.Handle(result), nil
		}
	}
	groups, err := namedCaptures(vm, program, s, spans)
	if err != nil {
		return value{}, err
	}
	result, err := vm.NewRecord(resultRecord, interp.Int(spans[0]), s, groups)
	if err == nil {
		err = vm.ResizeArray(result, int64(len(spans)/2))
	}
	if err == nil {
		err = str.CaptureAll(vm, result, s, spans)
	}
	if err == nil && program.Flags().Has(regex.HasIndices) {
		err = addIndices(vm, result, program, spans)
	}
	return result, err
}

// rawResult is newResult with no groups or indices, for captures that are few and small.
func rawResult(vm *interp.VM, s heap.Value, spans []int32) (heap.Value, bool) {
	const fuelPerCapture = 4
	result, fields, ok := vm.RawRecord(resultRecord)
	if !ok {
		return 0, false
	}
	fields[3], fields[2], fields[1], fields[0] = heap.Undefined, s, heap.Int(spans[0]), heap.Int(int32(len(spans)/2))
	captures, ok := vm.RawElements(result, len(spans)/2)
	for i := 0; ok && i < len(captures); i++ {
		if captures[i] = heap.Undefined; spans[2*i] >= 0 {
			vm.Accrue(fuelPerCapture)
			captures[i], ok = vm.RawSubstring(s, int(spans[2*i]), int(spans[2*i+1]))
		}
	}
	return result, ok
}

func namedCaptures(vm *interp.VM, program *regex.Program, s value, spans []int32) (value, error) {
	if program.GroupNames() == nil {
		return interp.Undefined, nil
	}
	return newGroups(vm, program, spans, func(i int) (value, error) { return str.Capture(vm, s, spans, i) })
}

// newGroups makes an object with a property for each name. Where groups share a
// name, it asks for the value of the one that took part.
func newGroups(vm *interp.VM, program *regex.Program, spans []int32, valueOf func(group int) (value, error)) (value, error) {
	groups, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if err != nil {
		return value{}, err
	}
	loop := vm.Loop()
	for _, named := range program.GroupNames() {
		vm.Accrue(int64(len(named.Groups)))
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		chosen := named.Groups[0]
		for _, group := range named.Groups {
			if spans[2*group] >= 0 {
				chosen = group
			}
		}
		key, err := vm.NewKey(named.Name)
		if err != nil {
			return value{}, err
		}
		v, err := valueOf(chosen)
		if err == nil {
			err = vm.CreateData(groups, key, v)
		}
		if err != nil {
			return value{}, err
		}
	}
	return groups, nil
}

func addIndices(vm *interp.VM, result value, program *regex.Program, spans []int32) error {
	indices, err := vm.NewArrayOfLength(int64(len(spans) / 2))
	if err != nil {
		return err
	}
	loop := vm.Loop()
	for i := range int64(len(spans) / 2) {
		pair := interp.Undefined
		if err = loop.Next(); err == nil && spans[2*i] >= 0 {
			pair, err = vm.NewArray(interp.Int(spans[2*i]), interp.Int(spans[2*i+1]))
		}
		if err != nil {
			return err
		}
		vm.SetElement(indices, i, pair)
	}
	groups := interp.Undefined
	if program.GroupNames() != nil {
		groups, err = newGroups(vm, program, spans, func(i int) (value, error) { return vm.Element(indices, int64(i)), nil })
	}
	if err == nil {
		err = vm.CreateData(indices, keyGroups, groups)
	}
	if err != nil {
		return err
	}
	return vm.CreateData(result, keyIndices, indices)
}
