package interp

import (
	"math"

	"github.com/djs-go/djs/heap"
)

// A Value is a handle to a JavaScript value. It cannot be compared with ==: two
// handles may stand for one object.
type Value struct {
	_    [0]func()
	bits heap.Value
}

// A handle to a stack slot keeps its value's tag, so that asking for its type needs
// no VM. The bits between the tag and indirect hold the slot's generation.
const (
	indirect        = 1 << 47
	generationShift = 36
	generationMask  = 1<<11 - 1
	handleTagMask   = ^heap.Tag(0xFFF0)
)

// The values that are not numbers or cells.
var (
	Undefined = Value{bits: heap.Undefined}
	Null      = Value{bits: heap.Null}
	False     = Value{bits: heap.False}
	True      = Value{bits: heap.True}
	// Empty stands for no value. It must never reach a script.
	Empty = Value{bits: heap.Hole}
)

// Bool returns a boolean.
func Bool(b bool) Value { return Value{bits: heap.Bool(b)} }

// Number returns a number.
func Number(f float64) Value { return Value{bits: heap.Number(f)} }

// Int returns the number nearest to an integer.
func Int[I int | int32 | uint32 | int64](i I) Value {
	if n := int64(i); n < math.MinInt32 || n > math.MaxInt32 {
		return Value{bits: heap.Double(float64(n))}
	}
	return Value{bits: heap.Int(int32(i))}
}

func (v Value) tag() heap.Tag { return v.bits.Tag() & handleTagMask }

// IsUndefined reports whether v is undefined.
func (v Value) IsUndefined() bool { return v.bits == heap.Undefined }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.bits == heap.Null }

// IsNullish reports whether v is null or undefined.
func (v Value) IsNullish() bool { return v.bits.IsNullish() }

// IsEmpty reports whether v is Empty.
func (v Value) IsEmpty() bool { return v.bits == heap.Hole }

// IsBool reports whether v is a boolean.
func (v Value) IsBool() bool { return v.bits.IsBool() }

// IsTrue reports whether v is the boolean true.
func (v Value) IsTrue() bool { return v.bits == heap.True }

// IsInt reports whether v is a number in int32 form. An integer need not be.
func (v Value) IsInt() bool { return v.bits.IsInt() }

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return v.bits.IsNumber() }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.tag() == heap.TagString }

// IsSymbol reports whether v is a symbol.
func (v Value) IsSymbol() bool { return v.tag() == heap.TagSymbol }

// IsBigInt reports whether v is a BigInt.
func (v Value) IsBigInt() bool { return v.tag() == heap.TagBigInt }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v.tag() == heap.TagObject }

// IsCell reports whether v is one of the engine's own cells.
func (v Value) IsCell() bool { return v.tag() == heap.TagCell }

// Int returns the value of a number in int32 form.
func (v Value) Int() int { return int(v.bits.Int()) }

// Int64 returns the value of a number that Int made.
func (v Value) Int64() int64 { return int64(v.bits.Float()) }

// Float returns the value of a number.
func (v Value) Float() float64 { return v.bits.Float() }
