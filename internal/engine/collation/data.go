package collation

import (
	"bytes"
	"compress/flate"
	_ "embed"
	"encoding/binary"
	"io"
	"sync"
)

var (
	//go:embed root.bin
	packedRoot []byte
	//go:embed han.bin
	packedHan []byte
)

var rootTable = sync.OnceValue(func() *table {
	in := inflate(packedRoot)
	root := in.table()
	return &root
})

// hanWeights orders the unified ideographs by radical, and then by strokes. That order falls
// into groups of ascending code points, so the data gives each ideograph only its group.
var hanWeights = sync.OnceValue(func() (weights sparse[uint32]) {
	in := inflate(packedHan)
	nextWeight, weight := make([]uint32, in.number()), uint32(firstHan)
	for group := range nextWeight {
		nextWeight[group] = weight
		weight += uint32(in.number()) << implicitShift
	}
	var r rune
	var group int64
	for len(in) > 0 {
		r += rune(in.number())
		for range in.number() {
			group += in.signed()
			weights.set(r, nextWeight[group])
			nextWeight[group] += 1 << implicitShift
			r++
		}
	}
	return weights
})

// implicitElement is the element of a character that the root does not list.
func implicitElement(r rune) element {
	if weight := hanWeights().at(r); weight != 0 {
		return letterElement(weight) | plain
	}
	return letterElement(firstUnassigned+uint32(r)<<implicitShift) | plain
}

// A stream is the unread part of a list of varints.
type stream []byte

func inflate(packed []byte) stream {
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if err != nil {
		panic("collation: the embedded tables are damaged: " + err.Error())
	}
	return data
}

func (s *stream) number() uint64 {
	n, size := binary.Uvarint(*s)
	*s = (*s)[size:]
	return n
}

func (s *stream) signed() int64 {
	n, size := binary.Varint(*s)
	*s = (*s)[size:]
	return n
}

func (s *stream) appendRunes(runes []rune, count uint64) []rune {
	for range count {
		runes = append(runes, rune(s.number()))
	}
	return runes
}

// table reads mappings to the end. First characters and letter weights are differences from
// the one before.
func (s *stream) table() table {
	t := table{nodes: make([]node, noNode+1), edges: map[edge]nodeID{}}
	var m mapping
	var letter int64
	for len(*s) > 0 {
		m.first += rune(s.signed())
		lengths := s.number()
		m.prefix = s.appendRunes(m.prefix[:0], lengths>>10)
		m.suffix = s.appendRunes(m.suffix[:0], lengths>>5&31)
		m.elements = m.elements[:0]
		for range lengths & 31 {
			lower := s.number()
			e := element(lower >> 1)
			if lower&1 != 0 {
				letter += s.signed()
				e |= letterElement(uint32(letter))
			}
			m.elements = append(m.elements, e)
		}
		t.add(&m)
	}
	return t
}
