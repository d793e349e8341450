package webcrypto

import (
	"crypto"
	"crypto/hmac"
	"hash"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

// The prices of hashing.
const (
	hashedPerFuel = 2   // bytes
	fuelPerSum    = 150 // two blocks of the widest hash
)

// sum hashes an operand where it lies.
func (t *task) sum(h hash.Hash, v interp.Value) []byte {
	if data := t.view("the data", v, buffer.MaxBytes); t.pay(fuelPerSum) {
		t.err = t.vm.Bulk(len(data), interp.BytesPerFuel/hashedPerFuel, func(from, to int) { h.Write(data[from:to]) })
	}
	return h.Sum(nil)
}

// newMAC returns nil if the task has failed.
func (t *task) newMAC(h crypto.Hash, secret []byte) hash.Hash {
	if !t.pay(2*fuelPerSum + int64(len(secret))/hashedPerFuel) {
		return nil
	}
	return hmac.New(h.New, secret)
}

func (t *task) authenticate(k *key, v interp.Value) []byte {
	if mac := t.newMAC(k.hash, k.secret()); mac != nil {
		return t.sum(mac, v)
	}
	return nil
}

func digest(t *task) interp.Value { return t.arrayBuffer(t.sum(t.hash(t.Arg(0)).New(), t.Arg(1))) }

// scheme reads the hash of a signature by ECDSA or RSA, and the length of its salt if it has one.
func (t *task) scheme(k *key) (h crypto.Hash, saltLength int) {
	switch h = k.hash; k.algorithm {
	case ecdsa:
		h = t.hash(t.member(t.Arg(0), "hash"))
	case rsaPSS:
		saltLength = t.count("the saltLength", t.member(t.Arg(0), "saltLength"))
		// To Go, zero asks for the longest salt.
		t.require(saltLength > 0, domerror.NotSupported, "a saltLength of 0 is not supported")
		t.require(saltLength <= (k.Bits()+6)/8-h.Size()-2, domerror.Operation, "the saltLength is too large for the key")
	}
	return h, saltLength
}

// message pays for an operation of Ed25519, and returns its raw operand.
func (t *task) message(k *key, op keys.Operation, v interp.Value) []byte {
	t.afford(k, op)
	data := t.view("the data", v, maxMessage)
	t.pay(2 * int64(len(data)) / hashedPerFuel)
	return data
}

func sign(t *task) interp.Value {
	k, data := t.keyFor(maySign), t.Arg(2)
	var signature []byte
	var err error
	switch h, saltLength := t.scheme(k); {
	case t.err != nil:
	case k.algorithm == hmacAlgorithm:
		signature = t.authenticate(k, data)
	case k.algorithm == ed25519:
		if message := t.message(k, keys.Signing, data); t.err == nil {
			signature = k.SignEd25519(message)
		}
	default:
		var salt []byte
		if saltLength > 0 {
			salt = t.random(saltLength)
		}
		if sum := t.sum(h.New(), data); t.afford(k, keys.Signing) && k.algorithm == ecdsa {
			signature, err = k.SignECDSA(h, sum)
		} else if t.err == nil {
			signature, err = k.SignRSA(h, sum, salt)
		}
	}
	t.accept(err, domerror.Operation)
	return t.arrayBuffer(signature)
}

func verify(t *task) interp.Value {
	k, data := t.keyFor(mayVerify), t.Arg(3)
	h, saltLength := t.scheme(k)
	switch signature := t.bytes("the signature", t.Arg(2), maxMessage); {
	case t.err != nil:
		return interp.False
	case k.algorithm == hmacAlgorithm:
		return interp.Bool(hmac.Equal(t.authenticate(k, data), signature))
	case k.algorithm == ed25519:
		message := t.message(k, keys.Verifying, data)
		return interp.Bool(t.err == nil && k.VerifyEd25519(message, signature))
	case k.algorithm == ecdsa:
		sum := t.sum(h.New(), data)
		return interp.Bool(t.afford(k, keys.Verifying) && k.VerifyECDSA(sum, signature))
	default:
		sum := t.sum(h.New(), data)
		return interp.Bool(t.afford(k, keys.Verifying) && k.VerifyRSA(h, sum, signature, saltLength))
	}
}
