package performance

import (
	"cmp"

	"github.com/djs-go/djs/builtins/array"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// entries returns the list of all entries, oldest first.
func entries(vm *interp.VM) (interp.Value, error) {
	if list := vm.CellGet(vm.Intrinsic(timeline), 0); list.IsObject() {
		return list, nil
	}
	list, err := vm.NewArray()
	if err == nil {
		vm.CellSet(vm.Intrinsic(timeline), 0, list)
	}
	return list, err
}

// A query has, by field, the name and the type that an entry must have, or undefined for any.
type query [2]interp.Value

func (q query) matches(vm *interp.VM, entry interp.Value) (bool, error) {
	for field, want := range q {
		if want.IsString() {
			if same, err := vm.EqualStrings(vm.Field(entry, field), want); err != nil || !same {
				return false, err
			}
		}
	}
	return true, nil
}

// choose lists the entries that match, or those that do not.
func (q query) choose(vm *interp.VM, matching bool) (_ interp.Value, err error) {
	for field := range q {
		if !q[field].IsUndefined() {
			if q[field], err = vm.ToFlatString(q[field]); err != nil {
				return interp.Value{}, err
			}
		}
	}
	all, err := entries(vm)
	if err != nil {
		return interp.Value{}, err
	}
	return webidl.Filter(vm, all, func(entry interp.Value) (bool, error) {
		matches, err := q.matches(vm, entry)
		return matches == matching, err
	})
}

func (q query) inOrder(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := webidl.Require(vm, c); err != nil {
		return interp.Value{}, err
	}
	list, err := q.choose(vm, true)
	if err != nil {
		return interp.Value{}, err
	}
	return list, array.SortList(vm, list, func(a, b interp.Value) (int, error) {
		return cmp.Compare(vm.Field(a, entryStart).Float(), vm.Field(b, entryStart).Float()), nil
	})
}

func getEntries(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return query{interp.Undefined, interp.Undefined}.inOrder(vm, c)
}

func getEntriesByName(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return query{c.Arg(0), c.Arg(1)}.inOrder(vm, c)
}

func getEntriesByType(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return query{interp.Undefined, c.Arg(0)}.inOrder(vm, c)
}

func forget(kind string) webidl.Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		s, err := vm.NewString(kind)
		if err != nil {
			return interp.Value{}, err
		}
		rest, err := query{c.Arg(0), s}.choose(vm, false)
		if err == nil {
			vm.CellSet(vm.Intrinsic(timeline), 0, rest)
		}
		return interp.Undefined, err
	}
}
