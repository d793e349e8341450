package console

import (
	"bytes"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/djs-go/djs/internal/engine/wtf8"
	"github.com/djs-go/djs/interp"
)

const (
	// pieceBytes is the most that the host gets at once.
	pieceBytes = 4096
	// stride is how many units of a string are written between two charges.
	stride = 512
)

// An output gathers UTF-8 in leased memory, and pays for each byte. Any write may
// collect. After an error its methods do nothing.
type output struct {
	vm   *interp.VM
	err  error
	text []byte
	// level is the method to print as, and is empty if the text is only gathered.
	level string
	// held counts the callers that may yet change text, which cannot be sent until then.
	held int
	// midLine says that the group's margin has been sent for the current line.
	midLine bool
}

// ok records an error, and reports whether there has been none.
func (o *output) ok(err error) bool {
	if o.err == nil {
		o.err = err
	}
	return o.err == nil
}

// reserve pays for n more bytes, and makes room for them.
func (o *output) reserve(n int, fuel int) bool {
	const least = 256
	if o.level != "" && o.held == 0 && len(o.text) >= pieceBytes {
		o.flush()
	}
	if o.err != nil || !o.ok(o.vm.Charge(int64(fuel))) {
		return false
	}
	if len(o.text)+n <= cap(o.text) {
		return true
	}
	if len(o.text)+n > interp.MaxStringLength {
		return o.ok(o.vm.RangeError("the value is too large to print"))
	}
	room := max(least, len(o.text)+n, 2*cap(o.text))
	if !o.ok(o.vm.Lease(int64(room))) {
		return false
	}
	old := o.text
	o.text = make([]byte, len(old), room)
	defer o.vm.Release(int64(cap(old)))
	return o.ok(interp.Copy(o.vm, o.text, old, 1))
}

// release gives the leased memory back.
func (o *output) release() {
	o.vm.Release(int64(cap(o.text)))
	o.text = nil
}

// write adds words of a bounded length.
func (o *output) write(words ...string) {
	for _, word := range words {
		if o.reserve(len(word), 2+len(word)/8) {
			o.text = append(o.text, word...)
		}
	}
}

func (o *output) repeat(word string, count int) {
	for ; count > 0 && o.reserve(len(word)*min(count, stride), min(count, stride)); count -= stride {
		for range min(count, stride) {
			o.text = append(o.text, word...)
		}
	}
}

func (o *output) newline(indent int) {
	o.write("\n")
	o.repeat(" ", indent)
}

// counted writes a number of things.
func (o *output) counted(n int64, thing string) {
	if o.write(strconv.FormatInt(n, 10), " ", thing); n != 1 {
		o.write("s")
	}
}

// flat flattens a string, and returns its length.
func (o *output) flat(s interp.Value) int {
	if o.err != nil || !o.ok(o.vm.Flatten(s)) {
		return 0
	}
	return o.vm.StringLen(s)
}

// excerpt returns the start of a string, such as a name.
func (o *output) excerpt(s interp.Value, limit int) string {
	if !s.IsString() || o.flat(s) == 0 {
		return ""
	}
	text := o.vm.Excerpt(s, limit)
	if utf8.ValidString(text) {
		return text
	}
	return string(utf16.Decode(wtf8.ToUTF16(text)))
}

// encode writes part of a flat string. The encoder adds at most six bytes for each unit.
func (o *output) encode(s interp.Value, from, to int, encoder func([]byte, rune) []byte) {
	for from < to && o.reserve(6*min(to-from, stride+1), 2+2*min(to-from, stride)) {
		text, end := o.vm.View(s).Slice(0, to), min(to, from+stride)
		if !text.Wide() {
			out := o.text
			for _, c := range text.Latin1()[from:end] {
				out = encoder(out, rune(c))
			}
			o.text, from = out, end
		}
		for from < end {
			r, size := text.CodePointAt(from)
			o.text, from = encoder(o.text, r), from+size
		}
	}
}

// plain writes a string as it is.
func (o *output) plain(s interp.Value) { o.encode(s, 0, o.flat(s), utf8.AppendRune) }

// scan returns the index of the first unit in part of a flat string that matches, or to.
func (o *output) scan(s interp.Value, from, to int, matches func(uint16) bool) int {
	for ; from < to && o.err == nil; from += stride {
		text, end := o.vm.View(s), min(to, from+stride)
		for i := from; i < end; i++ {
			if matches(text.At(i)) {
				o.ok(o.vm.Charge(int64(1 + i - from)))
				return i
			}
		}
		o.ok(o.vm.Charge(int64(end - from)))
	}
	return to
}

func (o *output) find(s interp.Value, from, to int, want uint16) int {
	return o.scan(s, from, to, func(unit uint16) bool { return unit == want })
}

// flush sends the text to the host, each line after the margin of the open groups.
func (o *output) flush() {
	text, margin := o.text, groupMargin(o.vm)
	o.text = o.text[:0]
	for len(text) > 0 && o.err == nil {
		n := pieceLength(text)
		if margin > 0 {
			if end := bytes.IndexByte(text[:n], '\n'); end >= 0 {
				n = end + 1
			}
			if !o.midLine {
				o.send(bytes.Repeat([]byte(" "), margin))
			}
		}
		o.send(text[:n])
		o.midLine, text = text[n-1] != '\n', text[n:]
	}
}

// pieceLength returns how much of some text makes a piece of whole characters.
func pieceLength(text []byte) int {
	n := min(len(text), pieceBytes)
	for n < len(text) && !utf8.RuneStart(text[n]) {
		n--
	}
	return n
}

func (o *output) send(piece []byte) {
	const fuelPerPiece = 100
	if o.err == nil && o.ok(o.vm.Charge(fuelPerPiece+int64(len(piece))/4)) && o.vm.Config().Host.Print != nil {
		o.ok(o.vm.Config().Host.Print(o.vm, o.level, piece))
	}
}

// units returns the length of UTF-8 text as a JavaScript string.
func units(text []byte) (n int) {
	for _, r := range string(text) {
		n += utf16.RuneLen(r)
	}
	return n
}

// columns returns how wide text is on a terminal.
func columns(text []byte) (n int) {
	for _, r := range string(text) {
		switch {
		case r >= ' ' && r < unicode.MaxASCII:
			n++
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn):
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
