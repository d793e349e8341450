package failure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/interp"
)

// A Frame is a place in a script. Line and Column count from 1, Column in UTF-16 units.
type Frame struct {
	Func, File   string
	Line, Column int
	Async        bool
}

func (f Frame) String() string {
	place := fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column)
	if f.Func != "" {
		place = f.Func + " (" + place + ")"
	}
	if f.Async {
		place = "async " + place
	}
	return OneLine(place)
}

// A Place is a stack, innermost first, and the source around its first frame.
type Place struct {
	Stack   []Frame
	Excerpt Excerpt
}

// An Excerpt is a line of source on both sides of a place, clipped if it is long.
type Excerpt struct{ before, after string }

// ExcerptAt returns the line around an offset.
func ExcerptAt(source string, offset int) Excerpt {
	const reach, clipped = 80, "…"
	offset = min(offset, len(source))
	start, end := max(0, offset-reach), min(len(source), offset+reach)
	for start < offset && !utf8.RuneStart(source[start]) {
		start++
	}
	for end > offset && end < len(source) && !utf8.RuneStart(source[end]) {
		end--
	}
	before, after := source[start:offset], source[offset:end]
	if i := strings.LastIndexFunc(before, endsLine); i >= 0 {
		before = strings.TrimLeftFunc(before[i:], endsLine)
	} else if start > 0 {
		before = clipped + before
	}
	if i := strings.IndexFunc(after, endsLine); i >= 0 {
		after = after[:i]
	} else if end < len(source) {
		after += clipped
	}
	tidy := func(text string) string { return strings.Clone(strings.ReplaceAll(text, "\t", "  ")) }
	return Excerpt{tidy(strings.TrimPrefix(before, "\ufeff")), tidy(after)}
}

func endsLine(c rune) bool { return c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029' }

// Locate returns the frames of a stack, and the source around the innermost one.
func Locate(stack []interp.Location) Place {
	place, _ := locate(stack, func(int64) error { return nil })
	return place
}

// locate pays for the source that it reads to count columns, which is each program's once at most.
func locate(stack []interp.Location, charge func(fuel int64) error) (Place, error) {
	const fuelPerFrame, bytesPerFuel = 32, 4
	if len(stack) == 0 {
		return Place{}, nil
	}
	order := make([]int, len(stack))
	for i := range order {
		order[i] = i
	}
	// Columns are counted onwards from the frame before, so a minified line is read once.
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(stack[a].Offset, stack[b].Offset) })
	type cursor struct {
		offset int32
		column int
	}
	frames, cursors := make([]Frame, len(stack)), map[*bytecode.Program]cursor{}
	for _, i := range order {
		p := stack[i].Program
		offset := min(stack[i].Offset, int32(len(p.Source)))
		line := p.Line(offset)
		at, ok := cursors[p]
		if start := p.Lines[line-1]; !ok || at.offset < start {
			at = cursor{start, 1}
		}
		if err := charge(fuelPerFrame + int64(offset-at.offset)/bytesPerFuel); err != nil {
			return Place{}, err
		}
		at = cursor{offset, at.column + bytecode.ColumnAfter(p.Source[at.offset:offset]) - 1}
		frames[i], cursors[p] = Frame{strings.Clone(stack[i].Call()), p.Name, line, at.column, stack[i].Awaits}, at
	}
	return Place{frames, ExcerptAt(stack[0].Program.Source, int(stack[0].Offset))}, nil
}
