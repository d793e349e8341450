package array

import "github.com/djs-go/djs/interp"

// hasPlainSpecies reports whether the arrays derived from o are ordinary ones, and
// finding that out would run no script.
func hasPlainSpecies(vm *machine, o value) bool {
	return vm.Resolves(o, interp.KeyConstructor, interp.ArrayConstructor) &&
		vm.ResolvesToGetter(vm.Intrinsic(interp.ArrayConstructor), interp.SymbolSpecies, &interp.SpeciesGetter[0])
}

// speciesCreate makes the object for the result of one of o's methods.
func speciesCreate(vm *machine, o value, length int64) (value, error) {
	const fuelToAsk = 8
	vm.Accrue(fuelToAsk)
	species, err := speciesOf(vm, o)
	switch {
	case err != nil:
		return value{}, err
	case species.IsUndefined():
		return vm.ArrayCreate(length, vm.Intrinsic(interp.ArrayPrototype))
	case !vm.IsConstructor(species):
		return value{}, vm.TypeError("the array's constructor or its Symbol.species is " + vm.Describe(species) + ", not a constructor")
	}
	return vm.Construct(species, species, interp.Int(length))
}

// speciesOf returns undefined if o asks for nothing but an ordinary array.
func speciesOf(vm *machine, o value) (value, error) {
	if isArray, err := vm.IsArray(o); err != nil || !isArray || hasPlainSpecies(vm, o) {
		return interp.Undefined, err
	}
	species, err := vm.Get(o, interp.KeyConstructor)
	if err != nil || !species.IsObject() {
		return species, err
	}
	if vm.IsConstructor(species) {
		realm, err := vm.FunctionRealm(species)
		if err != nil {
			return value{}, err
		}
		if !vm.Same(realm, vm.Realm()) && vm.Same(species, vm.IntrinsicOf(realm, interp.ArrayConstructor)) {
			return interp.Undefined, nil
		}
	}
	if species, err = vm.Get(species, interp.SymbolSpecies); err != nil || species.IsNull() {
		return interp.Undefined, err
	}
	return species, nil
}
