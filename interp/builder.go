package interp

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/wtf8"
)

// A Builder makes a string in the arena, and pays for what is written. It takes a
// handle, so make it before the Loop that writes to it. Any write may allocate.
type Builder struct {
	vm       *VM
	slot     uint32
	length   int
	capacity int
	wide     bool
}

// NewBuilder returns an empty Builder.
func (vm *VM) NewBuilder() Builder {
	vm.push(EmptyString.bits)
	return Builder{vm: vm, slot: vm.sp - 1}
}

// Len returns how many units have been written.
func (b *Builder) Len() int { return b.length }

// Truncate forgets all but the first n units.
func (b *Builder) Truncate(n int) { b.length = n }

func (b *Builder) cell() heap.Ref { return b.vm.stack[b.slot].Ref() }

// Grow makes room for n more units, so that a result whose size is known is
// refused before any of it is written.
func (b *Builder) Grow(n int64, wide bool) error {
	if int64(b.length)+n <= int64(b.capacity) && (b.wide || !wide) {
		return nil
	}
	return b.grow(n, wide)
}

func (b *Builder) grow(n int64, wide bool) error {
	const least = 48
	vm := b.vm
	need := int64(b.length) + n
	capacity := max(need, int64(b.capacity))
	if need > int64(b.capacity) {
		capacity = max(need, least, min(2*int64(b.capacity), MaxStringLength))
	}
	r, err := vm.allocString(capacity, b.wide || wide)
	if err != nil {
		return err
	}
	if capacity > smallCell*wordBytes {
		// The room is paid for now, since an exception may leave it unwritten.
		if err := vm.Bulk(int(capacity)-b.length, 1, func(int, int) {}); err != nil {
			return err
		}
	}
	old := b.cell()
	vm.stack[b.slot] = heap.Box(heap.TagString, r)
	b.capacity, b.wide = int(capacity), b.wide || wide
	if b.length == 0 {
		return nil
	}
	return vm.CopyText(vm.view(r), vm.view(old).Slice(0, b.length))
}

// fits reports whether writeShort can take so many characters.
func (b *Builder) fits(n int) bool { return !b.wide && n < smallCell && b.length+n <= b.capacity }

// writeShort is the common case of a write, which needs no Text.
func (b *Builder) writeShort(chars []byte) error {
	at := (uint(b.cell())+heap.StringData)*wordBytes + uint(b.length)
	b.length += len(chars)
	if memory := b.vm.h.Memory(); len(chars) == 1 {
		memory[at] = chars[0]
	} else {
		copy(memory[at:at+uint(len(chars))], chars)
	}
	return b.vm.Charge(2 + int64(uint(len(chars))/BytesPerFuel))
}

// extend returns the next n units, for which there is room.
func (b *Builder) extend(n int) Text {
	b.length += n
	return b.vm.view(b.cell()).Slice(b.length-n, b.length)
}

// WriteUnit adds a code unit.
func (b *Builder) WriteUnit(unit uint16) error {
	if err := b.Grow(1, unit > 0xFF); err != nil {
		return err
	}
	if b.wide {
		b.vm.h.UTF16(b.cell())[b.length] = unit
	} else {
		b.vm.h.Latin1(b.cell())[b.length] = byte(unit)
	}
	b.length++
	return b.vm.Charge(1)
}

// WriteByte adds a Latin-1 character.
func (b *Builder) WriteByte(c byte) error { return b.WriteUnit(uint16(c)) }

// WriteCodePoint adds a code point, which may be a lone surrogate.
func (b *Builder) WriteCodePoint(r rune) error {
	if r <= 0xFFFF {
		return b.WriteUnit(uint16(r))
	}
	if err := b.Grow(2, true); err != nil {
		return err
	}
	high, low := utf16.EncodeRune(r)
	units := b.vm.h.UTF16(b.cell())[b.length:]
	units[0], units[1] = uint16(high), uint16(low)
	b.length += 2
	return b.vm.Charge(2)
}

// writeText adds units that are not in the arena.
func (b *Builder) writeText(t Text) error {
	if err := b.Grow(int64(t.Len()), t.Wide()); err != nil {
		return err
	}
	if err := b.vm.Charge(2); err != nil {
		return err
	}
	return b.vm.CopyText(b.extend(t.Len()), t)
}

// WriteLatin1 adds characters that are not in the arena.
func (b *Builder) WriteLatin1(chars []byte) error {
	if b.fits(len(chars)) {
		return b.writeShort(chars)
	}
	return b.writeText(Latin1Text(chars))
}

// WriteString adds UTF-8 or WTF-8.
func (b *Builder) WriteString(text string) error {
	// The count of units is at least a third of the bytes, and usually all of them.
	if err := b.Grow(int64(len(text)), false); err != nil {
		return err
	}
	for len(text) > 0 {
		n := LeadingASCII(text[:min(len(text), chunkFuel)])
		if n < min(len(text), wordBytes) {
			var err error
			if text, err = b.writeMixed(text); err != nil {
				return err
			}
			continue
		}
		if err := b.vm.Charge(2 + int64(n*unitCost(Text{wide: b.wide}, Text{}))/16); err != nil {
			return err
		}
		if to := b.extend(n); to.Wide() {
			units := to.UTF16()
			for i := range units {
				units[i] = uint16(text[i])
			}
		} else {
			copy(to.Latin1(), text)
		}
		text = text[n:]
	}
	return nil
}

