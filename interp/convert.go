package interp

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/jsmath"
	"github.com/djs-go/djs/internal/engine/numtext"
)

// MaxSafeInteger is the largest length of an array-like object.
const MaxSafeInteger = 1<<53 - 1

// A Hint is the type that ToPrimitive prefers.
type Hint uint8

// The hints.
const (
	HintDefault Hint = iota
	HintNumber
	HintString
)

var (
	hintNames = [...]Value{Literal("default"), Literal("number"), Literal("string")}
	// specialNames is in the order of the special values.
	specialNames = [...]Value{Literal("undefined"), Literal("null"), Literal("false"), Literal("true")}
	typeNames    = [...]Value{
		bytecode.TypeUndefined: Literal("undefined"), bytecode.TypeObject: Literal("object"),
		bytecode.TypeBoolean: Literal("boolean"), bytecode.TypeNumber: Literal("number"),
		bytecode.TypeString: Literal("string"), bytecode.TypeSymbol: Literal("symbol"),
		bytecode.TypeBigInt: Literal("bigint"), bytecode.TypeFunction: Literal("function"),
	}
)

// ToPrimitive converts an object by its own methods.
func (vm *VM) ToPrimitive(v Value, hint Hint) (Value, error) {
	if !v.IsObject() {
		return v, nil
	}
	method, err := vm.GetMethod(v, SymbolToPrimitive)
	if err != nil {
		return Value{}, err
	}
	if method.IsUndefined() {
		return vm.OrdinaryToPrimitive(v, hint)
	}
	result, err := vm.Call(method, v, hintNames[hint])
	if err == nil && result.IsObject() {
		return Value{}, vm.TypeError("Symbol.toPrimitive returned an object, not a primitive")
	}
	return result, err
}

// OrdinaryToPrimitive converts an object by valueOf and toString.
func (vm *VM) OrdinaryToPrimitive(o Value, hint Hint) (Value, error) {
	vm.Accrue(2 * fuelPerIteration)
	order := [...]Key{KeyValueOf, KeyToString}
	if hint == HintString {
		order[0], order[1] = order[1], order[0]
	}
	for _, key := range order {
		method, err := vm.Get(o, key)
		if err != nil {
			return Value{}, err
		}
		if vm.IsCallable(method) {
			if result, err := vm.Call(method, o); err != nil || !result.IsObject() {
				return result, err
			}
		}
	}
	return Value{}, vm.TypeError("the object cannot be converted to a primitive: neither its toString nor its valueOf gives one")
}

// Truthy is ToBoolean.
func (vm *VM) Truthy(v Value) bool {
	return v.IsTrue() || v.bits != heap.False && vm.truthy(v)
}

func (vm *VM) truthy(v Value) bool {
	switch {
	case v.IsNumber():
		f := v.Float()
		return f != 0 && f == f
	case v.IsString() || v.IsBigInt():
		return vm.h.Words[vm.Ref(v)].Len() != 0
	}
	return v.IsTrue() || v.tag() != heap.TagSpecial
}

// ToNumber converts a value to a number.
func (vm *VM) ToNumber(v Value) (float64, error) {
	if v.IsNumber() {
		return v.Float(), nil
	}
	switch {
	case v.IsString():
		return vm.stringToNumber(v)
	case v.IsObject():
		primitive, err := vm.ToPrimitive(v, HintNumber)
		if err != nil {
			return 0, err
		}
		return vm.ToNumber(primitive)
	case v.IsBigInt():
		return 0, vm.TypeError("a BigInt cannot be used as a number; convert it with Number(x)")
	case v.IsSymbol():
		return 0, vm.TypeError(vm.Describe(v) + " cannot be converted to a number")
	case v.IsTrue():
		return 1, nil
	case v.IsUndefined():
		return heap.NaN.Double(), nil
	}
	return 0, nil
}

// ShortNumber reads a string that is a few digits and no more, or with fraction also one point.
func (vm *VM) ShortNumber(s heap.Value, fraction bool) (float64, bool) {
	chars, _ := vm.RawNarrow(s)
	f, length, point := numtext.ScanShort(chars)
	vm.fuel -= fuelPerIteration + int64(length)
	return f, length == len(chars) && length > 0 && (point < 0 || fraction && length > 1)
}

func (vm *VM) stringToNumber(s Value) (float64, error) {
	if f, ok := vm.ShortNumber(vm.Raw(s), true); ok {
		return f, nil
	}
	text, err := vm.Text(s)
	if err == nil {
		err = vm.PayToParse(text)
	}
	switch {
	case err != nil:
		return 0, err
	case text.Wide():
		return numtext.Parse(text.UTF16(), vm.Pace), vm.Charge(0)
	}
	return numtext.Parse(text.Latin1(), vm.Pace), vm.Charge(0)
}

// Pace is the numtext.Pace of a run. The next Charge tells whether it said to stop.
func (vm *VM) Pace() bool { return vm.Charge(numtext.Stride/2) == nil }

// PayToParse pays for reading a number from a text, apart from what Pace charges.
func (vm *VM) PayToParse(text Text) error {
	if err := vm.Charge(3*fuelPerIteration + int64(min(text.Len(), numtext.Stride))); err != nil {
		return err
	}
	return vm.Charge(numtext.RoundingCost(text.Latin1(), vm.Pace) + numtext.RoundingCost(text.UTF16(), vm.Pace))
}

// ToNumeric converts a value to a number or a BigInt.
func (vm *VM) ToNumeric(v Value) (Value, error) {
	v, err := vm.ToPrimitive(v, HintNumber)
	if err != nil || v.IsNumber() || v.IsBigInt() {
		return v, err
	}
	f, err := vm.ToNumber(v)
	return Number(f), err
}

