package heap

// A Kind is a cell's layout. A header holds, from its low bits up: a 32-bit
// length, the kind, eight flags, and 16 bits that the kind defines.
type Kind uint8

// The kinds of cell.
const (
	// KindVector has length Values. Cell 0 is an empty vector.
	KindVector Kind = iota
	// KindObject has its shape in place of a length, and its size and class in
	// the top bits. Word 1 is the Pair of its overflow slots and its elements;
	// Values follow.
	KindObject
	// KindBytes has length bytes.
	KindBytes
	// KindString has length code units from word 2 on. In all three kinds of
	// string, word 1 pairs a hash with the interned copy, if either is known.
	KindString
	// KindSlice is a string whose words 2 and 3 are a KindString and an offset.
	KindSlice
	// KindRope is a string whose words 2 and 3 are its two halves.
	KindRope
	// KindCode has length words. Word 1 pairs the numbers of instructions and of
	// constants, which follow. The rest is cache entries of two words: a Pair of
	// weak references, cleared when either dies, and a word of plain data.
	KindCode
	// KindWeakCell is a vector whose first Value is weak: it becomes the Hole.
	KindWeakCell
	// KindWeakTable is a vector of keys and values in turn. A key holds its value
	// alive; when the key dies it becomes Done. A key has a word after its header.
	KindWeakTable
	// KindExternal is a vector whose first Value is the index of a Go value.
	KindExternal
)

// Header flags. Those of objects, from FlagUser up, are the interpreter's.
const (
	flagAwaited Value = 1 << (40 + iota) // a weak table waits for this key to be marked
	FlagWide                             // a string of 16-bit units
	FlagAtom                             // an interned string
	FlagUser
)

// Where a cell's contents start.
const (
	ObjectFields = 2
	StringData   = 2
	CodeStart    = 2
	// RopeWords is the size of a rope and of a slice, so that one can become the other.
	RopeWords = 4
)

// Header makes the header of any cell but an object.
func Header(kind Kind, length uint32) Value { return Value(length) | Value(kind)<<32 }

// ObjectHeader makes an object's header, less its shape.
func ObjectHeader(class, words uint8) Value {
	return Value(KindObject)<<32 | Value(words)<<48 | Value(class)<<56
}

// Kind returns a header's kind.
func (v Value) Kind() Kind { return Kind(v >> 32) }

// Len returns a header's length.
func (v Value) Len() uint32 { return uint32(v) }

// Class returns an object header's class.
func (v Value) Class() uint8 { return uint8(v >> 56) }

// ObjectWords returns an object header's size.
func (v Value) ObjectWords() Ref { return Ref(uint8(v >> 48)) }

// StringWords returns the size of a KindString.
func StringWords(length uint32, wide bool) Ref {
	if wide {
		return StringData + Ref(length+3)/4
	}
	return StringData + Ref(length+7)/8
}

// cellWords returns the size of the cell with this header.
func cellWords(header Value) Ref {
	switch header.Kind() {
	case KindObject:
		return header.ObjectWords()
	case KindBytes:
		return 1 + Ref((uint64(header.Len())+7)/8)
	case KindString:
		return StringWords(header.Len(), header&FlagWide != 0)
	case KindSlice, KindRope:
		return RopeWords
	}
	return 1 + Ref(header.Len())
}

// Store writes a word that may be a reference into a cell that may be older than what it
// refers to. Filling in a new cell and moving words inside one need not come here, and runs
// of words go through Fill and the interpreter's Copy. Those three are where a write
// barrier would go. Store must stay small enough for the dispatch loop to inline.
func Store(word *Value, v Value) { *word = v }

// Vector returns the Values of a vector. The slice dies at the next allocation.
func (h *Heap) Vector(r Ref) []Value {
	end := uint(r) + 1 + uint(h.Words[r].Len())
	return h.Words[uint(r)+1 : end : end]
}

// codeParts returns the constants and the caches of a KindCode.
func codeParts(words []Value, r Ref) (constants, caches []Value) {
	start := r + CodeStart + words[r+1].Ref()
	end := start + words[r+1].High()
	return words[start:end], words[end : r+1+Ref(words[r].Len())]
}

// DropFirst shortens a vector from the front in constant time, and returns where
// it now starts. The caller must hold the only reference to it.
func (h *Heap) DropFirst(r Ref) Ref {
	if r < h.imageEnd {
		values := h.Vector(r)
		values[copy(values, values[1:])] = Hole
		return r
	}
	h.Words[r+1] = h.Words[r] - 1
	return r + 1
}

// Shrink cuts a vector, a KindBytes or a KindString to a smaller length. Cells of
// the image keep their size.
func (h *Heap) Shrink(r Ref, length uint32) {
	if r >= h.imageEnd {
		h.Words[r] = h.Words[r]>>32<<32 | Value(length)
	}
}
