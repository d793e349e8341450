package interp

import (
	"math"
	"strconv"

	"github.com/djs-go/djs/heap"
)

// A Key is a handle to a property key: an array index, which is an unsigned
// number under the int tag, an interned string that is not one, or a symbol.
type Key struct{ v Value }

// maxIndex is the largest array index.
const maxIndex = math.MaxUint32 - 1

// Index returns the key of an array index, which is at most maxIndex.
func Index(i uint32) Key { return Key{Value{bits: heap.Value(i)}} }

// IsIndex reports whether k is an array index.
func (k Key) IsIndex() bool { return k.v.IsInt() }

// Index returns the array index that k is.
func (k Key) Index() uint32 { return uint32(k.v.bits) }

// IsSymbol reports whether k is a symbol.
func (k Key) IsSymbol() bool { return k.v.IsSymbol() }

// Value returns a key that is not an index as a string or a symbol.
func (k Key) Value() Value { return k.v }

// SameKey reports whether two keys are equal.
func (vm *VM) SameKey(a, b Key) bool { return vm.Same(a.v, b.v) }

// KeyValue returns any key as a string or a symbol.
func (vm *VM) KeyValue(k Key) (Value, error) {
	if k.IsIndex() {
		return vm.integerString(int64(k.Index()))
	}
	return k.v, nil
}

func (vm *VM) integerString(n int64) (Value, error) {
	var digits [20]byte
	vm.Accrue(2 * fuelPerIteration)
	return vm.NewLatin1(strconv.AppendInt(digits[:0], n, 10))
}

// IndexKey returns the key of any integer.
func (vm *VM) IndexKey(i int64) (Key, error) {
	if uint64(i) <= maxIndex {
		return Index(uint32(i)), nil
	}
	vm.Accrue(8 * fuelPerIteration)
	s, err := vm.integerString(i)
	if err != nil {
		return Key{}, err
	}
	return vm.intern(s)
}

// keyMinusOne is what list[list.length - 1] looks for in an empty list.
var keyMinusOne = Name("-1")

// ToKey is ToPropertyKey.
func (vm *VM) ToKey(v Value) (Key, error) {
	switch {
	case v.IsString():
		return vm.stringKey(v)
	case v.IsSymbol():
		return Key{v}, nil
	case v.IsNumber():
		if f := v.Float(); f >= 0 && f <= maxIndex && f == float64(uint32(f)) {
			return Index(uint32(f)), nil
		} else if f == -1 {
			return keyMinusOne, nil
		}
	case v.IsObject():
		primitive, err := vm.ToPrimitive(v, HintString)
		if err != nil {
			return Key{}, err
		}
		return vm.ToKey(primitive)
	}
	s, err := vm.ToString(v)
	if err != nil {
		return Key{}, err
	}
	return vm.stringKey(s)
}

// maxIndexDigits is the length of the largest array index.
const maxIndexDigits = 10

func (vm *VM) stringKey(s Value) (Key, error) {
	r := vm.Ref(s)
	if vm.mayBeIndex(r) {
		if i, ok := parseIndex(vm.view(r)); ok {
			vm.Accrue(2 * int64(vm.h.Words[r].Len()))
			return Index(i), nil
		}
	}
	return vm.intern(s)
}

// mayBeIndex reports whether a string is short and starts with a digit. One so short is never a rope or a slice.
func (vm *VM) mayBeIndex(s heap.Ref) bool {
	length := vm.h.Words[s].Len()
	return length > 0 && length <= maxIndexDigits && byte(vm.h.Words[s+heap.StringData])-'0' <= 9
}

func parseIndex(t Text) (uint32, bool) {
	if t.Len() == 0 || t.Len() > maxIndexDigits || t.At(0) == '0' && t.Len() > 1 {
		return 0, false
	}
	var n uint64
	for i := range t.Len() {
		digit := t.At(i) - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + uint64(digit)
	}
	return uint32(n), n <= maxIndex
}

// NewKey returns the key for UTF-8 or WTF-8 text.
func (vm *VM) NewKey(text string) (Key, error) {
	s, err := vm.newAtom(text)
	if err != nil {
		return Key{}, err
	}
	return vm.stringKey(s)
}

// newAtom returns the interned string for WTF-8 text.
func (vm *VM) newAtom(text string) (Value, error) {
	if len(text) <= maxShortName {
		name := shortName{length: len(text)}
		if copy(name.chars[:], text); name.isASCII() {
			return vm.internShort(&name)
		}
	}
	s, err := vm.NewString(text)
	if err != nil {
		return Value{}, err
	}
	key, err := vm.intern(s)
	return key.v, err
}

// SubstringKey returns the key for part of a flat string. If the key exists
// already, it allocates nothing.
func (vm *VM) SubstringKey(s Value, from, to int) (Key, error) {
	text := vm.View(s).Slice(from, to)
	if i, ok := parseIndex(text); ok {
		return Index(i), nil
	}
	if text.Len() <= maxShortName && !text.Wide() {
		name := shortName{length: text.Len()}
		copy(name.chars[:], text.Latin1())
		atom, err := vm.internShort(&name)
		return Key{atom}, err
	}
	if atom, err := vm.findAtom(text); atom != 0 || err != nil {
		return Key{vm.handle(heap.TagString, atom)}, err
	}
	part, err := vm.Substring(s, from, to)
	if err != nil {
		return Key{}, err
	}
	return vm.intern(part)
}