// ToInteger is ToIntegerOrInfinity.
func (vm *VM) ToInteger(v Value) (float64, error) {
	f, err := vm.ToNumber(v)
	if f = math.Trunc(f); f != f || f == 0 {
		return 0, err
	}
	return f, err
}

// ToClamped converts a value to an integer, and brings it into a range.
func (vm *VM) ToClamped(v Value, low, high int64) (int64, error) {
	if v.IsInt() {
		return min(max(int64(v.Int()), low), high), nil
	}
	f, err := vm.ToInteger(v)
	return int64(min(max(f, float64(low)), float64(high))), err
}

// ToRelative converts an index that counts from the end if it is negative, and
// brings it into the range from 0 to length. Undefined is the fallback.
func (vm *VM) ToRelative(v Value, length, fallback int64) (int64, error) {
	if v.IsUndefined() {
		return fallback, nil
	}
	i, err := vm.ToClamped(v, -length, length)
	if i < 0 {
		i += length
	}
	return i, err
}

// ToLength converts a value to the length of an array-like object.
func (vm *VM) ToLength(v Value) (int64, error) { return vm.ToClamped(v, 0, MaxSafeInteger) }

// ToIndex converts a value to a size or an offset, which what names in the RangeError.
func (vm *VM) ToIndex(v Value, what string) (int64, error) {
	i, err := vm.ToClamped(v, -1, MaxSafeInteger+1)
	if err == nil && (i < 0 || i > MaxSafeInteger) {
		return 0, vm.RangeError("Invalid " + what)
	}
	return i, err
}

// ToInt32 converts a value to a number modulo 2^32.
func (vm *VM) ToInt32(v Value) (int32, error) {
	if v.IsInt() {
		return v.bits.Int(), nil
	}
	f, err := vm.ToNumber(v)
	return jsmath.ToInt32(f), err
}

// ToUint32 is ToInt32, unsigned.
func (vm *VM) ToUint32(v Value) (uint32, error) {
	i, err := vm.ToInt32(v)
	return uint32(i), err
}

// ToString converts a value to a string, which may be a rope.
func (vm *VM) ToString(v Value) (Value, error) {
	switch {
	case v.IsString():
		return v, nil
	case v.IsInt():
		return vm.integerString(int64(v.Int()))
	case v.IsNumber():
		var digits [numtext.MaxLen]byte
		vm.Accrue(8 * fuelPerIteration)
		return vm.NewLatin1(numtext.Append(digits[:0], v.Float()))
	case v.IsObject():
		primitive, err := vm.ToPrimitive(v, HintString)
		if err != nil {
			return Value{}, err
		}
		return vm.ToString(primitive)
	case v.IsBigInt():
		return vm.BigIntString(v, 10)
	case v.IsSymbol():
		return Value{}, vm.TypeError(vm.Describe(v) + " cannot be converted to a string implicitly; write String(x)")
	}
	return specialNames[v.bits-heap.Undefined], nil
}

// ToFlatString converts a value to a string that View can read.
func (vm *VM) ToFlatString(v Value) (Value, error) {
	if v.IsString() && vm.h.Words[vm.Ref(v)].Kind() != heap.KindRope {
		return v, nil
	}
	s, err := vm.ToString(v)
	if err != nil {
		return Value{}, err
	}
	return s, vm.Flatten(s)
}

// ToObject wraps a primitive.
func (vm *VM) ToObject(v Value) (Value, error) {
	switch {
	case v.IsObject():
		return v, nil
	case v.IsNullish():
		return Value{}, vm.TypeError(vm.Describe(v) + " cannot be used as an object")
	}
	return vm.Wrap(v, vm.Intrinsic(primitivePrototype(v)))
}

var stringRecord = DeclareRecord(ClassString, StringPrototype).With(KeyLength, 0)

// Wrap makes the object for a primitive, with this prototype.
func (vm *VM) Wrap(v, proto Value) (o Value, err error) {
	vm.Accrue(fuelPerIteration)
	switch {
	case v.IsString():
		o, err = vm.NewRecordWithProto(stringRecord, proto, Int(vm.StringLen(v)))
	case v.IsNumber():
		o, err = vm.NewWithProto(ClassNumber, proto)
	case v.IsBool():
		o, err = vm.NewWithProto(ClassBoolean, proto)
	case v.IsSymbol():
		o, err = vm.NewWithProto(ClassSymbol, proto)
	default:
		o, err = vm.NewWithProto(ClassBigInt, proto)
	}
	if err == nil {
		vm.SetField(o, 0, v)
	}
	return o, err
}

// A String object has its characters as properties.
func init() {
	character := func(vm *VM, o Value, key Key) (Descriptor, bool, error) {
		char, found, err := vm.stringProperty(vm.Field(o, 0), key)
		return Data(char, Enumerable), found, err
	}
	ClassString.Info().Exotic = &Exotic{
		Keys: IndexKeys,
		GetOwn: func(vm *VM, o Value, key Key) (Descriptor, bool, error) {
			if d, found, err := character(vm, o, key); found {
				return d, true, err
			}
			return vm.OrdinaryGetOwn(o, key)
		},
		Define: func(vm *VM, o Value, key Key, d Descriptor) (bool, error) {
			current, found, err := character(vm, o, key)
			switch {
			case err != nil:
				return false, err
			case found:
				return vm.IsCompatible(d, current)
			}
			return vm.OrdinaryDefine(o, key, d)
		},
		Delete: func(vm *VM, o Value, key Key) (bool, error) {
			if _, found, err := character(vm, o, key); found {
				return false, err
			}
			return vm.OrdinaryDelete(o, key)
		},
		OwnKeys: func(vm *VM, o Value) (Value, error) {
			return vm.OrdinaryOwnKeys(o, int64(vm.StringLen(vm.Field(o, 0))))
		},
	}
}
