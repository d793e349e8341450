package webcrypto

import (
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

// secretLength returns the bytes of a new key for HMAC or AES.
func (t *task) secretLength(k *key, given interp.Value) int {
	length := t.member(given, "length")
	if k.algorithm == hmacAlgorithm && length.IsUndefined() {
		return k.hash.New().BlockSize()
	}
	bits := t.count("the length", length)
	t.require(bits%8 == 0, domerror.NotSupported, "the length of a key must be a multiple of 8")
	t.checkSecretLength(k, bits/8, domerror.Operation)
	return bits / 8
}

func (t *task) checkSecretLength(k *key, bytes int, kind domerror.Kind) {
	if k.algorithm.isAES() {
		t.require(bytes == 16 || bytes == 24 || bytes == 32, kind, "an AES key has 128, 192 or 256 bits")
	} else if k.algorithm == hmacAlgorithm {
		t.require(bytes > 0 && bytes <= maxParameter, kind, "an HMAC key has from 1 to 65536 bytes")
	}
}

func generateKey(t *task) interp.Value {
	k := t.blank(0, signing|ciphering)
	if k.Kind == keys.Secret {
		k.Part[keys.K] = t.random(t.secretLength(k, t.Arg(0)))
		return t.finish(k)
	}
	if !t.require(k.usages&^public != 0, domerror.Syntax, "the private key needs at least one usage") {
		return interp.Undefined
	}
	if k.Kind == keys.RSA {
		t.generateRSA(k)
	} else if seed := t.seed(); t.afford(k, keys.Checking) {
		k.Key = keys.GenerateOnCurve(k.Kind, seed)
	}
	open := &key{k.Public(), k.algorithm, k.hash, k.usages & public, true}
	k.usages &^= public
	pair := t.newObject()
	t.put(pair, "publicKey", t.finish(open))
	t.put(pair, "privateKey", t.finish(k))
	return pair
}

func (t *task) seed() (seed keys.Seed) {
	copy(seed[:], t.random(len(seed)))
	return seed
}

func (t *task) generateRSA(k *key) {
	const longestExponent, workingBytes = 64, 12 << 10
	bits := t.count("the modulusLength", t.member(t.Arg(0), "modulusLength"))
	exponent := t.bytes("the publicExponent", t.member(t.Arg(0), "publicExponent"), longestExponent)
	if seed := t.seed(); t.err == nil && t.ok(t.vm.Lease(workingBytes)) {
		made, err := keys.GenerateRSA(bits, exponent, seed, func(fuel int64) error { t.pay(fuel); return t.err })
		k.Key = made
		t.accept(err, domerror.Operation)
	}
}
