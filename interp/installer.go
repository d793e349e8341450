package interp

import (
	"strings"

	"github.com/djs-go/djs/heap"
)

// An Installer puts builtins in a new realm. After an error its methods do nothing.
type Installer struct {
	vm  *VM
	err error
	// family is the lazy family that is being installed, if any.
	family *Family
}

// Family runs one family's installation, and releases its handles.
func (in *Installer) Family(install func(*Installer)) {
	if mark := in.vm.Mark(); in.err == nil {
		install(in)
		in.vm.Drop(mark)
	}
}

// Do runs a step that the other methods do not cover.
func (in *Installer) Do(step func(*VM) error) {
	if in.err == nil {
		if err := step(in.vm); err != nil {
			in.err = err
		}
	}
}

// Intrinsic returns a value of the realm, and installs the family that it belongs to.
func (in *Installer) Intrinsic(i Intrinsic) (v Value) {
	in.Do(func(vm *VM) (err error) {
		v, err = vm.RequireIntrinsic(i)
		return err
	})
	return v
}

// Remember sets a value of the realm.
func (in *Installer) Remember(i Intrinsic, v Value) {
	if in.err == nil {
		in.vm.setIntrinsic(i, v)
	}
}

// Object makes an object, such as a namespace that is not global.
func (in *Installer) Object(class Class, proto Intrinsic) Value {
	return in.dictionary(class, in.Intrinsic(proto))
}

// dictionary makes an object with no chain of shapes, which would only fill the image.
func (in *Installer) dictionary(class Class, proto Value) (o Value) {
	in.Do(func(vm *VM) (err error) {
		if o, err = vm.newWithProto(class, proto, 0); err != nil {
			return err
		}
		return vm.ownDictionary(o, false)
	})
	return o
}

// Namespace makes a global object such as Math, tagged with its name.
func (in *Installer) Namespace(name string) Value {
	o := in.dictionary(ClassObject, in.Intrinsic(ObjectPrototype))
	in.Tag(o, name)
	in.Global(name, o)
	return o
}

// Function makes the function of a builtin.
func (in *Installer) Function(b *Builtin) (f Value) {
	in.Do(func(vm *VM) (err error) {
		if f, err = vm.NewFunction(b); err == nil && b.As != 0 {
			vm.setIntrinsic(b.As, f)
		}
		return err
	})
	return f
}

// Class makes a constructor, links it with its prototype, and makes it global.
func (in *Installer) Class(b *Builtin, prototype Intrinsic) Value {
	constructor := in.Constructor(b, prototype)
	in.Global(b.Name, constructor)
	return constructor
}

// Constructor is Class for a constructor that is not global.
func (in *Installer) Constructor(b *Builtin, prototype Intrinsic) Value {
	constructor := in.Function(b)
	in.Do(func(vm *VM) error { return vm.ownDictionary(constructor, false) })
	in.Property(constructor, KeyPrototype, in.Intrinsic(prototype), 0)
	in.Property(in.Intrinsic(prototype), KeyConstructor, constructor, Hidden)
	return constructor
}

// Inherit changes an object's prototype.
func (in *Installer) Inherit(o, proto Value) {
	in.Do(func(vm *VM) error {
		_, err := vm.SetPrototypeOf(o, proto)
		return err
	})
}

// Global defines a global variable.
func (in *Installer) Global(name string, v Value) {
	if in.family != nil {
		in.Remember(in.family.global(name), v)
		return
	}
	in.Property(in.Intrinsic(GlobalObject), in.Key(name), v, Hidden)
}

// Property defines a data property.
func (in *Installer) Property(o Value, key Key, v Value, attrs Attrs) {
	in.Do(func(vm *VM) error {
		// Nearly all are new, and the general way takes a good part of a process's start.
		if at, _ := vm.findOwn(vm.Ref(o), vm.Raw(key.v)); at == 0 && vm.canAdd(vm.Ref(o), key) {
			return vm.addOwn(o, key, v, attrs)
		}
		return vm.DefineOrThrow(o, key, Data(v, attrs))
	})
}

// Constant defines a property that cannot be changed.
func (in *Installer) Constant(o Value, name string, v Value) { in.Property(o, in.Key(name), v, 0) }

// Tag defines Symbol.toStringTag.
func (in *Installer) Tag(o Value, tag string) {
	in.Property(o, SymbolToStringTag, in.Key(tag).v, Configurable)
}

// Alias defines a second name for a method that the object has.
func (in *Installer) Alias(o Value, name, existing string) {
	var method Value
	key := in.Key(existing)
	in.Do(func(vm *VM) (err error) {
		method, err = vm.Get(o, key)
		return err
	})
	in.Property(o, in.Key(name), method, Hidden)
}

// Key returns the key for a name as Builtin.Name writes it.
func (in *Installer) Key(name string) (key Key) {
	in.Do(func(vm *VM) (err error) {
		if description, ok := strings.CutPrefix(name, "["); ok {
			for _, symbol := range WellKnownSymbols() {
				if string(vm.View(vm.SymbolDescription(symbol.v)).Latin1()) == description[:len(description)-1] {
					key = symbol
					return nil
				}
			}
			panic("interp: no symbol " + name)
		}
		key, err = vm.NewKey(name)
		return err
	})
	return key
}

// Methods defines the methods and accessors of a Table.
func (in *Installer) Methods(o Value, table []Builtin) {
	const tagAndAliases = 2
	if len(table) > tagAndAliases {
		in.Do(func(vm *VM) error { return vm.reserveProperties(o, uint32(len(table))+tagAndAliases) })
	}
	for i := range table {
		b, mark := &table[i], in.vm.Mark()
		f := in.Function(b)
		if name, ok := strings.CutPrefix(b.Name, "get "); ok {
			in.accessor(o, name, Descriptor{Get: f, Attrs: Configurable, Has: HasGet | HasConfigurable})
		} else if name, ok := strings.CutPrefix(b.Name, "set "); ok {
			in.accessor(o, name, Descriptor{Set: f, Attrs: Configurable, Has: HasSet | HasConfigurable})
		} else if b.name.IsString() && b.Name[0] != '[' {
			in.Property(o, Key{b.name}, f, Hidden)
		} else {
			in.Property(o, in.Key(b.Name), f, Hidden)
		}
		in.vm.Drop(mark)
	}
}

func (in *Installer) accessor(o Value, name string, d Descriptor) {
	key := in.Key(name)
	in.Do(func(vm *VM) error { return vm.DefineOrThrow(o, key, d) })
}

// SpeciesGetter is the table entry of a constructor's Symbol.species.
var SpeciesGetter = Table(Builtin{Name: "get [Symbol.species]", Alloc: AllocNone, Fn: ReturnThis})

// ReturnThis is the Fn of a builtin that returns its receiver.
func ReturnThis(_ *VM, c Call) (Value, error) { return c.This(), nil }

// WellKnownSymbols lists the symbols that are properties of Symbol.
func WellKnownSymbols() []Key {
	return []Key{
		SymbolAsyncDispose, SymbolAsyncIterator, SymbolDispose, SymbolHasInstance, SymbolIsConcatSpreadable,
		SymbolIterator, SymbolMatch, SymbolMatchAll, SymbolReplace, SymbolSearch, SymbolSpecies, SymbolSplit,
		SymbolToPrimitive, SymbolToStringTag, SymbolUnscopables,
	}
}

// Intrinsics returns the raw values of the current realm, for code that walks them all.
func (vm *VM) Intrinsics() []heap.Value { return vm.h.Vector(vm.realm().Ref()) }
