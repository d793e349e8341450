package heap

import "unsafe"

// This file has the engine's only use of unsafe: typed views of memory that has
// already passed a bounds check. A view dies at the next allocation. The engine
// relies on them being little-endian.

func view[T byte | uint16 | uint32 | uint64](words []Value) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*int(8/unsafe.Sizeof(T(0))))
}

// setWords replaces the arena, and with it the views of all of it.
func (h *Heap) setWords(words []Value) {
	h.Words, h.bytes, h.units, h.limbs = words, view[byte](words), view[uint16](words), view[uint64](words)
	if h.Guarded = nil; h.mapping != nil && h.mapping.isGuarded() {
		h.Guarded = (*Guarded)(wordsOf(h.mapping.bytes))
	}
}

// Memory returns the whole arena as bytes.
func (h *Heap) Memory() []byte { return h.bytes }

// Bytes returns the contents of a KindBytes.
func (h *Heap) Bytes(r Ref) []byte {
	from := (uint(r) + 1) * wordBytes
	to := from + uint(h.Words[r].Len())
	return h.bytes[from:to:to]
}

// Uint32s returns the contents of a KindBytes as 32-bit numbers.
func (h *Heap) Uint32s(r Ref) []uint32 {
	n := h.Words[r].Len() / 4
	return view[uint32](h.Words[r+1:][:(n+1)/2])[:n:n]
}

// Uint64s returns the contents of a KindBytes as 64-bit numbers.
func (h *Heap) Uint64s(r Ref) []uint64 {
	end := uint(r) + 1 + uint(h.Words[r].Len())/wordBytes
	return h.limbs[uint(r)+1 : end : end]
}

// Uint64sBetween returns words of a cell that has no header yet.
func (h *Heap) Uint64sBetween(from, to Ref) []uint64 { return h.limbs[from:to:to] }

// Latin1 returns the units of a narrow KindString or KindSlice.
func (h *Heap) Latin1(r Ref) []byte {
	from, to := h.extent(r, wordBytes)
	return h.bytes[from:to:to]
}

// UTF16 returns the units of a wide KindString or KindSlice.
func (h *Heap) UTF16(r Ref) []uint16 {
	from, to := h.extent(r, wordBytes/2)
	return h.units[from:to:to]
}

// extent returns where a string's units are in the arena, counted in units.
func (h *Heap) extent(r Ref, unitsPerWord uint) (from, to uint) {
	header := h.Words[r]
	if header.Kind() == KindSlice {
		from, r = uint(h.Words[r+3]), Ref(h.Words[r+2])
	}
	from += uint(r+StringData) * unitsPerWord
	return from, from + uint(header.Len())
}

// BytesOf returns the memory of some code units.
func BytesOf(units []uint16) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), 2*len(units))
}

// UnitsOf undoes BytesOf.
func UnitsOf(bytes []byte) []uint16 {
	return unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(bytes))), uint(len(bytes))/2)
}

// An Instr is a word of code, field by field. Loading a field takes the processor one
// instruction, where shifting it out of the word takes three.
type Instr struct {
	Op, A, B, C uint8
	D           int32
}

// InstrAt views a word as an instruction.
func InstrAt(word *Value) *Instr { return (*Instr)(unsafe.Pointer(word)) }

// Word undoes InstrAt.
func (i *Instr) Word() Value { return *(*Value)(unsafe.Pointer(i)) }

// BC returns B and C as one signed operand.
func (i *Instr) BC() int32 { return int32(*(*int16)(unsafe.Pointer(&i.B))) }

// TagAt is word.Tag. Loading half of a word takes fewer instructions than shifting it out.
func TagAt(word *Value) Tag { return (*[2]Tag)(unsafe.Pointer(word))[1] }

// HighAt is word.High, in the same way.
func HighAt(word *Value) Ref { return (*[2]Ref)(unsafe.Pointer(word))[1] }

// IsObjectAt is word.IsObject. At 32 bits, Go would spend two instructions on the address.
func IsObjectAt(word *Value) bool { return uint((*[2]Tag)(unsafe.Pointer(word))[1]) == uint(TagObject) }

// IsStringAt is word.IsString, in the same way.
func IsStringAt(word *Value) bool { return uint((*[2]Tag)(unsafe.Pointer(word))[1]) == uint(TagString) }

// BytesAt views a word as its bytes.
func BytesAt(word *Value) *[8]uint8 { return (*[8]uint8)(unsafe.Pointer(word)) }

// Uint16sAt views a word as 16-bit numbers.
func Uint16sAt(word *Value) *[4]uint16 { return (*[4]uint16)(unsafe.Pointer(word)) }

// Uint32sAt views a word as 32-bit numbers.
func Uint32sAt(word *Value) *[2]uint32 { return (*[2]uint32)(unsafe.Pointer(word)) }

// wordsOf views memory that starts at a page.
func wordsOf(pages []byte) []Value {
	return unsafe.Slice((*Value)(unsafe.Pointer(unsafe.SliceData(pages))), len(pages)/wordBytes)
}
