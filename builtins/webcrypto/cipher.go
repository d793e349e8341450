package webcrypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

// The prices of AES.
const (
	cipheredPerFuel = 4 // bytes
	fuelPerSchedule = 200
)

const notAuthentic = "the data could not be decrypted: it or the key or the parameters are wrong"

func encrypt(t *task) interp.Value { return t.cipher(mayEncrypt) }

func decrypt(t *task) interp.Value { return t.cipher(mayDecrypt) }

func (t *task) cipher(usage usages) interp.Value {
	k, seal := t.keyFor(usage), usage == mayEncrypt
	if k.algorithm == rsaOAEP {
		return t.oaep(k, seal)
	}
	iv := t.bytes("the iv", t.member(t.Arg(0), "iv"), maxParameter)
	if !t.pay(fuelPerSchedule + int64(len(iv))/cipheredPerFuel) {
		return interp.Undefined
	}
	switch block, err := aes.NewCipher(k.secret()); {
	case !t.accept(err, domerror.Operation):
		return interp.Undefined
	case k.algorithm == aesGCM:
		return t.gcm(block, iv, seal)
	default:
		return t.cbc(block, iv, seal)
	}
}

func (t *task) optionalBytes(name string, limit int) []byte {
	if v := t.member(t.Arg(0), name); !v.IsUndefined() {
		return t.bytes("the "+name, v, limit)
	}
	return nil
}

func (t *task) newGCM(block cipher.Block, iv []byte) (mode cipher.AEAD) {
	const usualIV, fullTag, shortestTag = 12, 128, 96
	bits := fullTag
	if v := t.member(t.Arg(0), "tagLength"); !v.IsUndefined() {
		bits = t.count("the tagLength", v)
	}
	var err error
	switch {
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

func (t *task) gcm(block cipher.Block, iv []byte, seal bool) interp.Value {
	additional, mode := t.optionalBytes("additionalData", maxMessage), t.newGCM(block, iv)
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
		t.require(err == nil, domerror.Operation, notAuthentic)
	}
	return result
}

func (t *task) cbc(block cipher.Block, iv []byte, seal bool) interp.Value {
	const size = aes.BlockSize
	t.require(len(iv) == size, domerror.Operation, "the iv of AES-CBC has 16 bytes")
	n, padding, newMode := len(t.view("the data", t.Arg(2), buffer.MaxBytes-size)), 0, cipher.NewCBCDecrypter
	if seal {
		padding, newMode = size-n%size, cipher.NewCBCEncrypter
	}
	t.require(seal || n > 0 && n%size == 0, domerror.Operation, notAuthentic)
	data := t.room(n + padding)
	if t.err != nil || !t.ok(interp.Copy(t.vm, data, t.view("the data", t.Arg(2), n), 1)) {
		return interp.Undefined
	}
	copy(data[n:], bytes.Repeat([]byte{byte(padding)}, padding))
	mode := newMode(block, iv)
	t.err = t.vm.Bulk(len(data)/size, size*interp.BytesPerFuel/cipheredPerFuel, func(from, to int) {
		mode.CryptBlocks(data[from*size:], data[from*size:to*size])
	})
	if !seal {
		var padded bool
		padding = int(data[n-1])
		data, padded = bytes.CutSuffix(data, bytes.Repeat(data[n-1:], padding))
		t.require(padded && padding >= 1 && padding <= size, domerror.Operation, notAuthentic)
	}
	return t.arrayBuffer(data)
}

func (t *task) oaep(k *key, seal bool) interp.Value {
	label := t.optionalBytes("label", maxParameter)
	data := t.bytes("the data", t.Arg(2), (k.Bits()+7)/8)
	t.pay(int64(len(label)) / hashedPerFuel)
	var err error
	if !seal && t.afford(k, keys.Signing) {
		data, err = k.DecryptRSA(k.hash, data, label)
		t.require(err == nil, domerror.Operation, notAuthentic)
	} else if seed := t.random(k.hash.Size()); t.afford(k, keys.Verifying) {
		data, err = k.EncryptRSA(k.hash, data, label, seed)
		t.accept(err, domerror.Operation)
	}
	return t.arrayBuffer(data)
}