func (vm *VM) findAtom(text Text) (heap.Ref, error) {
	hash, err := vm.hashText(text)
	if err != nil {
		return 0, err
	}
	return vm.findHashedAtom(text, hash)
}

func (vm *VM) findHashedAtom(text Text, hash uint32) (atom heap.Ref, err error) {
	atom, probes := vm.h.Atoms.Find(hash, func(r heap.Ref) bool {
		if known := vm.view(r); !known.wide && !text.wide && len(text.bytes) < smallCell {
			vm.fuel -= 1 + int64(len(text.bytes)/BytesPerFuel)
			return string(known.bytes) == string(text.bytes)
		}
		var order int
		order, err = vm.CompareText(vm.view(r), text)
		return order == 0
	})
	vm.Accrue(2 + probes)
	return atom, err
}

// intern returns the one string with these units that keys use.
func (vm *VM) intern(s Value) (Key, error) {
	if atom := vm.h.Words[vm.Ref(s)+1].High(); atom != 0 {
		return Key{vm.handle(heap.TagString, atom)}, nil
	}
	hash, err := vm.HashString(s)
	if err != nil {
		return Key{}, err
	}
	atom, err := vm.findHashedAtom(vm.view(vm.Ref(s)), hash)
	if err != nil {
		return Key{}, err
	}
	if atom == 0 {
		if err := vm.reserveEntry(&vm.h.Atoms); err != nil {
			return Key{}, err
		}
		if atom = vm.Ref(s); vm.h.Words[atom].Kind() != heap.KindString {
			// An atom must not keep a longer string alive.
			if atom, err = vm.allocString(int64(vm.StringLen(s)), vm.View(s).Wide()); err != nil {
				return Key{}, err
			}
			if err := vm.CopyText(vm.view(atom), vm.View(s)); err != nil {
				return Key{}, err
			}
		}
		vm.h.Words[atom] |= heap.FlagAtom
		heap.Store(&vm.h.Words[atom+1], heap.Pair(heap.Ref(hash), atom))
		vm.h.Atoms.Add(hash, atom)
		vm.Accrue(4 * fuelPerIteration)
	}
	heap.Store(&vm.h.Words[vm.Ref(s)+1], heap.Pair(heap.Ref(hash), atom))
	return Key{vm.handle(heap.TagString, atom)}, nil
}

func (vm *VM) reserveEntry(set *heap.WeakSet) error {
	fuel, err := set.Reserve(vm.h)
	if err != nil {
		return vm.memoryError(err)
	}
	return vm.Charge(fuel)
}

// keyHash relies on strings and symbols both having their hash in word 1.
func (vm *VM) keyHash(key heap.Value) uint32 {
	if key.IsInt() {
		return mixHash(uint32(key))
	}
	return uint32(vm.h.Words[key.Ref()+1])
}

// The fields of a symbol, as offsets in its cell.
const (
	symbolDescription = 2
	symbolKindField   = 3
)

type symbolKind uint8

const (
	symbolPlain symbolKind = iota
	symbolRegistered
	symbolPrivate
)

// NewSymbol makes a symbol. The description is a string or undefined.
func (vm *VM) NewSymbol(description Value) (Value, error) {
	return vm.newSymbol(description, symbolPlain)
}

// NewRegisteredSymbol makes a symbol for the registry of Symbol.for.
func (vm *VM) NewRegisteredSymbol(key Value) (Value, error) {
	return vm.newSymbol(key, symbolRegistered)
}

// NewPrivateName makes a key that no script can list or use.
func (vm *VM) NewPrivateName(description Value) (Key, error) {
	name, err := vm.newSymbol(description, symbolPrivate)
	return Key{name}, err
}

func (vm *VM) newSymbol(description Value, kind symbolKind) (Value, error) {
	vm.identities++
	cell, err := vm.NewCell(Index(mixHash(vm.identities)).v, description, Int(int(kind)))
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagSymbol, vm.Ref(cell)), nil
}

// SymbolDescription returns a symbol's description, a string or undefined.
func (vm *VM) SymbolDescription(symbol Value) Value {
	return vm.Handle(vm.h.Words[vm.Ref(symbol)+symbolDescription])
}

// IsRegisteredSymbol reports whether a symbol came from NewRegisteredSymbol.
func (vm *VM) IsRegisteredSymbol(symbol Value) bool {
	return symbolKind(vm.h.Words[vm.Ref(symbol)+symbolKindField]) == symbolRegistered
}

func (vm *VM) isPrivate(key heap.Value) bool {
	return key.Tag() == heap.TagSymbol && symbolKind(vm.h.Words[key.Ref()+symbolKindField]) == symbolPrivate
}
