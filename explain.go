package djs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/interp"
)

// Explain describes an error for a person or a model: the message, the line of source
// with a caret under the place, and the stack. Control characters are escaped, so the
// text is safe on a terminal. It has no final newline.
func Explain(err error) string {
	type reporter interface {
		error
		report() report
	}
	if err == nil {
		return ""
	}
	found, ok := errors.AsType[reporter](err)
	if !ok {
		return escapeControls(err.Error(), "\n")
	}
	r := found.report()
	if wrapping, ok := strings.CutSuffix(err.Error(), found.Error()); ok {
		r.headline = wrapping + r.headline
	}
	return r.full()
}

// A report is what an error with a place in a script has to say.
type report struct {
	headline string
	excerpt  excerpt
	stack    []Frame
}

func (r report) line() string {
	if len(r.stack) == 0 {
		return oneLine(r.headline)
	}
	at := r.stack[0]
	at.Func = ""
	return oneLine(r.headline) + " (" + at.String() + ")"
}

func (r report) full() string {
	var b strings.Builder
	b.WriteString(escapeControls(r.headline, "\n  "))
	if r.excerpt != (excerpt{}) && len(r.stack) > 0 {
		number, before := strconv.Itoa(r.stack[0].Line), oneLine(r.excerpt.before)
		fmt.Fprintf(&b, "\n  %s | %s%s\n  %*s | %*s^", number, before, oneLine(r.excerpt.after), len(number), "", columnsOf(before), "")
	}
	for rest := r.stack; len(rest) > 0; {
		repeats := 1
		for repeats < len(rest) && rest[repeats] == rest[0] {
			repeats++
		}
		b.WriteString("\n    at " + rest[0].String())
		if rest = rest[repeats:]; repeats > 1 {
			fmt.Fprintf(&b, " (%d times)", repeats)
		}
	}
	return b.String()
}

// columnsOf returns the room that text takes on a terminal.
func columnsOf(text string) (columns int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
			columns++
		}
	}
	return columns
}

func oneLine(text string) string { return escapeControls(text, `\n`) }

// escapeControls spells out what could drive a terminal or reorder text, and writes
// newline for each line feed.
func escapeControls(text, newline string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			b.WriteString(newline)
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// An excerpt is a line of source on both sides of a place, clipped if it is long.
type excerpt struct{ before, after string }

func excerptAt(source string, offset int) excerpt {
	const reach, lineEnds, clipped = 80, "\n\r\u2028\u2029", "…"
	offset = min(offset, len(source))
	start, end := max(0, offset-reach), min(len(source), offset+reach)
	for start < offset && !utf8.RuneStart(source[start]) {
		start++
	}
	for end > offset && end < len(source) && !utf8.RuneStart(source[end]) {
		end--
	}
	before, after := source[start:offset], source[offset:end]
	if i := strings.LastIndexAny(before, lineEnds); i >= 0 {
		before = strings.TrimLeft(before[i:], lineEnds)
	} else if start > 0 {
		before = clipped + before
	}
	if i := strings.IndexAny(after, lineEnds); i >= 0 {
		after = after[:i]
	} else if end < len(source) {
		after += clipped
	}
	tidy := func(text string) string { return strings.Clone(strings.ReplaceAll(text, "\t", "  ")) }
	return excerpt{tidy(strings.TrimPrefix(before, "\ufeff")), tidy(after)}
}

// locate returns the frames of a stack, and the source around the innermost one.
func locate(stack []interp.Location) ([]Frame, excerpt) {
	if len(stack) == 0 {
		return nil, excerpt{}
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
		at = cursor{offset, at.column + bytecode.ColumnAfter(p.Source[at.offset:offset]) - 1}
		frames[i], cursors[p] = Frame{stack[i].Func, p.Name, line, at.column}, at
	}
	return frames, excerptAt(stack[0].Program.Source, int(stack[0].Offset))
}
