package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

var prototypeRecord = DeclareRecord(ClassObject, ObjectPrototype).With(KeyConstructor, Hidden).withRoom(3)

// newFunctionPrototype makes the value of a function's prototype property.
func (vm *VM) newFunctionPrototype(f Value) (Value, error) {
	_, code := vm.Compiled(f)
	return vm.InRealm(vm.Handle(vm.realmOf(vm.Ref(f))), func() (Value, error) {
		switch code.Kind {
		case bytecode.Generator:
			return vm.newWithProto(ClassObject, vm.Intrinsic(GeneratorPrototype), 0)
		case bytecode.AsyncGenerator:
			return vm.newWithProto(ClassObject, vm.Intrinsic(AsyncGeneratorPrototype), 0)
		}
		return vm.NewRecord(prototypeRecord, f)
	})
}

// linkClass gives a class's constructor its heritage, and returns its new prototype.
func (vm *VM) linkClass(constructor, heritage Value) (prototype Value, err error) {
	parent := vm.Intrinsic(ObjectPrototype)
	switch {
	case heritage.IsEmpty():
	case heritage.IsNull():
		parent = Null
	case !vm.IsConstructor(heritage):
		return Value{}, vm.TypeError("a class cannot extend " + vm.subject(vm.Describe(heritage)) + ", which is not a constructor")
	default:
		if parent, err = vm.Get(heritage, KeyPrototype); err != nil {
			return Value{}, err
		}
		if !parent.IsObject() && !parent.IsNull() {
			return Value{}, vm.TypeError("a class cannot extend a constructor whose prototype is " + vm.Describe(parent))
		}
	}
	if prototype, err = vm.NewRecordWithProto(prototypeRecord, parent, constructor); err != nil {
		return Value{}, err
	}
	heap.Store(&vm.h.Words[vm.Ref(constructor)+closurePrototype], vm.Raw(prototype))
	if heritage.IsObject() {
		_, err = vm.SetPrototypeOf(constructor, heritage)
	}
	return prototype, err
}

// nameFunction names a new function after a computed key.
func (vm *VM) nameFunction(f, name Value, bits uint8) error {
	prefix := ""
	if bits&bytecode.MethodGetter != 0 {
		prefix = "get "
	} else if bits&bytecode.MethodSetter != 0 {
		prefix = "set "
	}
	b := vm.NewBuilder()
	err := b.WriteString(prefix)
	switch {
	case err != nil:
	case !name.IsSymbol():
		if name, err = vm.ToString(name); err == nil {
			err = b.Write(name)
		}
	case vm.isPrivate(vm.Raw(name)):
		err = b.Write(vm.SymbolDescription(name))
	case vm.SymbolDescription(name).IsString():
		for _, part := range [...]Value{Char('['), vm.SymbolDescription(name), Char(']')} {
			if err == nil {
				err = b.Write(part)
			}
		}
	}
	if err != nil {
		return err
	}
	// A class may have a static method called name.
	text := b.String()
	if at, attrs := vm.findOwn(vm.Ref(f), KeyName.v.bits); attrs == Configurable {
		heap.Store(&vm.h.Words[at], vm.Raw(text))
	}
	return nil
}
