package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// An Intrinsic names a value that each realm has. A realm is a vector of them.
type Intrinsic uint16

// intrinsicParents has an entry for each Intrinsic: the prototype of the object
// that NewRealm makes for it, or zero if it makes none.
var intrinsicParents = []Intrinsic{0}

// NewIntrinsic declares an Intrinsic that starts undefined, while packages initialise.
func NewIntrinsic() Intrinsic { return NewPrototype(0) }

// NewPrototype declares an Intrinsic that starts as an empty object with this
// prototype, while packages initialise.
func NewPrototype(parent Intrinsic) Intrinsic {
	intrinsicParents = append(intrinsicParents, parent)
	return Intrinsic(len(intrinsicParents) - 1)
}

// The objects that exist before any builtin is installed.
var (
	ObjectPrototype   = NewIntrinsic()
	FunctionPrototype = NewIntrinsic()
	ArrayPrototype    = NewIntrinsic()
	BooleanPrototype  = NewIntrinsic()
	NumberPrototype   = NewIntrinsic()
	StringPrototype   = NewIntrinsic()
	// ThrowTypeError is the accessor of a strict arguments object's callee.
	ThrowTypeError = NewIntrinsic()

	GlobalObject                    = NewPrototype(ObjectPrototype)
	SymbolPrototype                 = NewPrototype(ObjectPrototype)
	BigIntPrototype                 = NewPrototype(ObjectPrototype)
	RegExpPrototype                 = NewPrototype(ObjectPrototype)
	PromisePrototype                = NewPrototype(ObjectPrototype)
	IteratorPrototype               = NewPrototype(ObjectPrototype)
	ArrayIteratorPrototype          = NewPrototype(IteratorPrototype)
	GeneratorPrototype              = NewPrototype(IteratorPrototype)
	AsyncIteratorPrototype          = NewPrototype(ObjectPrototype)
	AsyncGeneratorPrototype         = NewPrototype(AsyncIteratorPrototype)
	GeneratorFunctionPrototype      = NewPrototype(FunctionPrototype)
	AsyncFunctionPrototype          = NewPrototype(FunctionPrototype)
	AsyncGeneratorFunctionPrototype = NewPrototype(FunctionPrototype)
	ErrorPrototype                  = NewPrototype(ObjectPrototype)
	AggregateErrorPrototype         = NewPrototype(ErrorPrototype)
	EvalErrorPrototype              = NewPrototype(ErrorPrototype)
	InternalErrorPrototype          = NewPrototype(ErrorPrototype)
	RangeErrorPrototype             = NewPrototype(ErrorPrototype)
	ReferenceErrorPrototype         = NewPrototype(ErrorPrototype)
	SuppressedErrorPrototype        = NewPrototype(ErrorPrototype)
	SyntaxErrorPrototype            = NewPrototype(ErrorPrototype)
	TypeErrorPrototype              = NewPrototype(ErrorPrototype)
	URIErrorPrototype               = NewPrototype(ErrorPrototype)

	asyncFromSyncPrototype = NewPrototype(AsyncIteratorPrototype)
	globalLexicals         = NewIntrinsic()
	outOfMemoryError       = NewIntrinsic()
	generatorNext          = NewIntrinsic()
)

// The functions that the interpreter must recognise. Their table entries name them in As.
var (
	ArrayConstructor    = NewIntrinsic()
	ArrayValues         = NewIntrinsic()
	ArrayIteratorNext   = NewIntrinsic()
	ErrorConstructor    = NewIntrinsic()
	EvalFunction        = NewIntrinsic()
	FunctionHasInstance = NewIntrinsic()
	PromiseConstructor  = NewIntrinsic()
	PromiseThen         = NewIntrinsic()
	// IteratorSelf is the Symbol.iterator method of Iterator.prototype.
	IteratorSelf = NewIntrinsic()
)

// realm returns the realm of the running function.
func (vm *VM) realm() heap.Value {
	if vm.soleRealm != 0 {
		return vm.soleRealm
	}
	return vm.calleeRealm()
}

