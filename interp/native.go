package interp

import (
	"strconv"
	"strings"

	"github.com/djs-go/djs/heap"
)

// A Builtin is an entry of the builtin table, the only way to make a function that
// runs Go code. It captures no Go state.
type Builtin struct {
	// Name is the property's name. For a symbol it is written as in JavaScript:
	// "[Symbol.iterator]". A getter's starts with "get ", and a setter's with "set ".
	Name   string
	Length uint8
	Fn     func(vm *VM, c Call) (Value, error)
	Alloc  AllocClass
	// This, Takes and Rest are the operands under exact types: the receiver, where
	// zero is any, then each parameter, then any number more. Undefined always passes.
	This  Types
	Takes []Types
	Rest  Types
	// Constructor lets new be applied to it.
	Constructor bool
	// As, if set, is where the realm remembers the function.
	As Intrinsic
	// Step, on an iterator's next, does the same without the result object. It
	// returns Empty at the end.
	Step func(vm *VM, iterator Value) (Value, error)
	// RawStep, if set, is a short cut for Step. It changes nothing unless it gives a value.
	RawStep func(vm *VM, iterator heap.Value) (heap.Value, bool)
	// Join, on a handler that Promise.all or the like gives an input, reads the function's
	// slots for a stack. It changes nothing.
	Join func(vm *VM, slots []heap.Value) Join
	// Inline, if set, lets the dispatch loop answer the commonest calls itself.
	Inline Inline

	index int32
	// name is the zero Value in a lazy family, whose names are not in the image.
	name Value
}

// An Inline names a builtin that the dispatch loop knows.
type Inline uint8

// The builtins that the dispatch loop knows.
const (
	InlineCharCodeAt Inline = iota + 1 // also codePointAt
	InlineCharAt
	InlinePush
	InlineIsArray
	InlineFloor
	InlineAbs
	InlineSqrt
	InlineImul
	InlineMin
	InlineMax
	InlineCall
	InlineTypedLength
	InlinePop
	InlineHasOwn
	InlineFromCharCode
	InlineObjectHasOwn
	InlineIsNaN
	InlineIsFinite
	InlineBoolean
	// The next ones return an operand of this type as it is.
	InlineThisString
	InlineString
	InlineObject
	InlineInt
	inlineGeneratorNext
)

// An AllocClass bounds what one call of a builtin allocates, apart from the
// scripts that it calls.
type AllocClass uint8

// The classes. The zero value is no declaration, which the tests refuse.
const (
	// AllocNone allocates nothing, beyond converting its operands or throwing.
	AllocNone AllocClass = iota + 1
	// AllocConstant allocates a fixed amount, or grows one container by an entry.
	AllocConstant
	// AllocShallow is linear in its operands' own lengths, or a length they ask for.
	AllocShallow
	// AllocTree is linear in all that it visits, a shared node each time.
	AllocTree
	// AllocProduct is at most the product of its operands' sizes and counts.
	AllocProduct
)

// Types is a set of types.
type Types uint16

// The types of operands.
const (
	TNull Types = 1 << iota
	TBoolean
	TNumber
	TString
	TSymbol
	TBigInt
	TFunction
	tPlainObject
	TObject    = TFunction | tPlainObject
	TKey       = TString | TNumber | TSymbol
	TPrimitive = TNull | TBoolean | TKey | TBigInt
	TAny       = TPrimitive | TObject
)

// Takes lists a builtin's parameters.
func Takes(params ...Types) []Types { return params }