// writeMixed writes the first characters of a text that is not all ASCII, and returns the rest.
func (b *Builder) writeMixed(text string) (string, error) {
	var room [64]uint16
	units := room[:0]
	for len(text) > 0 && len(units) < len(room)-1 {
		r, size := rune(text[0]), 1
		if r >= utf8.RuneSelf {
			r, size = wtf8.DecodeRune(text)
		}
		if text = text[size:]; r <= 0xFFFF {
			units = append(units, uint16(r))
		} else {
			units = utf16.AppendRune(units, r)
		}
	}
	return text, b.WriteUnits(units)
}

// WriteUnits adds a few units that are not in the arena, and pays for having made them. The
// string stays narrow if it can.
func (b *Builder) WriteUnits(units []uint16) error {
	var all uint16
	for _, unit := range units {
		all |= unit
	}
	if err := b.Grow(int64(len(units)), all > 0xFF); err != nil {
		return err
	}
	b.extend(len(units)).copyFrom(UTF16Text(units))
	return b.vm.Charge(2 + 2*int64(len(units)))
}

// LeadingASCII returns how many bytes at the start of a text are ASCII.
func LeadingASCII[T string | []byte](text T) (n int) {
	for n+wordBytes <= len(text) && wordAt([]byte(text[n:n+wordBytes]))&0x8080808080808080 == 0 {
		n += wordBytes
	}
	for n < len(text) && text[n] < utf8.RuneSelf {
		n++
	}
	return n
}

// Write adds a string, without flattening it.
func (b *Builder) Write(s Value) error {
	vm := b.vm
	if chars, ok := vm.RawNarrow(vm.Raw(s)); ok && b.fits(len(chars)) {
		return b.writeShort(chars)
	}
	header := vm.h.Words[vm.Ref(s)]
	if err := b.Grow(int64(header.Len()), header&heap.FlagWide != 0); err != nil {
		return err
	}
	if err := vm.Charge(2); err != nil {
		return err
	}
	return vm.writeRope(b.extend(int(header.Len())), vm.Ref(s))
}

// WriteRange adds the units of a flat string from one index up to another.
func (b *Builder) WriteRange(s Value, from, to int) error {
	vm := b.vm
	if chars, ok := vm.RawNarrow(vm.Raw(s)); ok && b.fits(to-from) {
		return b.writeShort(chars[from:to])
	} else if n := to - from; b.wide && n < smallCell && b.length+n <= b.capacity {
		b.extend(n).copyFrom(vm.View(s).Slice(from, to))
		return vm.Charge(2 + int64(n*wideUnitCost/BytesPerFuel))
	}
	if err := b.Grow(int64(to-from), vm.h.Words[vm.Ref(s)]&heap.FlagWide != 0); err != nil {
		return err
	}
	if err := vm.Charge(2); err != nil {
		return err
	}
	return vm.CopyText(b.extend(to-from), vm.View(s).Slice(from, to))
}

// WriteJoined adds the leading elements that JoinSimple takes and that there is room for,
// and returns how many. Each comes after the separator.
func (b *Builder) WriteJoined(elements []heap.Value, separator []byte) int {
	if b.wide || b.capacity == 0 {
		return 0
	}
	room := b.vm.h.Latin1(b.cell())[b.length:]
	chars, n := b.vm.JoinSimple(room[:0:min(len(room), chunkFuel*BytesPerFuel/4)], elements, separator)
	b.length += len(chars)
	return n
}

// JoinSimple appends the leading elements that are narrow strings or int32s, each after the
// separator, as far as the room goes. It returns how many it took, and moves nothing.
func (vm *VM) JoinSimple(room []byte, elements []heap.Value, separator []byte) ([]byte, int) {
	const maxDigits = len("-2147483648")
	n := 0
	for ; n < len(elements); n++ {
		element, size := elements[n], maxDigits
		chars, ok := vm.RawNarrow(element)
		if ok {
			size = len(chars)
		}
		if !ok && !element.IsInt() || len(room)+len(separator)+size > cap(room) {
			break
		}
		if len(separator) == 1 {
			room = append(room, separator[0])
		} else if len(separator) > 1 {
			room = append(room, separator...)
		}
		if !ok {
			vm.fuel -= fuelPerIteration
			room = strconv.AppendInt(room, int64(element.Int()), 10)
		} else if len(chars) == 1 {
			room = append(room, chars[0])
		} else {
			room = append(room, chars...)
		}
	}
	vm.fuel -= int64(3*n + len(room)/BytesPerFuel)
	return room, n
}

// String returns what was written, and empties the Builder.
func (b *Builder) String() Value {
	vm, r, length, wide := b.vm, b.cell(), b.length, b.wide
	vm.stack[b.slot] = EmptyString.bits
	*b = Builder{vm: vm, slot: b.slot}
	switch {
	case length == 0:
		return EmptyString
	case length == 1 && vm.view(r).At(0) <= 0xFF:
		return Char(byte(vm.view(r).At(0)))
	case !wide && length%wordBytes != 0:
		vm.h.Words[r+heap.StringData+heap.Ref(length/wordBytes)] &= 1<<(length%wordBytes*8) - 1
	}
	vm.h.Shrink(r, uint32(length))
	return vm.handle(heap.TagString, r)
}
