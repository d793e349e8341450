package heap

import "unsafe"

// This file has the engine's only use of unsafe: typed views of words that have
// already passed a bounds check. A view dies at the next allocation. The engine
// relies on them being little-endian.

func view[T byte | uint16 | uint32](words []Value) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*int(8/unsafe.Sizeof(T(0))))
}

// Bytes returns the contents of a KindBytes.
func (h *Heap) Bytes(r Ref) []byte {
	n := h.Words[r].Len()
	return view[byte](h.Words[r+1:][:(uint64(n)+7)/8])[:n:n]
}

// Uint32s returns the contents of a KindBytes as 32-bit numbers.
func (h *Heap) Uint32s(r Ref) []uint32 {
	n := h.Words[r].Len() / 4
	return view[uint32](h.Words[r+1:][:(n+1)/2])[:n:n]
}

// Latin1 returns the units of a narrow KindString or KindSlice.
func (h *Heap) Latin1(r Ref) []byte {
	words, from, to := h.units(r)
	return view[byte](words[:(to+7)/8])[from:to:to]
}

// UTF16 returns the units of a wide KindString or KindSlice.
func (h *Heap) UTF16(r Ref) []uint16 {
	words, from, to := h.units(r)
	return view[uint16](words[:(to+3)/4])[from:to:to]
}

func (h *Heap) units(r Ref) (words []Value, from, to uint32) {
	header := h.Words[r]
	if header.Kind() == KindSlice {
		from = uint32(h.Words[r+3])
		r = h.Words[r+2].Ref()
	}
	return h.Words[r+StringData:], from, from + header.Len()
}

// LowByte loads the low byte of a word. The compiler cannot tell it from another
// use of that byte, so it does not keep it in a register.
func LowByte(word *Value) uint8 { return *(*uint8)(unsafe.Pointer(word)) }
