// Package plain holds the data that crosses between a sandbox and its host, and
// converts it to and from Go values under encoding/json's rules for structs.
//
// A [Value] is a tape: one string with each node in turn, a [Kind] and then its
// contents. A tape is immutable, refers to nothing else, and is about as long as the
// same data in JSON, so its length is what the limit on a copy measures.
package plain

import (
	"encoding/binary"
	"math"
	"math/big"
)

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 5000

// A Kind is the type of a node.
type Kind byte

// The kinds, and what follows each on the tape.
const (
	Undefined Kind = iota
	Null
	False
	True
	Int    // a varint that fits an int32
	Float  // eight bytes
	Date   // eight bytes: milliseconds since the epoch
	String // a length and WTF-8
	Bytes  // a length and the bytes
	BigInt // a length, a byte for the sign, and the magnitude
	JSON   // a length and JSON text, which whoever receives it parses
	Array  // a count and the elements
	Object // a count, and a key and a node for each property
	// Function is a varint: the id under which the sandbox keeps a script's function.
	// Only the arguments of a host function that takes callbacks have one.
	Function
)

var kindNames = [...]string{
	"undefined", "null", "a boolean", "a boolean", "a number", "a number", "a Date",
	"a string", "a Uint8Array", "a BigInt", "JSON text", "an array", "an object", "a function",
}

func (k Kind) String() string { return kindNames[k] }

// A Value is a copy of data, or the reason why there is none. The zero Value is undefined.
type Value struct {
	tape string
	err  error
	text string
	// checked is set once a schema has passed the data.
	checked *Spelling
}

// Refused returns a Value that stands for something that could not be copied.
func Refused(reason error) Value { return Value{err: reason} }

// Err returns why the Value holds no data, or nil if it does.
func (v Value) Err() error { return v.err }

// Tape returns the encoding, which is equal for equal data in equal order.
func (v Value) Tape() string { return v.tape }

// Size returns the length of the tape.
func (v Value) Size() int64 { return int64(len(v.tape)) }

// Kind returns the type of the outermost node.
func (v Value) Kind() Kind {
	r := v.Reader()
	return r.Peek()
}

// WithText attaches a description of the original.
func (v Value) WithText(text string) Value {
	v.text = text
	return v
}

// Text returns what WithText attached.
func (v Value) Text() string { return v.text }

// A Writer makes a tape. Its user checks Size against a limit as it goes.
type Writer struct{ tape []byte }

// Size returns the length of the tape so far.
func (w *Writer) Size() int64 { return int64(len(w.tape)) }

// Value returns what was written.
func (w *Writer) Value() Value { return Value{tape: string(w.tape)} }

// Kind starts a node. For a kind with no contents, that is all of it.
func (w *Writer) Kind(k Kind) { w.tape = append(w.tape, byte(k)) }

// Reuse lets the Writer make another tape, in the same memory if that is small.
func (w *Writer) Reuse() {
	const keptBytes = 4 << 10
	if w.tape = w.tape[:0]; cap(w.tape) > keptBytes {
		w.tape = nil
	}
}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) {
	if b {
		w.Kind(True)
	} else {
		w.Kind(False)
	}
}

// Number writes a number.
func (w *Writer) Number(f float64) {
	if f >= math.MinInt32 && f <= math.MaxInt32 && math.Float64bits(float64(int32(f))) == math.Float64bits(f) {
		w.tape = binary.AppendVarint(append(w.tape, byte(Int)), int64(f))
		return
	}
	w.Float(Float, f)
}

// Function writes a reference to a script's function.
func (w *Writer) Function(id int64) { w.tape = binary.AppendVarint(append(w.tape, byte(Function)), id) }

// Float writes a node of kind Float or Date.
func (w *Writer) Float(k Kind, f float64) {
	w.tape = binary.LittleEndian.AppendUint64(append(w.tape, byte(k)), math.Float64bits(f))
}

