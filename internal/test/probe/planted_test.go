package probe

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

// plant declares a builtin that does something to the bytes of a typed array.
func plant(name string, class interp.AllocClass, work func(*interp.VM, []byte) (interp.Value, error)) *interp.Builtin {
	return interp.Declare(interp.Builtin{
		Name: name, Length: 1, Alloc: class, Takes: interp.Takes(interp.TObject),
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) {
			data, _ := buffer.ViewBytes(vm, c.Arg(0))
			return work(vm, data)
		},
	})
}

var planted = []*interp.Builtin{
	plant("honest", interp.AllocShallow, func(vm *interp.VM, data []byte) (interp.Value, error) {
		return buffer.NewUint8Array(vm, int64(len(data)))
	}),
	plant("undeclared", 0, func(*interp.VM, []byte) (interp.Value, error) { return interp.Undefined, nil }),
	plant("understated", interp.AllocNone, func(vm *interp.VM, data []byte) (interp.Value, error) {
		return buffer.NewUint8Array(vm, int64(len(data)))
	}),
	plant("freeString", interp.AllocShallow, func(vm *interp.VM, data []byte) (interp.Value, error) {
		return vm.AllocString(int64(len(data)), false)
	}),
	plant("goCopy", interp.AllocNone, func(_ *interp.VM, data []byte) (interp.Value, error) {
		return interp.Int(len(strings.Repeat("x", len(data)))), nil
	}),
	plant("freeFill", interp.AllocNone, func(_ *interp.VM, data []byte) (interp.Value, error) {
		for i := range data {
			data[i]++
		}
		return interp.Undefined, nil
	}),
	plant("freeSearch", interp.AllocNone, func(_ *interp.VM, data []byte) (interp.Value, error) {
		return interp.Int(bytes.IndexByte(data, 1)), nil
	}),
	plant("oneCharge", interp.AllocNone, func(vm *interp.VM, data []byte) (interp.Value, error) {
		return interp.Undefined, vm.Charge(int64(len(data)) / 8)
	}),
	plant("outOfRange", interp.AllocNone, func(_ *interp.VM, data []byte) (interp.Value, error) {
		return interp.Int(int(data[0])), nil
	}),
}

func TestTheProbeCatchesPlantedBuiltins(t *testing.T) {
	r := newRealm(t, probeSetup, planted...)
	found, _ := r.probe(slices.DeleteFunc(r.subjects, func(s *subject) bool { return !slices.Contains(planted, s.entry) }))
	caught := map[string][]rule{}
	for path, broken := range found {
		caught[path] = slices.Sorted(maps.Keys(broken))
	}
	assert.Equal(t, map[string][]rule{
		"undeclared":  {noClass},
		"understated": {arenaOverClass},
		"freeString":  {unpaidArena},
		"goCopy":      {unpaidGo, goOverClass},
		"freeFill":    {unpaidWrites},
		"freeSearch":  {unpaidReads},
		"oneCharge":   {noPause},
		"outOfRange":  {panics},
	}, caught)
}
