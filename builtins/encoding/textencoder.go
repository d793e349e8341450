package encoding

import (
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

var (
	encoderClass     = interp.NewClass("TextEncoder", 0)
	encoderPrototype = family.NewPrototype(interp.ObjectPrototype)
)

var encoderConstructor = family.Declare(interp.Builtin{Name: "TextEncoder", Fn: constructEncoder, Constructor: true, Alloc: interp.AllocConstant})

var encoderMethods = family.Table([]interp.Builtin{
	{Name: "get encoding", Fn: encoderEncoding, Alloc: interp.AllocNone},
	{Name: "encode", Fn: encode, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
	{Name: "encodeInto", Length: 2, Fn: encodeInto, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TString, interp.TObject)},
}...)

func encoderEncoding(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if _, err := c.ThisOf(encoderClass); err != nil {
		return interp.Value{}, err
	}
	return vm.NewString("utf-8")
}

func constructEncoder(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	return vm.NewFromConstructor(encoderClass, c.NewTarget(), encoderPrototype)
}

func encode(vm *interp.VM, c interp.Call) (interp.Value, error) {
	_, err := c.ThisOf(encoderClass)
	s := interp.EmptyString
	if err == nil && !c.Arg(0).IsUndefined() {
		s, err = vm.ToFlatString(c.Arg(0))
	}
	if err != nil {
		return interp.Value{}, err
	}
	size, err := ToUTF8(vm, nil, vm.View(s), Unlimited)
	if err != nil {
		return interp.Value{}, err
	}
	o, err := buffer.NewUint8Array(vm, int64(size.Written))
	if err != nil {
		return interp.Value{}, err
	}
	if text := vm.View(s); !text.Wide() && size.Written == size.Read {
		return o, interp.Copy(vm, buffer.Contents(vm, o), text.Latin1(), 1)
	}
	_, err = ToUTF8(vm, buffer.Contents(vm, o), vm.View(s), Unlimited)
	return o, err
}

func encodeInto(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if _, err := c.ThisOf(encoderClass); err != nil {
		return interp.Value{}, err
	}
	s, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if !buffer.IsUint8Array(vm, c.Arg(1)) {
		return interp.Value{}, vm.TypeError("encodeInto needs a Uint8Array to write to, not " + vm.Describe(c.Arg(1)))
	}
	to := buffer.Contents(vm, c.Arg(1))
	done, err := ToUTF8(vm, to, vm.View(s), len(to))
	if err != nil {
		return interp.Value{}, err
	}
	return done.Object(vm)
}

// ToUTF8 is a Decoder. A lone surrogate becomes U+FFFD.
func ToUTF8(vm *interp.VM, to []byte, text interp.Text, limit int) (done Progress, err error) {
	var pace pacer
	for n := text.Len(); done.Read < n; {
		if err := pace.reach(vm, done.Read); err != nil {
			return done, err
		}
		if !text.Wide() {
			paid := text.Latin1()[done.Read:min(n, pace.paidUpTo)]
			if ascii := interp.LeadingASCII(paid[:min(len(paid), limit-done.Written)]); ascii > 0 {
				if to != nil {
					copy(to[done.Written:], paid[:ascii])
				}
				done.Read, done.Written = done.Read+ascii, done.Written+ascii
				continue
			}
		}
		r, units, size := rune(text.At(done.Read)), 1, 1
		if r >= utf8.RuneSelf {
			vm.Accrue(3)
			if r, units = text.CodePointAt(done.Read); !utf8.ValidRune(r) {
				r = utf8.RuneError
			}
			size = utf8.RuneLen(r)
		}
		if size > limit-done.Written {
			break
		}
		if to != nil {
			utf8.EncodeRune(to[done.Written:], r)
		}
		done.Read, done.Written = done.Read+units, done.Written+size
	}
	return done, nil
}