func (t Types) String() string {
	var names []string
	for i, name := range []string{"null", "a boolean", "a number", "a string", "a symbol", "a BigInt", "a function", "an object"} {
		if bit := Types(1 << i); t&bit != 0 && (bit != TFunction || t&tPlainObject == 0) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// natives is the builtin table. It is complete once packages have initialised.
var natives []*Builtin

// Declare enters a builtin in the table, while packages initialise.
func Declare(b Builtin) *Builtin { return declare(&b) }

func declare(b *Builtin) *Builtin {
	b.name = Literal(b.Name)
	return enter(b)
}

func enter(b *Builtin) *Builtin {
	b.index = int32(len(natives))
	natives = append(natives, b)
	return b
}

// Table declares the builtins of one object, for Installer.Methods.
func Table(entries ...Builtin) []Builtin {
	for i := range entries {
		declare(&entries[i])
	}
	return entries
}

// Builtins returns the whole table, for tests.
func Builtins() []*Builtin { return natives }

// The fields of a native function. Its slots follow.
const (
	nativeIndex = iota
	nativeRealm
	nativeSlots
)

// nativeRecords has a Record for each number of slots.
var nativeRecords = func() (records [7]*Record) {
	for slots := range records {
		records[slots] = functionRecord(ClassNative, FunctionPrototype)
		records[slots].extra = uint32(slots)
	}
	return records
}()

func functionRecord(class Class, proto Intrinsic) *Record {
	return DeclareRecord(class, proto).With(KeyLength, Configurable).With(KeyName, Configurable)
}

// NewFunction makes a function of a builtin, with up to six slots for Call.Slot.
func (vm *VM) NewFunction(b *Builtin, slots ...Value) (Value, error) {
	vm.Accrue(fuelPerIteration)
	name := b.name
	if !name.IsString() {
		var err error
		if name, err = vm.newAtom(b.Name); err != nil {
			return Value{}, err
		}
	}
	return vm.NewNamedFunction(b, name, slots...)
}

// NewNamedFunction is NewFunction with a name other than the builtin's.
func (vm *VM) NewNamedFunction(b *Builtin, name Value, slots ...Value) (Value, error) {
	f, err := vm.NewRecord(nativeRecords[len(slots)], Int(int(b.Length)), name)
	if err != nil {
		return Value{}, err
	}
	r := vm.Ref(f)
	*vm.field(r, nativeIndex), *vm.field(r, nativeRealm) = heap.Int(b.index)|heap.Value(b.Inline)<<16, vm.realm()
	for i, v := range slots {
		*vm.field(r, nativeSlots+i) = vm.Raw(v)
	}
	vm.MakeCallable(f, b.Constructor)
	return f, nil
}

// BuiltinOf returns the table entry of a native function, or nil for any other value.
func (vm *VM) BuiltinOf(f Value) *Builtin { return vm.builtinOf(vm.Raw(f)) }

func (vm *VM) builtinOf(f heap.Value) *Builtin {
	if !f.IsObject() || Class(vm.h.Words[f.Ref()].Class()) != ClassNative {
		return nil
	}
	return natives[uint16(*vm.field(f.Ref(), nativeIndex))]
}

// A Call is a builtin's view of its operands, which stay where the caller put them.
type Call struct {
	vm         *VM
	base, argc uint32
	construct  bool
}

// Len returns the number of arguments.
func (c Call) Len() int { return int(c.argc) }

// Arg returns an argument, or undefined.
func (c Call) Arg(i int) Value {
	if uint32(i) >= c.argc {
		return Undefined
	}
	return c.vm.at(c.base + 2 + uint32(i))
}

// RawArgs returns the arguments, for code that neither allocates nor makes handles.
func (c Call) RawArgs() []heap.Value { return c.vm.stack[c.base+2:][:c.argc] }

// This returns the receiver. It means nothing under new.
func (c Call) This() Value { return c.vm.at(c.base + 1) }

// Callee returns the function that was called.
func (c Call) Callee() Value { return c.vm.at(c.base) }

// NewTarget returns new.target, which is undefined in a plain call.
func (c Call) NewTarget() Value {
	if !c.construct {
		return Undefined
	}
	return c.This()
}

// Slot returns one of the values that the function was made with.
func (c Call) Slot(i int) Value { return c.vm.Field(c.Callee(), nativeSlots+i) }

// SetSlot changes one of the values that the function was made with.
func (c Call) SetSlot(i int, v Value) { c.vm.SetField(c.Callee(), nativeSlots+i, v) }

// Name returns the name of the builtin that was called, for messages.
func (c Call) Name() string {
	if b := c.vm.BuiltinOf(c.Callee()); b != nil && b.Name != "" {
		return b.Name
	}
	return "the function"
}

// ThisOf returns the receiver, which must be an object of this class.
func (c Call) ThisOf(class Class) (Value, error) {
	this := c.This()
	if !c.vm.Is(this, class) {
		return Value{}, c.WrongThis(classes[class].Name)
	}
	return this, nil
}

// ThisPrimitive returns the receiver if it is a primitive that passes the test, or else
// the primitive inside it, which must then be a wrapper of this class.
func (c Call) ThisPrimitive(is func(Value) bool, wrapper Class) (Value, error) {
	if this := c.This(); is(this) {
		return this, nil
	}
	this, err := c.ThisOf(wrapper)
	if err != nil {
		return Value{}, err
	}
	return c.vm.Field(this, 0), nil
}

// WrongThis throws the TypeError for a receiver that is not of the named type.
func (c Call) WrongThis(want string) error {
	return c.vm.TypeError(c.Name() + " needs a receiver of type " + want + ", not " + c.vm.Describe(c.This()))
}

// Function returns an argument that must be callable.
func (c Call) Function(i int) (Value, error) {
	f := c.Arg(i)
	if !c.vm.IsCallable(f) {
		return Value{}, c.vm.TypeError(c.Name() + " needs a function, but " + c.vm.Describe(f) + " is not a function")
	}
	return f, nil
}

// RequireNew throws unless the builtin was called with new.
func (c Call) RequireNew() error {
	if !c.construct {
		return c.vm.TypeError("the constructor " + c.Name() + " must be called with new")
	}
	return nil
}

func (vm *VM) typeOfOperand(v Value) Types {
	switch {
	case v.IsNull():
		return TNull
	case v.IsBool():
		return TBoolean
	case v.IsNumber():
		return TNumber
	case v.IsString():
		return TString
	case v.IsSymbol():
		return TSymbol
	case v.IsBigInt():
		return TBigInt
	case vm.IsCallable(v):
		return TFunction
	case v.IsObject():
		return tPlainObject
	}
	return 0
}

// checkOperands enforces a builtin's declared types.
func (vm *VM) checkOperands(b *Builtin, c Call) error {
	const advice = "; convert it first, as with Number(x), String(x) or JSON.stringify(x)"
	if b.This != 0 && !c.construct && vm.typeOfOperand(c.This())&^b.This != 0 {
		return vm.TypeError(c.Name() + " takes " + b.This.String() + " as its receiver, not " + vm.Describe(c.This()) + advice)
	}
	vm.Accrue(max(0, int64(c.argc)-fewArguments))
	for i := range c.Len() {
		want := b.Rest
		if i < len(b.Takes) {
			want = b.Takes[i]
		}
		if want == 0 {
			return vm.TypeError(c.Name() + " takes no argument " + strconv.Itoa(i+1) +
				"; leave it out, and as a callback write it as x => f(x)")
		}
		if vm.typeOfOperand(c.Arg(i))&^want != 0 {
			return vm.TypeError(c.Name() + " takes " + want.String() + " as argument " + strconv.Itoa(i+1) +
				", not " + vm.Describe(c.Arg(i)) + advice)
		}
	}
	return nil
}
