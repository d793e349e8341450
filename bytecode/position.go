package bytecode

import (
	"encoding/binary"
	"iter"
	"sort"
	"strings"
)

// LineStarts yields the offset at which each line of source starts.
func LineStarts(source string) iter.Seq[int32] {
	const lineSeparator, paragraphSeparator = "\u2028", "\u2029"
	return func(yield func(int32) bool) {
		more := yield(0)
		if strings.IndexByte(source, '\r') < 0 && strings.IndexByte(source, lineSeparator[0]) < 0 {
			for start := 0; more; more = yield(int32(start)) {
				end := strings.IndexByte(source[start:], '\n')
				if end < 0 {
					return
				}
				start += end + 1
			}
		}
		for i := 0; more && i < len(source); i++ {
			switch c := source[i]; {
			case c > '\r' && c != lineSeparator[0]:
			case c == '\n', c == '\r' && !strings.HasPrefix(source[i+1:], "\n"):
				more = yield(int32(i + 1))
			case strings.HasPrefix(source[i:], lineSeparator), strings.HasPrefix(source[i:], paragraphSeparator):
				more = yield(int32(i + len(lineSeparator)))
			}
		}
	}
}

// LineColumn places an offset of the source. Both count from 1, the column in
// UTF-16 units. It takes time in proportion to the column.
func (p *Program) LineColumn(offset int32) (line, column int) {
	offset = min(offset, int32(len(p.Source)))
	line = p.Line(offset)
	return line, ColumnAfter(p.Source[p.Lines[line-1]:offset])
}

// Line returns the line that an offset of the source is on.
func (p *Program) Line(offset int32) int {
	return sort.Search(len(p.Lines), func(i int) bool { return p.Lines[i] > offset })
}

// Locate fills in the error's Line and Column.
func (e *SyntaxError) Locate(source string) {
	offset, start := min(e.Offset, int32(len(source))), int32(0)
	e.Line = 0
	for next := range LineStarts(source) {
		if next > offset {
			break
		}
		e.Line, start = e.Line+1, next
	}
	e.Column = ColumnAfter(source[start:offset])
}

// ColumnAfter returns the column that follows this start of a line.
func ColumnAfter(text string) int {
	column := 1
	for i := 0; i < len(text); i++ {
		// A minified line is long, and nearly all ASCII.
		for ; i+8 < len(text) && binary.LittleEndian.Uint64([]byte(text[i:i+8]))&0x8080808080808080 == 0; i += 8 {
			column += 8
		}
		switch c := text[i]; {
		case c >= 0xF0: // starts a code point that takes two units
			column += 2
		case c&0xC0 != 0x80:
			column++
		}
	}
	return column
}
