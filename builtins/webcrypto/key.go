package webcrypto

import (
	"crypto"
	"math/bits"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

// The fields of a CryptoKey. A script gets the first four, and changing those changes nothing.
const (
	keyType = iota
	keyExtractable
	keyAlgorithm
	keyUsages
	keyItself // an external cell
	keyFields
)

var (
	keyClass     = interp.NewClass("CryptoKey", keyFields)
	keyPrototype = family.NewPrototype(interp.ObjectPrototype)
)

var keyMethods = family.Table([]interp.Builtin{
	{Name: "get type", Fn: webidl.Getter(keyClass, keyType), Alloc: interp.AllocNone},
	{Name: "get extractable", Fn: webidl.Getter(keyClass, keyExtractable), Alloc: interp.AllocNone},
	{Name: "get algorithm", Fn: webidl.Getter(keyClass, keyAlgorithm), Alloc: interp.AllocNone},
	{Name: "get usages", Fn: webidl.Getter(keyClass, keyUsages), Alloc: interp.AllocNone},
}...)

func init() { traits.Set(keyClass, traits.Traits{Getters: keyMethods, Clone: cloneKey}) }

// A key is what a CryptoKey stands for. It is immutable once it has an object.
type key struct {
	keys.Key
	algorithm   algorithm
	hash        crypto.Hash // of HMAC and RSA
	usages      usages
	extractable bool
}

func (k *key) secret() []byte { return k.Part[keys.K] }

func (k *key) typeName() string {
	switch {
	case k.Kind == keys.Secret:
		return "secret"
	case k.IsPrivate():
		return "private"
	}
	return "public"
}

// permitted returns the usages that a key of this algorithm and type can have.
func (k *key) permitted() usages {
	all := algorithms[k.algorithm].usages
	switch {
	case k.Kind == keys.Secret:
		return all
	case k.IsPrivate():
		return all &^ public
	}
	return all & public
}

// blank reads the three arguments from this one on, which say what a new key is to be.
func (t *task) blank(first int, wanted usages) *key {
	given := t.Arg(first)
	k := &key{algorithm: t.algorithm(given, wanted), extractable: t.vm.Truthy(t.Arg(first + 1))}
	if k.Kind = algorithms[k.algorithm].kind; k.algorithm == ecdsa {
		k.Kind = t.curve(t.member(given, "namedCurve"))
	} else if algorithms[k.algorithm].jwk != "" {
		k.hash = t.hash(t.member(given, "hash"))
	}
	k.usages = t.usages(t.Arg(first + 2))
	t.checkUsages(k, algorithms[k.algorithm].usages)
	return k
}

func (t *task) checkUsages(k *key, permitted usages) {
	if wrong := k.usages &^ permitted; wrong != 0 {
		t.require(false, domerror.Syntax, "this key for "+k.algorithm.String()+" cannot have the usage "+wrong.first())
	}
}

func (u usages) first() string { return usageNames[bits.TrailingZeros8(uint8(u))] }

// finish checks what is common to all new keys, and makes the object.
func (t *task) finish(k *key) interp.Value {
	t.checkUsages(k, k.permitted())
	t.require(k.usages != 0 || k.typeName() == "public", domerror.Syntax, "a secret or private key needs at least one usage")
	return t.wrap(k)
}

func (t *task) wrap(k *key) interp.Value {
	vm, fields := t.vm, [keyFields]interp.Value{keyExtractable: interp.Bool(k.extractable), keyAlgorithm: t.describe(k), keyUsages: t.usageList(k.usages)}
	if t.err == nil {
		fields[keyType], t.err = vm.NewString(k.typeName())
	}
	if t.err == nil {
		fields[keyItself], t.err = vm.NewExternal(k)
	}
	if t.err != nil {
		return interp.Undefined
	}
	o := t.keep(vm.NewWithProto(keyClass, vm.Intrinsic(keyPrototype)))
	for i := 0; i < keyFields && t.err == nil; i++ {
		vm.SetField(o, i, fields[i])
	}
	return o
}

func (t *task) describe(k *key) interp.Value {
	o := t.newObject()
	switch t.putString(o, "name", k.algorithm.String()); {
	case k.algorithm == hmacAlgorithm, k.algorithm.isAES():
		t.put(o, "length", interp.Int(8*len(k.secret())))
	case k.algorithm == ecdsa:
		t.putString(o, "namedCurve", k.Kind.Curve())
	case k.Kind == keys.RSA:
		t.put(o, "modulusLength", interp.Int(k.Bits()))
		if b, vm := t.arrayBuffer(k.Part[keys.E]), t.vm; t.err == nil {
			bytes := vm.Intrinsic(buffer.Types[interp.Uint8].Prototype)
			t.put(o, "publicExponent", t.keep(buffer.NewTypedOver(vm, interp.Uint8, bytes, b, 0, buffer.ByteLength(vm, b))))
		}
	}
	if k.hash != 0 {
		hash := t.newObject()
		t.putString(hash, "name", k.hash.String())
		t.put(o, "hash", hash)
	}
	return o
}

func (t *task) unwrap(v interp.Value) *key {
	if t.vm.Is(v, keyClass) {
		return t.vm.External(t.vm.Field(v, keyItself)).(*key)
	}
	t.typeError("the key", "a CryptoKey", v)
	return &key{}
}

func cloneKey(vm *interp.VM, o interp.Value) (interp.Value, error) {
	t := task{vm: vm}
	twin := t.wrap(t.unwrap(o))
	return twin, t.err
}

// keyFor reads the first two arguments: an algorithm, and a key that may be used so with it.
func (t *task) keyFor(usage usages) *key {
	k := t.unwrap(t.Arg(1))
	if a := t.algorithm(t.Arg(0), usage); a != k.algorithm {
		t.require(false, domerror.InvalidAccess, "the key is for "+k.algorithm.String()+", not for "+a.String())
	} else if k.usages&usage == 0 {
		t.require(false, domerror.InvalidAccess, "the key does not have the usage "+usage.first())
	}
	return k
}

// afford pays for an operation of a key, and leases what Go allocates for it.
func (t *task) afford(k *key, op keys.Operation) bool {
	return t.pay(k.Price(op)) && t.ok(t.vm.Lease(8*k.Size()))
}