//go:noinline
func (vm *VM) calleeRealm() heap.Value {
	f := vm.stack[vm.callee]
	if !f.IsObject() {
		return f
	}
	return vm.realmOf(f.Ref())
}

func (vm *VM) realmOf(f heap.Ref) heap.Value {
	if Class(vm.h.Words[f].Class()) == ClassNative {
		return *vm.field(f, nativeRealm)
	}
	return vm.h.Words[vm.h.Words[f+closureTemplate].Ref()+templateRealm]
}

// Realm returns the realm of the running function.
func (vm *VM) Realm() Value { return vm.Handle(vm.realm()) }

// InRealm runs work with another realm as the current one.
func (vm *VM) InRealm(realm Value, work func() (Value, error)) (Value, error) {
	outer := vm.callee
	vm.callee = vm.Var(realm).slot
	result, err := work()
	vm.callee = outer
	return result, err
}

// FunctionRealm is GetFunctionRealm.
func (vm *VM) FunctionRealm(f Value) (Value, error) {
	for raw := vm.Raw(f); raw.IsObject(); raw = *vm.field(raw.Ref(), WrapperTarget) {
		switch Class(vm.h.Words[raw.Ref()].Class()) {
		case ClassClosure, ClassNative:
			return vm.Handle(vm.realmOf(raw.Ref())), nil
		case ClassBound, ClassProxy:
			if err := vm.Charge(fuelPerHop); err != nil {
				return Value{}, err
			}
		default:
			return vm.Realm(), nil
		}
	}
	return Value{}, vm.TypeError("a revoked Proxy cannot be used as a constructor")
}

func (vm *VM) intrinsic(i Intrinsic) heap.Value { return vm.h.Words[vm.realm().Ref()+1+heap.Ref(i)] }

func (vm *VM) setIntrinsic(i Intrinsic, v Value) {
	heap.Store(&vm.h.Words[vm.realm().Ref()+1+heap.Ref(i)], vm.Raw(v))
}

// Intrinsic returns a value of the current realm.
func (vm *VM) Intrinsic(i Intrinsic) Value { return vm.Handle(vm.intrinsic(i)) }

// RawIntrinsic returns a value of the current realm, for code that does not allocate.
func (vm *VM) RawIntrinsic(i Intrinsic) heap.Value { return vm.intrinsic(i) }

// PrototypeSlots returns the raw slots of an object that NewPrototype declared, which
// has none inline.
func (vm *VM) PrototypeSlots(i Intrinsic) []heap.Value {
	return vm.h.Vector(vm.h.Words[vm.intrinsic(i).Ref()+1].Ref())
}

// IsIntrinsic reports whether v is this value of the current realm.
func (vm *VM) IsIntrinsic(v Value, i Intrinsic) bool { return vm.Raw(v) == vm.intrinsic(i) }

// IntrinsicOf returns a value of any realm.
func (vm *VM) IntrinsicOf(realm Value, i Intrinsic) Value { return vm.CellGet(realm, int(i)) }

// SetIntrinsic changes a value of the current realm.
func (vm *VM) SetIntrinsic(i Intrinsic, v Value) { vm.setIntrinsic(i, v) }

func primitivePrototype(v Value) Intrinsic {
	switch {
	case v.IsString():
		return StringPrototype
	case v.IsNumber():
		return NumberPrototype
	case v.IsBool():
		return BooleanPrototype
	case v.IsSymbol():
		return SymbolPrototype
	}
	return BigIntPrototype
}

// NewRealm makes a realm with all the builtins.
func (vm *VM) NewRealm() (Value, error) {
	vm.soleRealm = 0
	realm, err := vm.NewVector(heap.KindVector, int64(len(intrinsicParents)), Undefined)
	if err != nil {
		return Value{}, err
	}
	mark := vm.Mark()
	defer vm.Drop(mark)
	return vm.InRealm(realm, func() (Value, error) {
		in := &Installer{vm: vm}
		for _, step := range []func(*Installer){installPrototypes, installCore, vm.install, installLazyGlobals, installOutOfMemory, installRecords} {
			in.Family(step)
		}
		if vm.roots[rootRealm].IsRef() {
			in.Do((*VM).readLazyGlobals)
		}
		return realm, in.err
	})
}

