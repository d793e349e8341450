// Package pprof sums weighted stacks and writes them in pprof's format, a gzipped
// protocol buffer. The field numbers are those of profile.proto.
package pprof

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
)

// maxEntries bounds both the distinct stacks and the distinct lines, which a script chooses.
const maxEntries = 1 << 16

// A Line is a frame of a stack.
type Line struct {
	Func, File string
	Line       int
}

// A Builder holds samples. The zero Builder is empty.
type Builder struct {
	lines   table[Line]
	stacks  table[string] // each is the numbers of its lines, as varints
	weights []int64
}

// A table numbers its distinct entries from 1, in the order that it met them.
type table[T comparable] struct {
	numbers map[T]int64
	entries []T
}

func (t *table[T]) number(entry T) int64 {
	if t.numbers[entry] == 0 {
		if t.numbers == nil {
			t.numbers = map[T]int64{}
		}
		t.entries = append(t.entries, entry)
		t.numbers[entry] = int64(len(t.entries))
	}
	return t.numbers[entry]
}

// Add records a stack, innermost frame first.
func (b *Builder) Add(stack []Line, weight int64) {
	var key message
	full := len(b.stacks.entries) >= maxEntries || len(b.lines.entries) >= maxEntries
	for _, line := range stack {
		number := b.lines.numbers[line]
		if number == 0 && !full {
			number = b.lines.number(line)
		}
		key = binary.AppendUvarint(key, uint64(number))
	}
	if full && b.stacks.numbers[string(key)] == 0 {
		key = binary.AppendUvarint(nil, uint64(b.lines.number(Line{Func: "(other)"})))
	}
	i := b.stacks.number(string(key)) - 1
	if i == int64(len(b.weights)) {
		b.weights = append(b.weights, 0)
	}
	b.weights[i] += weight
}

type message []byte

func (m message) number(field byte, n int64) message {
	return binary.AppendUvarint(append(m, field<<3), uint64(n))
}

func (m message) nested(field byte, contents []byte) message {
	const lengthDelimited = 2
	return append(binary.AppendUvarint(append(m, field<<3|lengthDelimited), uint64(len(contents))), contents...)
}

// Encode returns the profile. Its weights are counts of kind, and its names pass through clean.
func (b *Builder) Encode(kind string, period int64, clean func(string) string) []byte {
	const (
		sampleType, sample, location, function, stringTable, periodType, periodField = 1, 2, 4, 5, 6, 11, 12
		valueKind, valueUnit                                                         = 1, 2
		sampleLocations, sampleValue                                                 = 1, 2
		id, locationLine, lineFunction, lineNumber, functionName, functionFile       = 1, 4, 1, 2, 2, 4
	)
	var names table[string]
	var functions table[Line]
	name := func(text string) int64 { return names.number(clean(text)) - 1 }
	name("")
	valueType := message{}.number(valueKind, name(kind)).number(valueUnit, name("count"))
	profile := message{}.nested(sampleType, valueType).nested(periodType, valueType).number(periodField, period)
	for i, stack := range b.stacks.entries {
		profile = profile.nested(sample, message{}.nested(sampleLocations, []byte(stack)).number(sampleValue, b.weights[i]))
	}
	for i, at := range b.lines.entries {
		line := message{}.number(lineFunction, functions.number(Line{Func: at.Func, File: at.File})).number(lineNumber, int64(at.Line))
		profile = profile.nested(location, message{}.number(id, int64(i+1)).nested(locationLine, line))
	}
	for i, f := range functions.entries {
		profile = profile.nested(function, message{}.number(id, int64(i+1)).number(functionName, name(f.Func)).number(functionFile, name(f.File)))
	}
	for _, text := range names.entries {
		profile = profile.nested(stringTable, []byte(text))
	}
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	_, _ = zipper.Write(profile) // a buffer takes everything
	_ = zipper.Close()
	return out.Bytes()
}
