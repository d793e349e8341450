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
