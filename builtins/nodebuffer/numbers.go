package nodebuffer

import (
	"math/bits"
	"strconv"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// The sixty methods that read and write numbers are two builtins, with a layout in their slots.
var (
	readNumber  = family.Declare(interp.Builtin{Name: "read", Fn: method(read), Alloc: interp.AllocConstant, Takes: []interp.Types{tNumber, tNumber}})
	writeNumber = family.Declare(interp.Builtin{
		Name: "write", Length: 1, Fn: method(store), Alloc: interp.AllocNone, Takes: []interp.Types{tNumber | interp.TBigInt, tNumber, tNumber},
	})
)

// A layout is how a number lies in bytes.
type layout struct {
	// kind is Int32 or Uint32 for a plain integer of any size.
	kind      interp.ElementKind
	size      int // zero if an argument gives it
	bigEndian bool
}

func installNumbers(in *interp.Installer) {
	add := func(name string, kind interp.ElementKind, size int) {
		for _, order := range [...]string{"LE", "BE"} {
			slots := []interp.Value{interp.Int(int(kind)), interp.Int(size), interp.Bool(order == "BE")}
			if size == 1 {
				order = ""
			}
			addVariant(in, readNumber, "read"+name+order, slots...)
			if addVariant(in, writeNumber, "write"+name+order, slots...); size == 1 {
				return
			}
		}
	}
	for _, name := range [...]string{"Int", "UInt", "Uint"} {
		kind, big := interp.Uint32, interp.BigUint64
		if name == "Int" {
			kind, big = interp.Int32, interp.BigInt64
		}
		add(name, kind, 0)
		for size := 1; size <= 4; size *= 2 {
			add(name+strconv.Itoa(8*size), kind, size)
		}
		add("Big"+name+"64", big, 8)
	}
	add("Float", interp.Float32, 4)
	add("Double", interp.Float64, 8)
}

// locate reads the offset, and after it the size if that is needed, and returns the raw bytes there.
func locate(vm *interp.VM, c interp.Call, this interp.Value, argument int) (l layout, data []byte, err error) {
	l = layout{interp.ElementKind(c.Slot(0).Int()), c.Slot(1).Int(), c.Slot(2).IsTrue()}
	if l.size == 0 {
		const widest = 6
		size := c.Arg(argument + 1)
		if !size.IsNumber() || size.Float() < 1 || size.Float() > widest || size.Float() != float64(size.Int64()) {
			return l, nil, outOfRange(vm, "byteLength", 1, widest, size)
		}
		l.size = int(size.Int64())
	}
	if data = buffer.Contents(vm, this); len(data) < l.size {
		return l, nil, outOfBounds(vm)
	}
	at, err := integer(vm, "offset", c.Arg(argument), 0, int64(len(data)-l.size))
	vm.Accrue(4)
	return l, data[at:][:l.size], err
}

// spare is how many bits of a word the number does not use.
func (l layout) spare() int { return 64 - 8*l.size }

// reorder turns the number's bits into a word whose low byte comes first, or back.
func (l layout) reorder(word uint64) uint64 {
	if l.bigEndian {
		return bits.ReverseBytes64(word) >> l.spare()
	}
	return word
}

func read(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	l, data, err := locate(vm, c, this, 0)
	if err != nil {
		return interp.Value{}, err
	}
	var word uint64
	for i, b := range data {
		word |= uint64(b) << (8 * i)
	}
	switch word = l.reorder(word); l.kind {
	case interp.Uint32:
		return interp.Int(int64(word)), nil
	case interp.Int32:
		return interp.Int(int64(word) << l.spare() >> l.spare()), nil
	}
	return buffer.FromBits(vm, l.kind, word)
}

func store(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	v := c.Arg(0)
	if !interp.ElementKind(c.Slot(0).Int()).IsBigInt() {
		f, err := vm.ToNumber(v)
		if err != nil {
			return interp.Value{}, err
		}
		v = interp.Number(f)
	} else if !v.IsBigInt() {
		return interp.Value{}, wrongType(vm, "value", "a BigInt", v)
	}
	l, data, err := locate(vm, c, this, 1)
	if err != nil {
		return interp.Value{}, err
	}
	word, err := l.bits(vm, v)
	if err != nil {
		return interp.Value{}, err
	}
	word = l.reorder(word)
	for i := range data {
		data[i] = byte(word >> (8 * i))
	}
	end, err := integer(vm, "offset", c.Arg(1), 0, buffer.MaxBytes)
	return interp.Int(end + int64(l.size)), err
}

// bits encodes a number or a BigInt. It allocates only to throw.
func (l layout) bits(vm *interp.VM, v interp.Value) (uint64, error) {
	switch {
	case l.kind.IsFloat():
		return l.kind.Encode(vm.Raw(v)), nil
	case l.kind.IsBigInt():
		if n := vm.BigInt(v); l.kind == interp.BigInt64 && n.IsInt64() || l.kind == interp.BigUint64 && n.IsUint64() {
			return vm.BigIntBits(v), nil
		}
		return 0, webidl.Throw(vm, interp.RangeErrorPrototype, "ERR_OUT_OF_RANGE", "the value does not fit a "+buffer.Types[l.kind].Name)
	}
	low, high := int64(0), int64(1)<<(8*l.size)-1
	if l.kind == interp.Int32 {
		low, high = -(high+1)/2, high/2
	}
	switch f := v.Float(); {
	case f < float64(low) || f > float64(high):
		return 0, outOfRange(vm, "value", low, high, v)
	case f != f:
		return 0, nil
	default:
		return uint64(int64(f)), nil
	}
}
