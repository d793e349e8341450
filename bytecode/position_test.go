package bytecode_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/bytecode"
)

func TestLineColumn(t *testing.T) {
	const source = "a\nb\r\nc\rd\u2028é😀…e\u2029f"
	program := &bytecode.Program{Source: source, Lines: slices.Collect(bytecode.LineStarts(source))}
	for letter, want := range map[string][2]int{"a": {1, 1}, "b": {2, 1}, "c": {3, 1}, "d": {4, 1}, "e": {5, 5}, "f": {6, 1}} {
		offset := int32(strings.Index(source, letter))
		line, column := program.LineColumn(offset)
		assert.Equal(t, want, [2]int{line, column}, letter)

		err := &bytecode.SyntaxError{Offset: offset}
		err.Locate(source)
		assert.Equal(t, want, [2]int{err.Line, err.Column}, letter)
	}
}

func TestPositionsSurviveTheirPacking(t *testing.T) {
	const start = 100_000
	near := bytecode.Position{PC: 2, Offset: start + 9, SubjectStart: start + 4, SubjectEnd: start + 8}
	for name, last := range map[string]bytecode.Position{
		"near":                {PC: 65_535, Offset: start + 65_535, SubjectStart: start, SubjectEnd: start + 65_535},
		"late instruction":    {PC: 65_536, Offset: start, SubjectStart: start, SubjectEnd: start + 1},
		"far offset":          {PC: 5, Offset: 1 << 30, SubjectStart: start, SubjectEnd: start + 1},
		"long subject":        {PC: 5, Offset: start, SubjectStart: start, SubjectEnd: start + 65_536},
		"before the function": {PC: 5, Offset: 7, SubjectStart: 3, SubjectEnd: 6},
	} {
		f := bytecode.Function{Start: start}
		f.SetPositions([]bytecode.Position{near, last}, func(words int) []uint16 { return make([]uint16, words) })
		assert.Equal(t, bytecode.Position{Offset: start}, f.PositionAt(1), name)
		assert.Equal(t, near, f.PositionAt(2), name)
		assert.Equal(t, near, f.PositionAt(int(last.PC)-1), name)
		assert.Equal(t, last, f.PositionAt(int(last.PC)+1), name)
	}
}
