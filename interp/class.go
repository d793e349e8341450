package interp

import "github.com/djs-go/djs/heap"

// A Class is a kind of object: which internal fields it has, and whether its
// properties behave specially.
type Class uint8

// ClassInfo describes a Class.
type ClassInfo struct {
	// Name is how messages and printers call such an object.
	Name string
	// Fields is the number of internal fields. They start undefined.
	Fields uint8
	Exotic *Exotic
	// Call runs when an object of this class is called or constructed, if
	// MakeCallable allowed that.
	Call func(*VM, Call) (Value, error)
}

// Exotic overrides an object's internal methods. A nil method is the ordinary one,
// and the ordinary Has, Get and Set ask GetOwn and Define. The methods that take a
// key are called only for those that Keys selects, and never for a private name.
type Exotic struct {
	Keys              KeySet
	GetPrototypeOf    func(vm *VM, o Value) (Value, error)
	SetPrototypeOf    func(vm *VM, o, proto Value) (bool, error)
	IsExtensible      func(vm *VM, o Value) (bool, error)
	PreventExtensions func(vm *VM, o Value) (bool, error)
	GetOwn            func(vm *VM, o Value, key Key) (Descriptor, bool, error)
	Define            func(vm *VM, o Value, key Key, d Descriptor) (bool, error)
	Has               func(vm *VM, o Value, key Key) (bool, error)
	Get               func(vm *VM, o Value, key Key, receiver Value) (Value, error)
	Set               func(vm *VM, o Value, key Key, v, receiver Value) (bool, error)
	Delete            func(vm *VM, o Value, key Key) (bool, error)
	// OwnKeys returns a list for KeyAt.
	OwnKeys func(vm *VM, o Value) (Value, error)
}

// A KeySet selects property keys.
type KeySet uint8

// The sets of keys that an exotic object can claim.
const (
	AllKeys   KeySet = iota
	IndexKeys        // array indexes
	// NumericKeys is the indexes and some other strings, among them all that are
	// the text of a number.
	NumericKeys
	StringKeys // all but symbols
)

// The classes that the interpreter itself knows.
const (
	ClassObject Class = iota
	ClassArray
	ClassClosure
	ClassNative
	ClassArguments
	classMappedArguments
	ClassError
	// The wrappers of primitives have theirs in field 0.
	ClassBoolean
	ClassNumber
	ClassString
	ClassSymbol
	ClassBigInt
	ClassRegExp
	ClassPromise
	ClassGenerator
	ClassAsyncGenerator
	classAsyncCall
	classAsyncFromSync
	ClassArrayBuffer
	ClassTypedArray
	ClassBound
	ClassProxy
	coreClasses
)

// The fields of a RegExp. Its first property is always lastIndex.
const (
	RegExpProgram = iota // an external cell
	RegExpSource
	RegExpFields
)

// The fields of a bound function and of a Proxy. A revoked Proxy has null in both.
const (
	WrapperTarget = 0
	BoundThis     = 1
	BoundArgs     = 2 // a list
	ProxyHandler  = 1
)

var (
	classes = [256]ClassInfo{
		ClassObject:          {Name: "Object"},
		ClassArray:           {Name: "Array", Fields: 1},
		ClassClosure:         {Name: "Function", Fields: 2},
		ClassNative:          {Name: "Function", Fields: 2},
		ClassArguments:       {Name: "Arguments", Fields: 2},
		classMappedArguments: {Name: "Arguments", Fields: 2},
		ClassError:           {Name: "Error", Fields: 1},
		ClassBoolean:         {Name: "Boolean", Fields: 1},
		ClassNumber:          {Name: "Number", Fields: 1},
		ClassString:          {Name: "String", Fields: 1},
		ClassSymbol:          {Name: "Symbol", Fields: 1},
		ClassBigInt:          {Name: "BigInt", Fields: 1},
		ClassRegExp:          {Name: "RegExp", Fields: RegExpFields},
		ClassPromise:         {Name: "Promise", Fields: promiseFields},
		ClassGenerator:       {Name: "Generator", Fields: coroutineFields},
		ClassAsyncGenerator:  {Name: "AsyncGenerator", Fields: coroutineFields + 2},
		classAsyncCall:       {Name: "Object", Fields: coroutineFields + 1},
		classAsyncFromSync:   {Name: "Object", Fields: 2},
		ClassArrayBuffer:     {Name: "ArrayBuffer", Fields: BufferFields},
		ClassTypedArray:      {Name: "TypedArray", Fields: ViewFields},
		ClassBound:           {Name: "Function", Fields: 3},
		ClassProxy:           {Name: "Proxy", Fields: 2},
	}
	classCount = coreClasses
)

// NewClass declares a class, while packages initialise.
//
//go:noinline
func NewClass(name string, fields uint8) Class {
	classes[classCount] = ClassInfo{Name: name, Fields: fields}
	classCount++
	return classCount - 1
}

// Info returns the class's description. Only an init function may change it.
func (c Class) Info() *ClassInfo { return &classes[c] }

// ClassOf returns the class of an object.
func (vm *VM) ClassOf(o Value) Class {
	if class := Class(vm.h.Words[vm.Ref(o)].Class()); class != classMappedArguments {
		return class
	}
	return ClassArguments
}

// Is reports whether v is an object of this class.
func (vm *VM) Is(v Value, class Class) bool { return v.IsObject() && vm.ClassOf(v) == class }

// exotic returns an object's overrides, or nil.
func (vm *VM) exotic(o Value) *Exotic { return classes[vm.h.Words[vm.Ref(o)].Class()].Exotic }

// IsExotic reports whether an object overrides any internal method.
func (vm *VM) IsExotic(o Value) bool { return vm.exotic(o) != nil }

// exoticFor returns an object's overrides if they apply to this key.
func (vm *VM) exoticFor(o Value, key Key) *Exotic {
	if e := vm.exotic(o); e != nil && vm.claims(e, vm.Raw(key.v)) {
		return e
	}
	return nil
}

func (vm *VM) claims(e *Exotic, key heap.Value) bool {
	switch {
	case key.IsInt():
		return true
	case e.Keys == AllKeys:
		return !vm.isPrivate(key)
	case e.Keys == IndexKeys || !key.IsString():
		return false
	case e.Keys == StringKeys:
		return true
	}
	text := vm.view(key.Ref())
	if text.Len() == 0 {
		return false
	}
	first := text.At(0)
	return first-'0' <= 9 || first == '-' || first == 'I' || first == 'N'
}
