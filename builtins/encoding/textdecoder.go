package encoding

import (
	"strings"

	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/internal/engine/charset"
	"github.com/djs-go/djs/interp"
)

// The fields of a TextDecoder.
const (
	decoderFatal = iota
	decoderIgnoreBOM
	decoderEncoding
	decoderMode    // of the charset.Decoder
	decoderStarted // true once the stream has given a character
	decoderPending // a string of the bytes of a character that the last call left unfinished
	decoderFields
)

var (
	decoderClass     = interp.NewClass("TextDecoder", decoderFields)
	decoderPrototype = family.NewPrototype(interp.ObjectPrototype)
)

var decoderConstructor = family.Declare(interp.Builtin{
	Name: "TextDecoder", Fn: constructDecoder, Constructor: true, Alloc: interp.AllocConstant,
	Takes: interp.Takes(interp.TString, interp.TObject|interp.TNull),
})

var decoderMethods = family.Table([]interp.Builtin{
	{Name: "get encoding", Fn: decoderName, Alloc: interp.AllocConstant},
	{Name: "get fatal", Fn: webidl.Getter(decoderClass, decoderFatal), Alloc: interp.AllocNone},
	{Name: "get ignoreBOM", Fn: webidl.Getter(decoderClass, decoderIgnoreBOM), Alloc: interp.AllocNone},
	{Name: "decode", Fn: decode, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject, interp.TObject|interp.TNull)},
}...)

func encodingOf(vm *interp.VM, v interp.Value) (charset.Encoding, error) {
	const fuelPerLookup = 60
	if v.IsUndefined() {
		return charset.UTF8, nil
	}
	label, err := webidl.Word(vm, v)
	if err != nil {
		return 0, err
	}
	vm.Accrue(fuelPerLookup)
	if e, ok := charset.Lookup(strings.ToLower(strings.Trim(label, "\t\n\f\r "))); ok {
		return e, nil
	}
	return 0, webidl.Throw(vm, interp.RangeErrorPrototype, "ERR_ENCODING_NOT_SUPPORTED", `the encoding "`+label+`" is not supported`)
}

func constructDecoder(vm *interp.VM, c interp.Call) (interp.Value, error) {
	decoder, err := webidl.New(vm, c, decoderClass, decoderPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	e, err := encodingOf(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(decoder, decoderEncoding, interp.Int(int(e)))
	restart(vm, decoder)
	for field, name := range [...]string{decoderFatal: "fatal", decoderIgnoreBOM: "ignoreBOM"} {
		on, err := webidl.Flag(vm, c.Arg(1), name)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetField(decoder, field, interp.Bool(on))
	}
	return decoder, nil
}

func restart(vm *interp.VM, decoder interp.Value) {
	vm.SetField(decoder, decoderMode, interp.Int(0))
	vm.SetField(decoder, decoderStarted, interp.False)
	vm.SetField(decoder, decoderPending, interp.EmptyString)
}

func decoderName(vm *interp.VM, c interp.Call) (interp.Value, error) {
	decoder, err := c.ThisOf(decoderClass)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewString(charset.Encoding(vm.Field(decoder, decoderEncoding).Int()).Name())
}

func decode(vm *interp.VM, c interp.Call) (interp.Value, error) {
	decoder, err := c.ThisOf(decoderClass)
	if err != nil {
		return interp.Value{}, err
	}
	input := c.Arg(0)
	more, err := webidl.Flag(vm, c.Arg(1), "stream")
	if err != nil {
		return interp.Value{}, err
	}
	whole, ok := webidl.Bytes(vm, input)
	if !ok && !input.IsUndefined() {
		return interp.Value{}, vm.TypeError("decode needs a typed array, a DataView or an ArrayBuffer, not " + vm.Describe(input))
	}
	encoding := charset.Encoding(vm.RawField(decoder, decoderEncoding).Int())
	if encoding == charset.UTF8 && !more && isShortUTF8(whole) && vm.StringLen(vm.Field(decoder, decoderPending)) == 0 {
		vm.SetField(decoder, decoderStarted, interp.False)
		vm.Accrue(12 + 2*int64(len(whole)))
		return vm.NewString(string(whole))
	}
	s := stream{fatal: vm.Field(decoder, decoderFatal).IsTrue()}
	s.Encoding, s.Mode = encoding, uint8(vm.Field(decoder, decoderMode).Int())
	s.dropBOM = !vm.Field(decoder, decoderIgnoreBOM).IsTrue() && !vm.Field(decoder, decoderStarted).IsTrue() && s.Encoding.IsUnicode()
	s.pending = string(vm.View(vm.Field(decoder, decoderPending)).Latin1())
	// The stream starts afresh unless this call succeeds and asks to go on.
	restart(vm, decoder)
	text, err := s.read(vm, func() []byte { data, _ := webidl.Bytes(vm, input); return data }, more)
	if err != nil || !more {
		return text, err
	}
	pending, err := vm.NewLatin1([]byte(s.pending))
	if err == nil {
		vm.SetField(decoder, decoderPending, pending)
		vm.SetField(decoder, decoderMode, interp.Int(int(s.Mode)))
		vm.SetField(decoder, decoderStarted, interp.Bool(!s.dropBOM))
	}
	return text, err
}
