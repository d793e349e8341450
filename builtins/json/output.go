package json

import (
	"math"
	"strconv"
	"unicode/utf16"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

// An output writes the tokens of JSON. It gathers short ones in a buffer, so that
// they reach the Builder in bulk.
type output struct {
	vm      *interp.VM
	builder interp.Builder
	used    int
	buffer  [512]byte
}

// reserve makes room in the buffer for n bytes. It may allocate.
func (o *output) reserve(n int) error {
	if o.used+n <= len(o.buffer) {
		return nil
	}
	return o.flush()
}

func (o *output) flush() error {
	n := o.used
	o.used = 0
	return o.builder.WriteLatin1(o.buffer[:n])
}

// put adds a byte for which there is room.
func (o *output) put(c byte) {
	o.buffer[o.used] = c
	o.used++
}

func (o *output) char(c byte) error {
	if o.used == len(o.buffer) {
		if err := o.flush(); err != nil {
			return err
		}
	}
	o.put(c)
	return nil
}

func (o *output) word(word string) error {
	err := o.reserve(len(word))
	o.used += copy(o.buffer[o.used:], word)
	return err
}

// verbatim adds a string as it is.
func (o *output) verbatim(s interp.Value) error {
	if err := o.flush(); err != nil {
		return err
	}
	return o.builder.Write(s)
}

func (o *output) number(n interp.Value) error {
	const fuelPerInteger, fuelPerFloat = 4, 40
	err := o.reserve(numtext.MaxLen)
	switch free, f := o.buffer[o.used:o.used], n.Float(); {
	case err != nil:
	case n.IsInt():
		o.vm.Accrue(fuelPerInteger)
		o.used += len(strconv.AppendInt(free, int64(n.Int()), 10))
	case math.IsNaN(f) || math.IsInf(f, 0):
		err = o.word("null")
	default:
		o.vm.Accrue(fuelPerFloat)
		o.used += len(numtext.Append(free, f))
	}
	return err
}

// quoted adds a string between quotes, with escapes.
func (o *output) quoted(s interp.Value) error {
	h, r := o.vm.Heap(), o.vm.Ref(s)
	header := h.Words[r]
	n := int(header.Len())
	if header.Kind() == heap.KindRope || header&heap.FlagWide != 0 || o.used+n+2 > len(o.buffer) {
		return o.quotedInPieces(s)
	}
	to := o.buffer[o.used:][:n+2]
	copy(to[1:], h.Latin1(r))
	to[0], to[n+1] = '"', '"'
	// The closing quote ends the scan, which can therefore read whole words past it.
	if plainLatin1(o.buffer[o.used+1:]) < n {
		return o.quotedInPieces(s)
	}
	o.used += n + 2
	o.vm.Accrue(6 + int64(n/unitsPerFuel))
	return nil
}

func (o *output) quotedInPieces(s interp.Value) error {
	text, err := o.vm.Text(s)
	if err != nil {
		return err
	}
	length := text.Len()
	if length > len(o.buffer) {
		err = o.builder.Grow(int64(o.used+length+2), text.Wide())
	}
	if err == nil {
		err = o.char('"')
	}
	for at := 0; at < length && err == nil; {
		at, err = o.piece(s, at)
	}
	if err != nil {
		return err
	}
	return o.char('"')
}

// piece adds an escape or a run of plain units from a flat string, and returns where it ends.
func (o *output) piece(s interp.Value, from int) (to int, err error) {
	const fuelPerPiece = 12
	text := o.vm.View(s)
	chars := text.Latin1()
	n := plainLatin1(chars[min(from, len(chars)):min(from+chunk, len(chars))])
	if text.Wide() {
		n = plainWellFormed(text.UTF16()[from:])
	}
	switch err := o.vm.Charge(fuelPerPiece + int64(n/unitsPerFuel)); {
	case err != nil:
		return 0, err
	case n == 0:
		c := text.At(from)
		err = o.reserve(maxEscape)
		o.used += escape(o.buffer[o.used:], c)
		return from + 1, err
	case !text.Wide() && o.used+n <= len(o.buffer):
		o.used += copy(o.buffer[o.used:], chars[from:from+n])
		return from + n, nil
	}
	if err := o.flush(); err != nil {
		return 0, err
	}
	return from + n, o.builder.WriteRange(s, from, from+n)
}

// plainWellFormed counts about a chunk of plain units at most, and stops at a lone surrogate.
func plainWellFormed(text []uint16) (n int) {
	for ; n < min(len(text), chunk) && isPlain(text[n]); n++ {
		if utf16.IsSurrogate(rune(text[n])) {
			if n+1 == len(text) || utf16.DecodeRune(rune(text[n]), rune(text[n+1])) <= 0xFFFF {
				break
			}
			n++
		}
	}
	return n
}

// name adds a property's key, quoted.
func (o *output) name(key interp.Key) error {
	if !key.IsIndex() {
		return o.quoted(key.Value())
	}
	err := o.char('"')
	if err == nil {
		err = o.number(interp.Int(key.Index()))
	}
	if err != nil {
		return err
	}
	return o.char('"')
}

// line starts a line, indented by depth times the gap, which is flat.
func (o *output) line(gap interp.Value, depth int) error {
	err := o.char('\n')
	size, wide := o.vm.StringLen(gap), o.vm.View(gap).Wide()
	for ; depth > 0 && err == nil; depth-- {
		if wide {
			err = o.verbatim(gap)
		} else if err = o.reserve(size); err == nil {
			o.used += copy(o.buffer[o.used:], o.vm.View(gap).Latin1())
			err = o.vm.Charge(3)
		}
	}
	return err
}

func (o *output) finish() (interp.Value, error) {
	if o.builder.Len() == 0 {
		return o.vm.NewLatin1(o.buffer[:o.used])
	}
	if err := o.flush(); err != nil {
		return interp.Value{}, err
	}
	return o.builder.String(), nil
}