var (
	emptyFunction  = Declare(Builtin{Alloc: AllocNone, Rest: TAny, Fn: func(*VM, Call) (Value, error) { return Undefined, nil }})
	throwTypeError = Declare(Builtin{Alloc: AllocNone, Rest: TAny})
)

func init() {
	throwTypeError.Fn = func(vm *VM, c Call) (Value, error) {
		// Old code reads these from plain sloppy functions, which reveal nothing.
		if c.Len() == 0 && vm.Is(c.This(), ClassClosure) {
			if _, code := vm.Compiled(c.This()); code.Kind == bytecode.Ordinary && !code.Strict {
				return Undefined, nil
			}
		}
		return Value{}, vm.TypeError("'caller', 'callee' and 'arguments' cannot be used here")
	}
}

func installPrototypes(in *Installer) {
	vm := in.vm
	create := func(as Intrinsic, class Class, proto Value) Value {
		o := in.dictionary(class, proto)
		vm.setIntrinsic(as, o)
		return o
	}
	ancestor := func(o Value) {
		if in.err == nil {
			vm.h.Words[vm.Ref(o)] = vm.h.Words[vm.Ref(o)]&^flagPlain | flagAncestor
		}
	}
	object := create(ObjectPrototype, ClassObject, Null)
	ancestor(object)
	ancestor(create(ArrayPrototype, ClassArray, object))
	create(globalLexicals, ClassObject, Null)
	function := create(FunctionPrototype, ClassNative, object)
	boolean, number := create(BooleanPrototype, ClassBoolean, object), create(NumberPrototype, ClassNumber, object)
	text := create(StringPrototype, ClassString, object)
	if in.err != nil {
		return
	}
	vm.SetField(function, nativeIndex, Int(emptyFunction.index))
	vm.SetField(function, nativeRealm, vm.Realm())
	vm.MakeCallable(function, false)
	in.Property(function, KeyLength, Int(0), Configurable)
	in.Property(function, KeyName, EmptyString, Configurable)
	vm.SetField(boolean, 0, False)
	vm.SetField(number, 0, Int(0))
	vm.SetField(text, 0, EmptyString)
	in.Property(text, KeyLength, Int(0), 0)
	for i, parent := range intrinsicParents {
		if mark := vm.Mark(); parent != 0 && familyOf[Intrinsic(i)] == nil {
			create(Intrinsic(i), ClassObject, vm.Intrinsic(parent))
			vm.Drop(mark)
		}
	}
}

func installCore(in *Installer) {
	thrower := in.Function(throwTypeError)
	in.vm.setIntrinsic(ThrowTypeError, thrower)
	in.Do(func(vm *VM) error {
		pair, err := vm.NewCell(thrower, thrower)
		if err == nil {
			vm.setIntrinsic(throwingCallee, pair)
			_, err = vm.Seal(thrower, true)
		}
		return err
	})
	in.Methods(in.Intrinsic(GeneratorPrototype), generatorMethods)
	in.Methods(in.Intrinsic(AsyncGeneratorPrototype), asyncGeneratorMethods)
	in.Methods(in.Intrinsic(asyncFromSyncPrototype), asyncFromSyncMethods)
}

// installOutOfMemory makes the error for when there is no room to make one. It is
// frozen, since every such failure shares it.
func installOutOfMemory(in *Installer) {
	in.Do(func(vm *VM) error {
		e, err := vm.NewError(InternalErrorPrototype, heap.ErrFull.Error())
		if err == nil {
			_, err = vm.Get(e, KeyStack)
		}
		if err == nil {
			vm.setIntrinsic(outOfMemoryError, e)
			_, err = vm.Seal(e, true)
		}
		return err
	})
}
