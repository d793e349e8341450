package webcrypto

import (
	"strconv"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

const (
	tAlgorithm = interp.TString | interp.TObject
	tObject    = interp.TObject
)

var (
	takesKeyAndData = []interp.Types{tAlgorithm, tObject, tObject, tObject}
	takesImport     = []interp.Types{interp.TString, tObject, tAlgorithm, interp.TBoolean, tObject}
)

var subtleMethods = family.Table([]interp.Builtin{
	{Name: "encrypt", Length: 3, Fn: promising(encrypt), Alloc: interp.AllocTree, Takes: takesKeyAndData[:3]},
	{Name: "decrypt", Length: 3, Fn: promising(decrypt), Alloc: interp.AllocTree, Takes: takesKeyAndData[:3]},
	{Name: "sign", Length: 3, Fn: promising(sign), Alloc: interp.AllocShallow, Takes: takesKeyAndData[:3]},
	{Name: "verify", Length: 4, Fn: promising(verify), Alloc: interp.AllocShallow, Takes: takesKeyAndData},
	{Name: "digest", Length: 2, Fn: promising(digest), Alloc: interp.AllocConstant, Takes: takesKeyAndData[:2]},
	{Name: "generateKey", Length: 3, Fn: promising(generateKey), Alloc: interp.AllocShallow, Takes: takesImport[2:]},
	{Name: "deriveKey", Length: 5, Fn: promising(deriveKey), Alloc: interp.AllocTree, Takes: []interp.Types{tAlgorithm, tObject, tAlgorithm, interp.TBoolean, tObject}},
	{Name: "deriveBits", Length: 2, Fn: promising(deriveBits), Alloc: interp.AllocTree, Takes: []interp.Types{tAlgorithm, tObject, interp.TNumber}},
	{Name: "importKey", Length: 5, Fn: promising(importKey), Alloc: interp.AllocTree, Takes: takesImport},
	{Name: "exportKey", Length: 2, Fn: promising(exportKey), Alloc: interp.AllocShallow, Takes: takesImport[:2]},
}...)

// A task is one call of a method. It keeps its first error, after which its methods do
// nothing and return zeros.
type task struct {
	interp.Call
	vm  *interp.VM
	err error
}

//go:noinline
func promising(work func(*task) interp.Value) webidl.Fn {
	const fuelPerTask = 200
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		promise, err := vm.NewPromise()
		if err != nil {
			return interp.Value{}, err
		}
		t, result := &task{c, vm, webidl.Require(vm, c)}, interp.Undefined
		if t.pay(fuelPerTask) {
			result = work(t)
		}
		if t.err != nil {
			return promise, vm.RejectWith(promise, t.err)
		}
		return promise, vm.ResolvePromise(promise, result)
	}
}

func (t *task) ok(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err == nil
}

// keep returns the result of a step, or undefined if that failed.
func (t *task) keep(v interp.Value, err error) interp.Value {
	if t.ok(err) {
		return v
	}
	return interp.Undefined
}

// require fails the task unless something holds, and reports whether it goes on.
func (t *task) require(holds bool, kind domerror.Kind, message string) bool {
	if t.err == nil && !holds {
		t.err = kind.Throw(t.vm, message)
	}
	return t.err == nil
}

// accept fails the task with an error of the cryptography, if there is one.
func (t *task) accept(err error, kind domerror.Kind) bool {
	return t.err == nil && (err == nil || t.require(false, kind, err.Error()))
}

func (t *task) typeError(what, want string, got interp.Value) {
	if t.err == nil {
		t.err = t.vm.TypeError(what + " must be " + want + ", not " + t.vm.Describe(got))
	}
}

func (t *task) pay(fuel int64) bool {
	const piece = 2048
	for t.err == nil && t.ok(t.vm.Afford(fuel)) && fuel > 0 {
		t.err, fuel = t.vm.Charge(min(fuel, piece)), fuel-piece
	}
	return t.err == nil
}

// room returns Go memory that is leased.
func (t *task) room(n int) []byte {
	if t.err != nil || !t.ok(t.vm.Lease(int64(n))) || !t.pay(int64(n)/interp.BytesPerFuel) {
		return nil
	}
	return make([]byte, n)
}

func (t *task) random(n int) []byte {
	data := t.room(n)
	if t.err == nil {
		t.err = entropy(t.vm, t.Call, data)
	}
	return data
}

// The most bytes of an operand.
const (
	// maxParameter is for a key, a signature, a salt and the like.
	maxParameter = 64 << 10
	// maxMessage is for data that Go takes in one call, which cannot pause.
	maxMessage = 16 << 20
)

// view returns the raw bytes of an operand.
func (t *task) view(what string, v interp.Value, limit int) []byte {
	data, ok := webidl.Bytes(t.vm, v)
	if !ok {
		t.typeError(what, "an ArrayBuffer, a typed array or a DataView", v)
	} else if len(data) > limit {
		t.require(false, domerror.Operation, what+" may have at most "+strconv.Itoa(limit)+" bytes")
	}
	if t.err != nil {
		return nil
	}
	return data
}

// bytes returns a copy of them.
func (t *task) bytes(what string, v interp.Value, limit int) []byte {
	data := t.room(len(t.view(what, v, limit)))
	if t.err == nil {
		t.err = interp.Copy(t.vm, data, t.view(what, v, limit), 1)
	}
	return data
}

func (t *task) newBuffer(n int) interp.Value {
	if t.err != nil {
		return interp.Undefined
	}
	return t.keep(buffer.New(t.vm, int64(n)))
}

func (t *task) arrayBuffer(data []byte) interp.Value {
	b := t.newBuffer(len(data))
	if t.err == nil {
		t.err = interp.Copy(t.vm, buffer.Bytes(t.vm, b), data, 1)
	}
	return b
}

func (t *task) member(o interp.Value, name string) interp.Value {
	if t.err != nil || !o.IsObject() {
		return interp.Undefined
	}
	return t.keep(webidl.Option(t.vm, o, name))
}

func (t *task) word(v interp.Value) (word string) {
	if t.err == nil {
		word, t.err = webidl.Word(t.vm, v)
	}
	return word
}

// count converts a size.
func (t *task) count(what string, v interp.Value) int {
	if t.err != nil {
		return 0
	}
	n, err := t.vm.ToNumber(v)
	if t.ok(err) && n >= 0 && n <= buffer.MaxBytes {
		return int(n)
	}
	t.typeError(what, "a number from 0 to 2147483647", v)
	return 0
}

func (t *task) newObject() interp.Value {
	if t.err != nil {
		return interp.Undefined
	}
	return t.keep(t.vm.NewObject())
}

func (t *task) put(o interp.Value, name string, v interp.Value) {
	if t.err == nil {
		t.err = webidl.Put(t.vm, o, name, v)
	}
}

func (t *task) putString(o interp.Value, name, text string) {
	if t.err == nil {
		t.err = webidl.PutString(t.vm, o, name, text)
	}
}
