// Package webcrypto is the global crypto. It is part of the engine's insides.
//
// Entropy comes only from the host, and results are a function of it alone. A method of
// subtle does all its work before it returns its promise. Hashing pays as it goes. What
// Go does in one call has a bounded size, and is paid for first, in pieces between which
// the run can pause.
package webcrypto

import (
	"encoding/hex"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

var (
	family          = interp.NewFamily("crypto", "Crypto", "SubtleCrypto", "CryptoKey")
	cryptoPrototype = family.NewPrototype(interp.ObjectPrototype)
	subtlePrototype = family.NewPrototype(interp.ObjectPrototype)
	subtleObject    = family.NewIntrinsic()
)

var constructors = family.Table([]interp.Builtin{
	{Name: "Crypto", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone},
	{Name: "SubtleCrypto", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone},
	{Name: "CryptoKey", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone},
}...)

var cryptoMethods = family.Table([]interp.Builtin{
	{Name: "getRandomValues", Length: 1, Fn: getRandomValues, Alloc: interp.AllocNone, Takes: []interp.Types{interp.TObject}},
	{Name: "randomUUID", Fn: randomUUID, Alloc: interp.AllocConstant},
	{Name: "get subtle", Fn: getSubtle, Alloc: interp.AllocNone},
}...)

func init() { family.Installs(install) }

func install(in *interp.Installer) {
	webidl.Interface(in, &constructors[0], cryptoPrototype, cryptoMethods)
	webidl.Interface(in, &constructors[1], subtlePrototype, subtleMethods)
	webidl.Interface(in, &constructors[2], keyPrototype, keyMethods)
	in.Remember(subtleObject, in.Object(interp.ClassObject, subtlePrototype))
	in.Global("crypto", in.Object(interp.ClassObject, cryptoPrototype))
}

func getSubtle(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	return vm.Intrinsic(subtleObject), nil
}

// entropy fills raw bytes from the host.
func entropy(vm *interp.VM, c interp.Call, into []byte) error {
	const piece, fuelPerPiece = 1024, 100
	source := vm.Config().Host.Entropy
	if source == nil {
		return domerror.NotSupported.Throw(vm, c.Name()+" needs entropy, and the host has not given any with the option WithEntropy")
	}
	room := make([]byte, min(piece, len(into)))
	for len(into) > 0 {
		room = room[:min(piece, len(into))]
		if err := vm.Charge(fuelPerPiece + int64(len(room))/2); err != nil {
			return err
		}
		if err := source(room); err != nil {
			return err
		}
		into = into[copy(into, room):]
	}
	return nil
}

func getRandomValues(vm *interp.VM, c interp.Call) (interp.Value, error) {
	const most = 65536
	array := c.Arg(0)
	switch {
	case !vm.Is(array, interp.ClassTypedArray) || buffer.KindOf(vm, array).IsFloat():
		return interp.Value{}, domerror.TypeMismatch.Throw(vm, "getRandomValues needs a typed array of integers")
	case len(buffer.Contents(vm, array)) > most:
		return interp.Value{}, domerror.QuotaExceeded.Throw(vm, "getRandomValues fills at most 65,536 bytes")
	}
	return array, entropy(vm, c, buffer.Contents(vm, array))
}

func randomUUID(vm *interp.VM, c interp.Call) (interp.Value, error) {
	var id [16]byte
	if err := entropy(vm, c, id[:]); err != nil {
		return interp.Value{}, err
	}
	const version, variant = 0x40, 0x80
	id[6], id[8] = id[6]&0x0F|version, id[8]&0x3F|variant
	digits := hex.EncodeToString(id[:])
	return vm.NewString(digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:])
}
