package plain

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/djs-go/djs/internal/engine/wasmstack"
)

// eachNode visits the nodes, outermost first, each with its key if it has one.
func (v Value) eachNode(visit func(k Kind, key string) error) error {
	r := v.Reader()
	return r.eachNode("", visit)
}

func (r *Reader) eachNode(key string, visit func(Kind, string) error) error {
	k := r.Peek()
	if err := visit(k, key); err != nil {
		return err
	}
	if k != Array && k != Object {
		r.skip()
		return nil
	}
	wasmstack.Empty()
	r.Next()
	for i := range r.Count() {
		if key = ""; k == Object {
			key = r.Text()
		}
		if err := r.eachNode(key, visit); err != nil && k == Object {
			return AtKey(err, key)
		} else if err != nil {
			return AtIndex(err, i)
		}
	}
	return nil
}

// FromTape returns the Value of a tape that comes from outside, if it is well formed.
func FromTape(tape string) (Value, bool) {
	r := Reader{tape}
	if tape != "" && (!r.wellFormed(0) || r.rest != "") {
		return Value{}, false
	}
	return Value{tape: tape}, true
}

// Clone returns a Value that keeps no longer tape alive.
func (v Value) Clone() Value {
	v.tape = strings.Clone(v.tape)
	return v
}

func (r *Reader) wellFormed(depth int) bool {
	// A Value may be part of what is passed, so two copies can nest.
	if r.rest == "" || depth > 2*MaxDepth {
		return false
	}
	switch k := r.Next(); k {
	case Undefined, Null, False, True:
		return true
	case Int, Function:
		n, size := binary.Varint(r.head())
		return size > 0 && r.skipBytes(uint64(size)) && (k == Function || n >= math.MinInt32 && n <= math.MaxInt32)
	case Float, Date:
		return r.skipBytes(8)
	case String, Bytes, JSON:
		return r.skipText(0)
	case BigInt:
		return r.skipText(1)
	case Array, Object:
		if len(r.rest) < countBytes {
			return false
		}
		wasmstack.Empty()
		for count := uint32(r.Count()); count > 0; count-- {
			if k == Object && !r.skipText(0) || !r.wellFormed(depth+1) {
				return false
			}
		}
		return true
	}
	return false
}

func (r *Reader) skipBytes(n uint64) bool {
	if n > uint64(len(r.rest)) {
		return false
	}
	r.rest = r.rest[n:]
	return true
}

func (r *Reader) skipText(least uint64) bool {
	n, size := binary.Uvarint(r.head())
	return size > 0 && n >= least && r.skipBytes(uint64(size)) && r.skipBytes(n)
}
