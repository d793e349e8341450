package running

import (
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

const (
	maxCompletions     = 1000
	maxCompletedName   = 200
	maxCompletionChain = 32
)

// Complete returns, in order, the dotted paths that complete the last name of path.
func (s *Sandbox) Complete(path string) (paths []string, err error) {
	cut := strings.LastIndexByte(path, '.') + 1
	list := func(vm *interp.VM) error {
		holders, err := completionHolders(vm, strings.Split(path, "."))
		for _, holder := range holders {
			if err == nil {
				err = eachName(vm, holder, func(name string) bool {
					if strings.HasPrefix(name, path[cut:]) && plain.IsIdentifier(name) {
						paths = append(paths, path[:cut]+name)
					}
					return len(paths) < maxCompletions
				})
			}
		}
		return err
	}
	err = s.using(func(s *sandbox) error { return s.between(list) })
	slices.Sort(paths)
	return slices.Compact(paths[:min(len(paths), maxCompletions)]), err
}

// completionHolders returns the objects whose own properties the last name may be.
func completionHolders(vm *interp.VM, names []string) (holders []interp.Value, err error) {
	o := vm.Intrinsic(interp.GlobalObject)
	if len(names) == 1 {
		holders = append(holders, vm.GlobalLexicals())
	} else if o, err = globalHolder(vm, names[0]); err != nil {
		return nil, err
	}
	for _, name := range names[:len(names)-1] {
		key, err := vm.NewKey(name)
		if err != nil {
			return nil, err
		}
		if vm.IsIntrinsic(o, interp.GlobalObject) {
			// This installs a lazy family.
			if _, _, err := vm.OrdinaryGetOwn(o, key); err != nil {
				return nil, err
			}
		}
		v, ok := vm.Peek(o, key)
		if !ok || v.IsEmpty() || v.IsNullish() {
			return nil, nil
		}
		if o, err = vm.ToObject(v); err != nil {
			return nil, err
		}
	}
	for ; o.IsObject() && !vm.Is(o, interp.ClassProxy) && len(holders) < maxCompletionChain; o = vm.Proto(o) {
		holders = append(holders, o)
	}
	return holders, nil
}

// eachName visits the own keys that are short strings, until visit returns false.
func eachName(vm *interp.VM, o interp.Value, visit func(string) bool) error {
	keys, err := vm.OrdinaryOwnKeys(o, 0)
	if err != nil {
		return err
	}
	loop := vm.Loop()
	for i := range vm.ArrayLen(keys) {
		if err := loop.Next(); err != nil {
			return err
		}
		key := vm.KeyAt(keys, i)
		if !key.IsIndex() && !key.IsSymbol() && vm.StringLen(key.Value()) <= maxCompletedName && !visit(vm.Excerpt(key.Value(), maxCompletedName)) {
			break
		}
	}
	return nil
}
