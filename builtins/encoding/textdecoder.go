package encoding

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

// The fields of a TextDecoder.
const (
	decoderFatal = iota
	decoderIgnoreBOM
	decoderStarted // true once the stream has given a character
	decoderPending // a string of the bytes of a character that the last call left unfinished
	decoderFields
)

var (
	decoderClass     = interp.NewClass("TextDecoder", decoderFields)
	decoderPrototype = interp.NewPrototype(interp.ObjectPrototype)
)

var decoderConstructor = interp.Declare(interp.Builtin{
	Name: "TextDecoder", Fn: constructDecoder, Constructor: true, Alloc: interp.AllocConstant,
	Takes: interp.Takes(interp.TString, interp.TObject|interp.TNull),
})

var decoderMethods = interp.Table([]interp.Builtin{
	{Name: "get encoding", Fn: encodingGetter(decoderClass), Alloc: interp.AllocNone},
	{Name: "get fatal", Fn: decoderGetter(decoderFatal), Alloc: interp.AllocNone},
	{Name: "get ignoreBOM", Fn: decoderGetter(decoderIgnoreBOM), Alloc: interp.AllocNone},
	{Name: "decode", Fn: decode, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject, interp.TObject|interp.TNull)},
}...)

var (
	keyFatal     = interp.Name("fatal")
	keyIgnoreBOM = interp.Name("ignoreBOM")
	keyStream    = interp.Name("stream")
)

var utf8Labels = []string{"utf-8", "utf8", "unicode-1-1-utf-8", "unicode11utf8", "unicode20utf8", "x-unicode20utf8"}

func requireUTF8(vm *interp.VM, v interp.Value) error {
	const longest = 64
	label, err := vm.ToString(v)
	if err != nil {
		return err
	}
	if vm.StringLen(label) <= longest && slices.Contains(utf8Labels, strings.ToLower(strings.Trim(vm.Excerpt(label, longest), "\t\n\f\r "))) {
		return nil
	}
	return vm.RangeError("the encoding " + vm.Describe(label) + ` is not supported; TextDecoder has only "utf-8"`)
}

// flag reads a boolean option.
func flag(vm *interp.VM, options interp.Value, key interp.Key) (bool, error) {
	switch {
	case options.IsNullish():
		return false, nil
	case !options.IsObject():
		return false, vm.TypeError("the options must be an object, not " + vm.Describe(options))
	}
	v, err := vm.Get(options, key)
	return err == nil && vm.Truthy(v), err
}

func constructDecoder(vm *interp.VM, c interp.Call) (interp.Value, error) {
	err := c.RequireNew()
	if err == nil && !c.Arg(0).IsUndefined() {
		err = requireUTF8(vm, c.Arg(0))
	}
	if err != nil {
		return interp.Value{}, err
	}
	decoder, err := vm.NewFromConstructor(decoderClass, c.NewTarget(), decoderPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	for field, key := range [...]interp.Key{decoderFatal: keyFatal, decoderIgnoreBOM: keyIgnoreBOM} {
		on, err := flag(vm, c.Arg(1), key)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetField(decoder, field, interp.Bool(on))
	}
	return decoder, nil
}

func decoderGetter(field int) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		decoder, err := c.ThisOf(decoderClass)
		if err != nil {
			return interp.Value{}, err
		}
		return vm.Field(decoder, field), nil
	}
}

// inputBytes returns the raw contents of a buffer or a view. Undefined has none.
func inputBytes(vm *interp.VM, input interp.Value) ([]byte, bool) {
	if buffer.Is(vm, input) {
		return buffer.Bytes(vm, input), true
	}
	data, isView := buffer.ViewBytes(vm, input)
	return data, isView || input.IsUndefined()
}

// unfinished returns how many bytes at the end are the start of a character.
func unfinished(data []byte) int {
	for n := 1; n < utf8.UTFMax && n <= len(data); n++ {
		if !utf8.FullRune(data[len(data)-n:]) {
			return n
		}
	}
	return 0
}

func decode(vm *interp.VM, c interp.Call) (interp.Value, error) {
	decoder, err := c.ThisOf(decoderClass)
	if err != nil {
		return interp.Value{}, err
	}
	input := c.Arg(0)
	stream, err := flag(vm, c.Arg(1), keyStream)
	if err != nil {
		return interp.Value{}, err
	}
	data, ok := inputBytes(vm, input)
	if !ok {
		return interp.Value{}, vm.TypeError("decode needs a typed array, a DataView or an ArrayBuffer, not " + vm.Describe(input))
	}
	var room [1024]byte
	chunk, total := room[:0], len(data)
	if pending := vm.Field(decoder, decoderPending); pending.IsString() {
		chunk = append(chunk, vm.View(pending).Latin1()...)
	}
	out := textWriter{
		vm: vm, Builder: vm.NewBuilder(), fatal: vm.Field(decoder, decoderFatal).IsTrue(),
		keepBOM: vm.Field(decoder, decoderIgnoreBOM).IsTrue() || vm.Field(decoder, decoderStarted).IsTrue(),
	}
	// The stream starts afresh unless this call succeeds and asks to go on.
	vm.SetField(decoder, decoderPending, interp.Undefined)
	vm.SetField(decoder, decoderStarted, interp.False)
	if err := out.Grow(int64(total)+int64(len(chunk)), false); err != nil {
		return interp.Value{}, err
	}
	for read, last := 0, false; !last; {
		data, _ = inputBytes(vm, input)
		n := copy(room[len(chunk):], data[read:])
		chunk, read = room[:len(chunk)+n], read+n
		whole := len(chunk)
		if last = read == total; stream || !last {
			whole -= unfinished(chunk)
		}
		if err := out.write(chunk[:whole]); err != nil {
			return interp.Value{}, err
		}
		chunk = append(room[:0], chunk[whole:]...)
	}
	if stream {
		pending, err := vm.NewLatin1(chunk)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetField(decoder, decoderPending, pending)
		vm.SetField(decoder, decoderStarted, interp.Bool(out.keepBOM))
	}
	return out.String(), nil
}

// A textWriter builds a string from pieces of UTF-8 that split no character.
type textWriter struct {
	interp.Builder
	vm             *interp.VM
	fatal, keepBOM bool
}

func (w *textWriter) write(piece []byte) (err error) {
	if err := w.vm.Charge(8 + int64(len(piece))/2); err != nil || len(piece) == 0 {
		return err
	}
	text := string(piece)
	if !utf8.ValidString(text) {
		if w.fatal {
			return w.vm.TypeError("The encoded data was not valid for encoding utf-8")
		}
		w.vm.Accrue(64 + 3*int64(len(piece)))
		if text, err = unicode.UTF8.NewDecoder().String(text); err != nil {
			return err
		}
	}
	if !w.keepBOM {
		text, w.keepBOM = strings.TrimPrefix(text, "\uFEFF"), true
	}
	if utf8.RuneCountInString(text) < len(text) {
		// Past ASCII, the Builder goes a character at a time.
		w.vm.Accrue(2 * int64(len(text)))
	}
	return w.WriteString(text)
}
