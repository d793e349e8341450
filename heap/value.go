package heap

import "math"

// A Value is a NaN-boxed JavaScript value, or one word of a cell. Its upper half
// is a Tag, unless it is a double: those are stored with an offset that puts them
// above every tag. An int32 has tag 0, so any word below 2^32 is safe to scan.
type Value uint64

// A Ref is the index of a cell in the arena.
type Ref uint32

// A Tag is the type of a Value that is not a double.
type Tag uint32

// The tags. Those from TagObject up refer to cells.
const (
	TagInt Tag = iota
	TagSpecial
	TagCursor // a position in an array that is being iterated
	_
	TagObject
	TagString
	TagSymbol
	TagBigInt
	TagCell // anything that a script never sees
)

// The values of TagSpecial. A script sees only the first four.
const (
	Undefined Value = Value(TagSpecial)<<32 + iota
	Null
	False
	True
	Hole // a missing element, or a variable that is not initialised
	Lazy // a property whose value is made when it is first read
	Done // an iterator that has finished, or a deleted entry
)

// DoubleOffset is added to a double's bits. Only a NaN with all its top bits set
// would wrap around, and arithmetic on canonical NaNs never makes one.
const DoubleOffset = 1 << 48

// NaN is the canonical not-a-number.
const NaN Value = 0x7FF8<<48 + DoubleOffset

// Int boxes an int32.
func Int(i int32) Value { return Value(uint32(i)) }

// Double boxes the result of arithmetic, even one that an int32 could hold.
func Double(f float64) Value { return Value(math.Float64bits(f) + DoubleOffset) }

// Number boxes any float64 in its preferred form.
func Number(f float64) Value {
	if f >= math.MinInt32 && f <= math.MaxInt32 {
		if i := int32(f); math.Float64bits(float64(i)) == math.Float64bits(f) {
			return Int(i)
		}
	} else if f != f {
		return NaN
	}
	return Double(f)
}

// Bool boxes a boolean.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// Box makes a reference to a cell.
func Box(tag Tag, r Ref) Value { return Value(tag)<<32 | Value(r) }

// Tag returns the value's tag, which for a double is none of the named ones.
func (v Value) Tag() Tag { return Tag(v >> 32) }

// IsInt reports whether v is an int32.
func (v Value) IsInt() bool { return v>>32 == 0 }

// IsDouble reports whether v is a number that is not in int32 form.
func (v Value) IsDouble() bool { return v >= DoubleOffset }

// IsNumber reports whether v is a number in either form.
func (v Value) IsNumber() bool { return v-1<<32 >= DoubleOffset-1<<32 }

// IsNullish reports whether v is null or undefined.
func (v Value) IsNullish() bool { return v|1 == Null }

// IsBool reports whether v is true or false.
func (v Value) IsBool() bool { return v|1 == True }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return Tag(v>>32) == TagObject }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return Tag(v>>32) == TagString }

// IsRef reports whether v refers to a cell.
func (v Value) IsRef() bool { return Tag(v>>32)-TagObject <= TagCell-TagObject }

// Int unboxes an int32.
func (v Value) Int() int32 { return int32(v) }

// Double unboxes a double.
func (v Value) Double() float64 { return math.Float64frombits(uint64(v) - DoubleOffset) }

// Float unboxes a number in either form.
func (v Value) Float() float64 {
	if v.IsInt() {
		return float64(int32(v))
	}
	return v.Double()
}

// Ref returns the cell that v refers to, or the first of a Pair.
func (v Value) Ref() Ref { return Ref(v) }

// Index is Ref for adding a constant to, which then costs no instruction of its own.
func (v Value) Index() uint { return uint(uint32(v)) }

// High returns the second of a Pair.
func (v Value) High() Ref { return Ref(v >> 32) }

// Pair packs two bare references, for the words where a cell's layout has them.
// Zero is no reference.
func Pair(low, high Ref) Value { return Value(low) | Value(high)<<32 }
