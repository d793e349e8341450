package interp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

var (
	gadgets         = interp.NewFamily("Gadget", "gadget")
	gadgetPrototype = gadgets.NewPrototype(interp.ObjectPrototype)
	gadgetRecord    = interp.DeclareRecord(interp.ClassObject, gadgetPrototype)
	gadgetClass     = gadgets.Declare(interp.Builtin{
		Name: "Gadget", Constructor: true, Alloc: interp.AllocConstant,
		Fn: func(vm *interp.VM, _ interp.Call) (interp.Value, error) { return vm.NewRecord(gadgetRecord) },
	})
	gadgetMethods = gadgets.Table(interp.Builtin{Name: "itself", Alloc: interp.AllocNone, Fn: interp.ReturnThis})
)

func init() {
	gadgets.Installs(func(in *interp.Installer) {
		var made interp.Value
		in.Do(func(vm *interp.VM) (err error) {
			made, err = vm.NewRecord(gadgetRecord)
			return err
		})
		in.Global("gadget", made)
		in.Class(gadgetClass, gadgetPrototype)
		in.Methods(in.Intrinsic(gadgetPrototype), gadgetMethods)
	})
}

func newSandbox(t *testing.T, frozen bool) *interp.VM {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 8 << 20}, Compile: compiler.Compile})
	if frozen {
		vm.Begin(interp.NoLimit, nil)
		require.NoError(t, vm.FreezeBuiltins())
		vm.Finish()
	}
	return vm
}

func TestALazyGlobalLooksLikeAnyOther(t *testing.T) {
	jstest.Cases{
		{`const d = Object.getOwnPropertyDescriptor(globalThis, "Gadget"); [d.value.name, d.writable, d.enumerable, d.configurable]`, "Gadget,true,false,true"},
		{`globalThis.gadget = 1; [new Gadget().itself.name, gadget]`, "itself,1"},
		{`delete globalThis.gadget; [typeof Gadget, "gadget" in globalThis]`, "function,false"},
		{`Object.freeze(globalThis); [gadget instanceof Gadget, Object.isFrozen(globalThis)]`, "true,true"},
		{`Object.defineProperty(globalThis, "Gadget", {writable: false}); Gadget.name`, "Gadget"},
		{`Object.create(globalThis).Gadget === Gadget`, "true"},
	}.Run(t)
}

func TestOnlyReadingInstallsAFamily(t *testing.T) {
	for source, installs := range map[string]bool{
		`function Gadget() {}`: false, `class Gadget {}`: false, `var gadget = 1; gadget`: false, `"Gadget" in globalThis`: false,
		`Object.getOwnPropertyNames(globalThis).length`: false, `typeof gadget`: true,
	} {
		vm := newSandbox(t, false)
		assert.NotContains(t, jstest.Eval(vm, source), "throws", source)
		assert.Equal(t, installs, vm.Installed(gadgets), source)
	}
}

func TestAFamilyIsFrozenWhenItIsInstalled(t *testing.T) {
	for source, want := range map[string]string{
		`[Gadget, Gadget.prototype, gadget, gadget.itself, WeakMap.prototype].every(Object.isFrozen)`: "true",
		`"use strict"; const g = new Gadget; g.itself = 1; g.itself`:                                  "1",
		`"use strict"; globalThis.Gadget = 2; Gadget`:                                                 "2",
		`var Gadget; (Gadget || (Gadget = {})).a = 3; Gadget.a`:                                       "3",
		`let gadget = 4; gadget`:               "4",
		`globalThis.WeakMap = 5; WeakMap.name`: "WeakMap",
	} {
		assert.Equal(t, want, jstest.Eval(newSandbox(t, true), source), source)
	}
}

func TestAFailedInstallationLeavesNoTrace(t *testing.T) {
	for _, frozen := range []bool{false, true} {
		for failAt, failed := int64(1), true; failed; failAt++ {
			vm := newSandbox(t, frozen)
			vm.Begin(interp.NoLimit, nil)
			vm.Heap().FailAt(failAt)
			failed = vm.Require(gadgets) != nil
			vm.Heap().FailAt(0)
			vm.Finish()
			require.Equal(t, !failed, vm.Installed(gadgets))
			require.Equal(t, "true,true", jstest.Eval(vm, `[gadget.itself() instanceof Gadget, new Gadget instanceof Gadget]`), failAt)
		}
	}
}
