package collection

import "github.com/djs-go/djs/interp"

var (
	setPrototype = interp.NewPrototype(interp.ObjectPrototype)
	setRecord    = interp.DeclareRecord(SetClass, setPrototype)
	setIterator  = declareIterator("Set Iterator")
	setShared    = sharedMethods(SetClass, setIterator)
)

var setConstructor = interp.Declare(interp.Builtin{
	Name: "Set", Fn: constructSet, Constructor: true, Alloc: interp.AllocShallow, Takes: iterable,
})

var anObject = interp.Takes(interp.TObject)

var setMethods = interp.Table([]interp.Builtin{
	{Name: "add", Length: 1, Fn: on(SetClass, add), As: builtinAdd, Alloc: interp.AllocConstant, Takes: anyValue},
	{Name: "difference", Length: 1, Fn: withSetLike(difference), Alloc: interp.AllocShallow, Takes: anObject},
	{Name: "intersection", Length: 1, Fn: withSetLike(intersection), Alloc: interp.AllocShallow, Takes: anObject},
	{Name: "isDisjointFrom", Length: 1, Fn: withSetLike(isDisjointFrom), Alloc: interp.AllocConstant, Takes: anObject},
	{Name: "isSubsetOf", Length: 1, Fn: withSetLike(isSubsetOf), Alloc: interp.AllocConstant, Takes: anObject},
	{Name: "isSupersetOf", Length: 1, Fn: withSetLike(isSupersetOf), Alloc: interp.AllocConstant, Takes: anObject},
	{Name: "symmetricDifference", Length: 1, Fn: withSetLike(symmetricDifference), Alloc: interp.AllocShallow, Takes: anObject},
	{Name: "union", Length: 1, Fn: withSetLike(union), Alloc: interp.AllocShallow, Takes: anObject},
}...)

func installSet(in *interp.Installer) {
	constructor, prototype := in.Class(setConstructor, setPrototype), in.Intrinsic(setPrototype)
	in.Methods(constructor, interp.SpeciesGetter)
	in.Methods(prototype, setShared)
	in.Methods(prototype, setMethods)
	in.Alias(prototype, "keys", "values")
	in.Alias(prototype, "[Symbol.iterator]", "values")
	in.Tag(prototype, "Set")
	setIterator.install(in)
}

// NewSet makes an empty Set.
func NewSet(vm *interp.VM) (interp.Value, error) {
	return newTable(vm, setRecord, vm.Intrinsic(setPrototype))
}

func constructSet(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return construct(vm, c, setRecord, setPrototype, false)
}

func add(vm *interp.VM, c interp.Call, s interp.Value) (interp.Value, error) {
	return s, Put(vm, s, c.Arg(0), interp.Undefined)
}

func copySet(vm *interp.VM, s interp.Value) (interp.Value, error) {
	copied, err := NewSet(vm)
	if err != nil || Size(vm, s) == 0 {
		return copied, err
	}
	return copied, refill(vm, copied, s, tableOf(vm, s).count(fieldCapacity), plainData)
}
