package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

// flagProperties is in the order of the letters.
var flagProperties = [...]struct {
	flag regex.Flags
	name string
}{
	{regex.HasIndices, "hasIndices"}, {regex.Global, "global"}, {regex.IgnoreCase, "ignoreCase"}, {regex.Multiline, "multiline"},
	{regex.DotAll, "dotAll"}, {regex.Unicode, "unicode"}, {regex.UnicodeSets, "unicodeSets"}, {regex.Sticky, "sticky"},
}

var flagKeys, flagGetters = func() (keys [len(flagProperties)]interp.Key, getters []interp.Builtin) {
	for i, property := range flagProperties {
		keys[i] = interp.Name(property.name)
		getters = append(getters, interp.Builtin{Name: "get " + property.name, Fn: flagGetter(property.flag), Alloc: interp.AllocNone})
	}
	return keys, interp.Table(getters...)
}()

func flagGetter(flag regex.Flags) native {
	return func(vm *interp.VM, c call) (value, error) {
		switch this := c.This(); {
		case vm.Is(this, interp.ClassRegExp):
			return interp.Bool(Flags(vm, this).Has(flag)), nil
		case vm.IsIntrinsic(this, interp.RegExpPrototype):
			return interp.Undefined, nil
		}
		return value{}, c.WrongThis("RegExp")
	}
}

func getFlags(vm *interp.VM, c call) (value, error) {
	const fuelPerFlags = 8
	vm.Accrue(fuelPerFlags)
	rx := c.This()
	if !rx.IsObject() {
		return value{}, c.WrongThis("RegExp")
	}
	if isIntact(vm, rx, flagSlots) {
		return vm.NewString(Flags(vm, rx).String())
	}
	var flags regex.Flags
	for i, key := range flagKeys {
		set, err := vm.Get(rx, key)
		if err != nil {
			return value{}, err
		}
		if vm.Truthy(set) {
			flags |= flagProperties[i].flag
		}
	}
	return vm.NewString(flags.String())
}

// claimedFlags returns an object's flags property, and which of the flags that steer
// a method are among its letters, which may be any at all.
func claimedFlags(vm *interp.VM, rx value) (letters value, flags regex.Flags, err error) {
	const fuelToSearch = 20
	vm.Accrue(fuelToSearch)
	if letters, err = getString(vm, rx, str.KeyFlags); err != nil {
		return letters, 0, err
	}
	for _, flag := range [...]regex.Flags{regex.Global, regex.Unicode, regex.UnicodeSets, regex.Sticky} {
		i, err := str.IndexUnit(vm, letters, uint16(flag.String()[0]), 0)
		if err != nil {
			return letters, 0, err
		}
		if i >= 0 {
			flags |= flag
		}
	}
	return letters, flags, nil
}
