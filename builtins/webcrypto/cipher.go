package webcrypto

import (
	"crypto/aes"
	"crypto/cipher"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/interp"
)

// The prices of AES.
const (
	cipheredPerFuel = 4 // bytes
	fuelPerSchedule = 200
)

func encrypt(t *task) interp.Value { return t.gcm(t.keyFor(mayEncrypt), true) }

func decrypt(t *task) interp.Value { return t.gcm(t.keyFor(mayDecrypt), false) }

func (t *task) newGCM(k *key, iv []byte) (mode cipher.AEAD) {
	const usualIV, fullTag, shortestTag = 12, 128, 96
	bits := fullTag
	if v := t.member(t.Arg(0), "tagLength"); !v.IsUndefined() {
		bits = t.count("the tagLength", v)
	}
	block, err := aes.NewCipher(k.secret())
	switch {
	case err != nil, !t.pay(fuelPerSchedule + int64(len(iv))/cipheredPerFuel):
	case !t.require(len(iv) > 0, domerror.Operation, "the iv is empty"):
	case !t.require(bits == 32 || bits == 64 || bits >= shortestTag && bits <= fullTag && bits%8 == 0, domerror.Operation, "AES-GCM has no such tagLength"):
	case bits == fullTag:
		mode, err = cipher.NewGCMWithNonceSize(block, len(iv))
	case t.require(bits >= shortestTag && len(iv) == usualIV, domerror.NotSupported, "a tagLength below 128 must be at least 96, with an iv of 12 bytes"):
		mode, err = cipher.NewGCMWithTagSize(block, bits/8)
	}
	t.accept(err, domerror.Operation)
	return mode
}

func (t *task) gcm(k *key, seal bool) interp.Value {
	var additional []byte
	if v := t.member(t.Arg(0), "additionalData"); !v.IsUndefined() {
		additional = t.bytes("the additionalData", v, maxMessage)
	}
	iv := t.bytes("the iv", t.member(t.Arg(0), "iv"), maxParameter)
	mode := t.newGCM(k, iv)
	if t.err != nil {
		return interp.Undefined
	}
	limit, growth := maxMessage, mode.Overhead()
	if !seal {
		limit, growth = limit+growth, -growth
	}
	n := len(t.view("the data", t.Arg(2), limit))
	t.require(n+growth >= 0, domerror.Operation, "the data is shorter than its tag")
	t.pay(int64(n+len(additional)) / cipheredPerFuel)
	result := t.newBuffer(n + growth)
	if data := t.view("the data", t.Arg(2), limit); t.err == nil && seal {
		mode.Seal(buffer.Bytes(t.vm, result)[:0], iv, data, additional)
	} else if t.err == nil {
		_, err := mode.Open(buffer.Bytes(t.vm, result)[:0], iv, data, additional)
		t.require(err == nil, domerror.Operation, "the data could not be decrypted: it or the key or the parameters are wrong")
	}
	return result
}
