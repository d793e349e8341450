package bytecode

import (
	"math"
	"sort"
)

// A Position places the instructions from PC on in the source.
type Position struct {
	PC     int32
	Offset int32
	// SubjectStart and SubjectEnd are the text that an error here names: the
	// object of a property access, a callee, an iterable, a variable that is not
	// initialised. They are equal if there is none.
	SubjectStart, SubjectEnd int32
}

const positionFields = 4

// fieldsOf returns small numbers for all but the positions of a very long function.
func (f *Function) fieldsOf(p Position) (pc, offset, subjectStart, subjectSize uint32) {
	if p.SubjectStart != p.SubjectEnd {
		subjectStart, subjectSize = uint32(p.SubjectStart-f.Start), uint32(p.SubjectEnd-p.SubjectStart)
	}
	return uint32(p.PC), uint32(p.Offset - f.Start), subjectStart, subjectSize
}

// SetPositions packs positions, which are in order of PC, into memory that it asks for
// once. Start must have been set.
func (f *Function) SetPositions(positions []Position, allocate func(words int) []uint16) {
	var all uint32
	for _, p := range positions {
		pc, offset, start, size := f.fieldsOf(p)
		all |= pc | offset | start | size
	}
	words := len(positions) * positionFields
	if f.widePositions = all > math.MaxUint16; f.widePositions {
		f.positions = allocate(2 * words)
	} else {
		f.positions = allocate(words)
	}
	for i, p := range positions {
		pc, offset, start, size := f.fieldsOf(p)
		low := f.positions[i*positionFields:][:positionFields]
		low[0], low[1], low[2], low[3] = uint16(pc), uint16(offset), uint16(start), uint16(size)
		if f.widePositions {
			high := f.positions[words+i*positionFields:][:positionFields]
			high[0], high[1], high[2], high[3] = uint16(pc>>16), uint16(offset>>16), uint16(start>>16), uint16(size>>16)
		}
	}
}

// PositionAt returns the position of the instruction at pc.
func (f *Function) PositionAt(pc int) Position {
	words := len(f.positions)
	if f.widePositions {
		words /= 2
	}
	field := func(entry, number int) int32 {
		i := entry*positionFields + number
		if f.widePositions {
			return int32(f.positions[words+i])<<16 | int32(f.positions[i])
		}
		return int32(f.positions[i])
	}
	entry := sort.Search(words/positionFields, func(i int) bool { return int(field(i, 0)) > pc }) - 1
	if entry < 0 {
		return Position{Offset: f.Start}
	}
	subject := f.Start + field(entry, 2)
	return Position{field(entry, 0), f.Start + field(entry, 1), subject, subject + field(entry, 3)}
}
