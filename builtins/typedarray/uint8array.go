package typedarray

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/encoding"
	"github.com/djs-go/djs/interp"
)

var textAndOptions = interp.Takes(interp.TString, interp.TObject)

var byteStatics = interp.Table([]interp.Builtin{
	{Name: "fromBase64", Length: 1, Fn: fromText(base64Decoder), Alloc: interp.AllocShallow, Takes: textAndOptions},
	{Name: "fromHex", Length: 1, Fn: fromText(hexDecoder), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
}...)

var byteMethods = interp.Table([]interp.Builtin{
	{Name: "setFromBase64", Length: 1, Fn: setFromText(base64Decoder), Alloc: interp.AllocConstant, Takes: textAndOptions},
	{Name: "setFromHex", Length: 1, Fn: setFromText(hexDecoder), Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TString)},
	{Name: "toBase64", Fn: toBase64, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject)},
	{Name: "toHex", Fn: toHex, Alloc: interp.AllocShallow},
}...)

var (
	keyAlphabet          = interp.Name("alphabet")
	keyLastChunkHandling = interp.Name("lastChunkHandling")
	keyOmitPadding       = interp.Name("omitPadding")
)

// option reads one of the options, which may be left out altogether.
func option(vm *interp.VM, options interp.Value, key interp.Key) (interp.Value, error) {
	switch {
	case options.IsUndefined():
		return interp.Undefined, nil
	case !options.IsObject():
		return interp.Value{}, vm.TypeError("the options must be an object, not " + vm.Describe(options))
	}
	return vm.Get(options, key)
}

// choice returns which of some strings an option is. The first is the default.
func choice(vm *interp.VM, options interp.Value, key interp.Key, names ...string) (int, error) {
	const longest = 32
	v, err := option(vm, options, key)
	if err != nil || v.IsUndefined() {
		return 0, err
	}
	if v.IsString() {
		if i := slices.Index(names, vm.Excerpt(v, longest)); i >= 0 {
			return i, nil
		}
	}
	return 0, vm.TypeError("the option " + vm.DescribeKey(key) + ` must be "` + strings.Join(names, `" or "`) + `", not ` + vm.Describe(v))
}

func alphabetOption(vm *interp.VM, options interp.Value) (encoding.Base64, error) {
	alphabet, err := choice(vm, options, keyAlphabet, "base64", "base64url")
	return encoding.Base64{URL: alphabet == 1}, err
}

// A decoderMaker reads the options of a method that decodes text.
type decoderMaker func(vm *interp.VM, options interp.Value) (encoding.Decoder, error)

func base64Decoder(vm *interp.VM, options interp.Value) (encoding.Decoder, error) {
	format, err := alphabetOption(vm, options)
	if err != nil {
		return nil, err
	}
	last, err := choice(vm, options, keyLastChunkHandling, "loose", "strict", "stop-before-partial")
	format.LastChunk = encoding.LastChunk(last)
	return format.Decode, err
}

func hexDecoder(*interp.VM, interp.Value) (encoding.Decoder, error) { return encoding.DecodeHex, nil }

// decoderFor checks the operands of a method that decodes text, and flattens the text.
func decoderFor(vm *interp.VM, c interp.Call, maker decoderMaker) (encoding.Decoder, error) {
	const fuelToStart = 8
	vm.Accrue(fuelToStart)
	if !c.Arg(0).IsString() {
		return nil, vm.TypeError(c.Name() + " needs a string, not " + vm.Describe(c.Arg(0)))
	}
	decode, err := maker(vm, c.Arg(1))
	if err != nil {
		return nil, err
	}
	return decode, vm.Flatten(c.Arg(0))
}

func fromText(maker decoderMaker) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		decode, err := decoderFor(vm, c, maker)
		if err != nil {
			return interp.Value{}, err
		}
		size, err := decode(vm, nil, vm.View(c.Arg(0)), encoding.Unlimited)
		if err != nil {
			return interp.Value{}, err
		}
		if size.Fault != "" {
			return interp.Value{}, vm.SyntaxError(size.Fault)
		}
		o, err := buffer.NewUint8Array(vm, int64(size.Written))
		if err != nil {
			return interp.Value{}, err
		}
		_, err = decode(vm, buffer.Contents(vm, o), vm.View(c.Arg(0)), encoding.Unlimited)
		return o, err
	}
}

func setFromText(maker decoderMaker) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o := c.This()
		if !buffer.IsUint8Array(vm, o) {
			return interp.Value{}, c.WrongThis("Uint8Array")
		}
		decode, err := decoderFor(vm, c, maker)
		if err != nil {
			return interp.Value{}, err
		}
		room, err := buffer.ValidLength(vm, o)
		if err != nil {
			return interp.Value{}, err
		}
		done, err := decode(vm, buffer.Contents(vm, o), vm.View(c.Arg(0)), int(room))
		if err != nil {
			return interp.Value{}, err
		}
		if done.Fault != "" {
			return interp.Value{}, vm.SyntaxError(done.Fault)
		}
		return done.Object(vm)
	}
}

func toBase64(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o := c.This()
	if !buffer.IsUint8Array(vm, o) {
		return interp.Value{}, c.WrongThis("Uint8Array")
	}
	format, err := alphabetOption(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	omitPadding, err := option(vm, c.Arg(0), keyOmitPadding)
	if err != nil {
		return interp.Value{}, err
	}
	if _, err := buffer.ValidLength(vm, o); err != nil {
		return interp.Value{}, err
	}
	format.OmitPadding = vm.Truthy(omitPadding)
	return format.Encode(vm, func() []byte { return buffer.Contents(vm, o) })
}

func toHex(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o := c.This()
	if !buffer.IsUint8Array(vm, o) {
		return interp.Value{}, c.WrongThis("Uint8Array")
	}
	n, err := buffer.ValidLength(vm, o)
	if err != nil {
		return interp.Value{}, err
	}
	s, err := vm.AllocString(2*n, false)
	if err != nil {
		return interp.Value{}, err
	}
	digits, data := vm.View(s).Latin1(), buffer.Contents(vm, o)
	return s, vm.Bulk(len(data), costOfLoad, func(from, to int) { hex.Encode(digits[2*from:], data[from:to]) })
}