// Text writes a property's key, or the contents of a node that has a length.
func (w *Writer) Text(text string) {
	w.Length(len(text))
	w.tape = append(w.tape, text...)
}

// Length and Append are Text in pieces.
func (w *Writer) Length(n int) { w.tape = binary.AppendUvarint(w.tape, uint64(n)) }

// Append adds bytes that Length has announced.
func (w *Writer) Append(piece []byte) { w.tape = append(w.tape, piece...) }

// Blob writes a node of a kind that has a length.
func (w *Writer) Blob(k Kind, contents []byte) {
	w.Kind(k)
	w.Length(len(contents))
	w.Append(contents)
}

// BigInt writes a BigInt.
func (w *Writer) BigInt(n *big.Int) { w.Blob(BigInt, append([]byte{byte(n.Sign() + 1)}, n.Bytes()...)) }

// Open starts an array or an object, and returns the place of its count for Close.
func (w *Writer) Open(k Kind) int {
	w.tape = append(w.tape, byte(k), 0, 0, 0, 0)
	return len(w.tape) - countBytes
}

// Close ends an array or an object.
func (w *Writer) Close(place, count int) {
	binary.LittleEndian.PutUint32(w.tape[place:], uint32(count))
}

const countBytes = 4

// A Reader goes through a tape. After Next, the caller reads that kind's contents.
type Reader struct{ rest string }

// Reader returns a Reader at the start of the Value.
func (v Value) Reader() Reader {
	if v.tape == "" {
		return Reader{string(rune(Undefined))}
	}
	return Reader{v.tape}
}

func (r *Reader) take(n int) (taken string) {
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

// Peek returns the kind of the next node.
func (r *Reader) Peek() Kind { return Kind(r.rest[0]) }

// Next starts the next node.
func (r *Reader) Next() Kind { return Kind(r.take(1)[0]) }

func (r *Reader) head() []byte { return []byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]) }

// Int reads the contents of an Int.
func (r *Reader) Int() int32 { return int32(r.ID()) }

// ID reads the contents of a Function.
func (r *Reader) ID() int64 {
	n, size := binary.Varint(r.head())
	r.take(size)
	return n
}

// Float reads the contents of a Float or a Date.
func (r *Reader) Float() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(r.take(8))))
}

// Number reads the contents of an Int or a Float.
func (r *Reader) Number(k Kind) float64 {
	if k == Int {
		return float64(r.Int())
	}
	return r.Float()
}

// Text reads a key, or the contents of a node that has a length. They share the tape's memory.
func (r *Reader) Text() string {
	n, size := uint64(r.rest[0]), 1
	if n >= 0x80 {
		n, size = binary.Uvarint(r.head())
	}
	return r.take(size + int(n))[size:]
}

// BigInt reads the contents of a BigInt.
func (r *Reader) BigInt() *big.Int {
	contents := r.Text()
	n := new(big.Int).SetBytes([]byte(contents[1:]))
	if contents[0] == 0 {
		n.Neg(n)
	}
	return n
}

// Count reads how many elements or properties follow.
func (r *Reader) Count() int { return int(binary.LittleEndian.Uint32([]byte(r.take(countBytes)))) }

// Node reads all of the next node.
func (r *Reader) Node() Value {
	start := r.rest
	r.skip()
	return Value{tape: start[:len(start)-len(r.rest)]}
}

// skip passes over a node, and returns how many it holds, itself included.
func (r *Reader) skip() int64 {
	nodes := int64(1)
	switch k := r.Next(); k {
	case Int, Float, Date:
		r.Number(k)
	case Function:
		r.ID()
	case String, Bytes, BigInt, JSON:
		r.Text()
	case Array, Object:
		for range r.Count() {
			if k == Object {
				r.Text()
			}
			nodes += r.skip()
		}
	}
	return nodes
}

// Nodes returns how many nodes the Value has.
func (v Value) Nodes() int64 {
	r := v.Reader()
	return r.skip()
}
