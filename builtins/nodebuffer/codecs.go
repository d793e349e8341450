package nodebuffer

import (
	"encoding/hex"
	"strings"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/encoding"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// A codec is one of node's ways to write bytes as a string. None refuses any input.
type codec int

const (
	utf8 codec = iota
	ucs2
	latin1
	ascii
	base64
	base64url
	hexadecimal
)

var codecNames = [...]string{"utf8", "ucs2", "latin1", "ascii", "base64", "base64url", "hex"}

// These have a codec in their slot. Libraries call them, although node does not document them.
var (
	sliceAs = family.Declare(interp.Builtin{Name: "slice", Fn: method(sliceWithCodec), Alloc: interp.AllocShallow, Takes: []interp.Types{tNumber, tNumber}})
	writeAs = family.Declare(interp.Builtin{Name: "write", Length: 1, Fn: method(writeWithCodec), Alloc: interp.AllocNone, Takes: []interp.Types{tText, tNumber, tNumber}})
)

func installCodecs(in *interp.Installer) {
	for i, name := range codecNames {
		addVariant(in, sliceAs, name+"Slice", interp.Int(i))
		addVariant(in, writeAs, name+"Write", interp.Int(i))
	}
}

func codecNamed(name string) (codec, bool) {
	switch name = strings.ToLower(name); name {
	case "utf-8":
		return utf8, true
	case "ucs-2", "utf16le", "utf-16le":
		return ucs2, true
	case "binary":
		return latin1, true
	}
	for i := range codecNames {
		if codecNames[i] == name {
			return codec(i), true
		}
	}
	return utf8, false
}

func codecOf(vm *interp.VM, v interp.Value) (codec, error) {
	if v.IsNullish() {
		return utf8, nil
	}
	name, err := webidl.Word(vm, v)
	if k, ok := codecNamed(name); ok || name == "" {
		return k, err
	}
	return 0, webidl.Throw(vm, interp.TypeErrorPrototype, "ERR_UNKNOWN_ENCODING", "Unknown encoding: "+name)
}

func isEncoding(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.Arg(0).IsString() {
		return interp.False, nil
	}
	name, err := webidl.Word(vm, c.Arg(0))
	_, ok := codecNamed(name)
	return interp.Bool(ok), err
}

// text returns the string for some raw bytes, for which it asks again after it has allocated.
func (k codec) text(vm *interp.VM, bytes func() []byte) (interp.Value, error) {
	n := int64(len(bytes()))
	switch k {
	case utf8:
		return encoding.FromUTF8(vm, bytes)
	case base64, base64url:
		return encoding.Base64{URL: k == base64url, OmitPadding: k == base64url}.Encode(vm, bytes)
	case hexadecimal:
		n *= 2
	case ucs2:
		n /= 2
	}
	s, err := vm.AllocString(n, k == ucs2)
	if err != nil {
		return interp.Value{}, err
	}
	text, data := vm.View(s), bytes()
	chars, units := text.Latin1(), text.UTF16()
	if k == latin1 {
		return s, interp.Copy(vm, chars, data, 1)
	}
	return s, vm.Bulk(min(int(n), len(data)), interp.BytesPerFuel/2, func(from, to int) {
		switch k {
		case hexadecimal:
			hex.Encode(chars[2*from:], data[from:to])
		case ucs2:
			for i := from; i < to; i++ {
				units[i] = uint16(buffer.Load(data, 2, i))
			}
		default:
			for i := from; i < to; i++ {
				chars[i] = data[i] & 0x7F
			}
		}
	})
}

// write turns a text into at most limit bytes, and returns how many. With nowhere to put
// them, it only counts. It allocates nothing.
func (k codec) write(vm *interp.VM, to []byte, text interp.Text, limit int) (int, error) {
	var done encoding.Progress
	var err error
	switch k {
	case utf8:
		done, err = encoding.ToUTF8(vm, to, text, limit)
	case hexadecimal:
		done, err = encoding.DecodeHex(vm, to, text.Slice(0, text.Len()&^1), limit)
	case base64, base64url:
		done, err = encoding.DecodeAnyBase64(vm, to, text, limit)
	default:
		size := 1
		if k == ucs2 {
			size = 2
		}
		n := min(text.Len(), limit/size)
		if done.Written = n * size; to != nil {
			err = vm.Bulk(n, interp.BytesPerFuel/2, func(from, end int) {
				for i := from; i < end; i++ {
					buffer.Store(to, size, i, uint64(text.At(i)))
				}
			})
		}
	}
	return done.Written, err
}

func (k codec) size(vm *interp.VM, s interp.Value) (int, error) {
	text, err := vm.Text(s)
	if err != nil {
		return 0, err
	}
	return k.write(vm, nil, text, encoding.Unlimited)
}

func (k codec) bytes(vm *interp.VM, s interp.Value) (interp.Value, error) {
	n, err := k.size(vm, s)
	if err != nil {
		return interp.Value{}, err
	}
	b, err := newBuffer(vm, int64(n))
	if err == nil {
		_, err = k.write(vm, buffer.Contents(vm, b), vm.View(s), n)
	}
	return b, err
}

func fromText(vm *interp.VM, s, name interp.Value) (interp.Value, error) {
	k, err := codecOf(vm, name)
	if err != nil {
		return interp.Value{}, err
	}
	return k.bytes(vm, s)
}

func byteLength(vm *interp.VM, c interp.Call) (_ interp.Value, err error) {
	if data, ok := webidl.Bytes(vm, c.Arg(0)); ok {
		return interp.Int(len(data)), nil
	} else if !c.Arg(0).IsString() {
		return interp.Value{}, wrongType(vm, "value", "a string, a typed array or an ArrayBuffer", c.Arg(0))
	}
	var name string
	if c.Arg(1).IsString() {
		if name, err = webidl.Word(vm, c.Arg(1)); err != nil {
			return interp.Value{}, err
		}
	}
	k, _ := codecNamed(name)
	n, err := k.size(vm, c.Arg(0))
	return interp.Int(n), err
}

func (k codec) slice(vm *interp.VM, this, start, end interp.Value) (interp.Value, error) {
	from, err := vm.ToClamped(start, 0, buffer.MaxBytes)
	to := int64(buffer.MaxBytes)
	if err == nil && !end.IsUndefined() {
		to, err = vm.ToClamped(end, 0, to)
	}
	if err != nil {
		return interp.Value{}, err
	}
	return k.text(vm, func() []byte { return part(vm, this, from, to) })
}

func toString(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	k, err := codecOf(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	return k.slice(vm, this, c.Arg(1), c.Arg(2))
}

func sliceWithCodec(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	return codec(c.Slot(0).Int()).slice(vm, this, c.Arg(0), c.Arg(1))
}

func (k codec) writeTo(vm *interp.VM, this, s, offset, length interp.Value) (interp.Value, error) {
	if !s.IsString() {
		return interp.Value{}, wrongType(vm, "text", "a string", s)
	}
	at, err := integer(vm, "offset", offset, 0, lengthOf(vm, this))
	if err != nil {
		return interp.Value{}, err
	}
	most, err := integer(vm, "length", length, buffer.MaxBytes, interp.MaxSafeInteger)
	if err == nil {
		err = vm.Flatten(s)
	}
	if err != nil {
		return interp.Value{}, err
	}
	to := part(vm, this, at, at+most)
	n, err := k.write(vm, to, vm.View(s), len(to))
	return interp.Int(n), err
}

// placesAndCodec sorts out the arguments after the first: two positions and an encoding,
// which may come in the place of either.
func placesAndCodec(c interp.Call) (first, second, name interp.Value) {
	switch {
	case c.Arg(1).IsString():
		return interp.Undefined, interp.Undefined, c.Arg(1)
	case c.Arg(2).IsString():
		return c.Arg(1), interp.Undefined, c.Arg(2)
	}
	return c.Arg(1), c.Arg(2), c.Arg(3)
}

func write(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	offset, length, name := placesAndCodec(c)
	k, err := codecOf(vm, name)
	if err == nil {
		_, err = integer(vm, "length", length, 0, lengthOf(vm, this))
	}
	if err != nil {
		return interp.Value{}, err
	}
	return k.writeTo(vm, this, c.Arg(0), offset, length)
}

func writeWithCodec(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	return codec(c.Slot(0).Int()).writeTo(vm, this, c.Arg(0), c.Arg(1), c.Arg(2))
}
