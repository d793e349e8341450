// Package encoding turns bytes into text and back: atob, btoa, TextEncoder,
// TextDecoder, and the codecs behind Uint8Array's base64 and hex and behind Buffer. It is
// part of the engine's insides.
package encoding

import (
	"math"

	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/interp"
)

var globals = interp.Table([]interp.Builtin{
	{Name: "atob", Length: 1, Fn: atob, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
	{Name: "btoa", Length: 1, Fn: btoa, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
}...)

// Install adds atob and btoa to a realm.
func Install(in *interp.Installer) { in.Methods(in.Intrinsic(interp.GlobalObject), globals) }

var family = interp.NewReservedFamily("TextEncoder", "TextDecoder")

func init() {
	family.Installs(installCoders)
	traits.Set(encoderClass, traits.Traits{Getters: encoderMethods[:1], Clone: traits.AsObject})
	traits.Set(decoderClass, traits.Traits{Getters: decoderMethods[:3], Clone: traits.AsObject})
}

func installCoders(in *interp.Installer) {
	in.Class(encoderConstructor, encoderPrototype)
	in.Methods(in.Intrinsic(encoderPrototype), encoderMethods)
	in.Tag(in.Intrinsic(encoderPrototype), "TextEncoder")
	in.Class(decoderConstructor, decoderPrototype)
	in.Methods(in.Intrinsic(decoderPrototype), decoderMethods)
	in.Tag(in.Intrinsic(decoderPrototype), "TextDecoder")
}

// A Decoder turns text into at most limit bytes, and pays as it goes. With nowhere
// to put them, it only counts. It allocates nothing.
type Decoder func(vm *interp.VM, to []byte, text interp.Text, limit int) (Progress, error)

// Unlimited is a limit that no text reaches.
const Unlimited = math.MaxInt32

// Progress says how many code units have become how many bytes.
type Progress struct {
	Read, Written int
	// Fault, if it is not empty, is what is wrong with the text that follows.
	Fault string
}

var progressRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, interp.Name("read"), interp.Name("written"))

// Object returns the counts as a script gets them.
func (p Progress) Object(vm *interp.VM) (interp.Value, error) {
	return vm.NewRecord(progressRecord, interp.Int(p.Read), interp.Int(p.Written))
}

// A pacer pays for a scan of code units that may stop early, a stretch at a time.
type pacer struct{ paidUpTo int }

// reach sees to it that unit i is paid for.
func (p *pacer) reach(vm *interp.VM, i int) error {
	if i < p.paidUpTo {
		return nil
	}
	return p.extend(vm)
}

func (p *pacer) extend(vm *interp.VM) error {
	stretch := min(8+p.paidUpTo/4, 1024)
	p.paidUpTo += stretch
	return vm.Charge(int64(stretch))
}

func soleString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if c.Len() == 0 {
		return interp.Value{}, vm.TypeError(c.Name() + " needs a string")
	}
	return vm.ToFlatString(c.Arg(0))
}

func atob(vm *interp.VM, c interp.Call) (interp.Value, error) {
	text, err := soleString(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	size, err := Base64{}.Decode(vm, nil, vm.View(text), Unlimited)
	if err != nil {
		return interp.Value{}, err
	}
	if size.Fault != "" {
		return interp.Value{}, domerror.InvalidCharacter.Throw(vm, size.Fault)
	}
	s, err := vm.AllocString(int64(size.Written), false)
	if err != nil {
		return interp.Value{}, err
	}
	_, err = Base64{}.Decode(vm, vm.View(s).Latin1(), vm.View(text), Unlimited)
	return s, err
}

func btoa(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := soleString(vm, c)
	if err == nil && vm.View(s).Wide() {
		s, err = narrow(vm, s)
	}
	if err != nil {
		return interp.Value{}, err
	}
	return Base64{}.Encode(vm, func() []byte { return vm.View(s).Latin1() })
}

// narrow copies a wide string to one with a byte for each unit.
func narrow(vm *interp.VM, wide interp.Value) (interp.Value, error) {
	s, err := vm.AllocString(int64(vm.StringLen(wide)), false)
	if err != nil {
		return interp.Value{}, err
	}
	var seen uint16
	chars, units := vm.View(s).Latin1(), vm.View(wide).UTF16()
	err = vm.Bulk(len(units), interp.BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			chars[i] = byte(units[i])
			seen |= units[i]
		}
	})
	if err == nil && seen > 0xFF {
		err = domerror.InvalidCharacter.Throw(vm, "btoa takes only characters up to U+00FF; for any text, use new TextEncoder().encode(text).toBase64()")
	}
	return s, err
}
