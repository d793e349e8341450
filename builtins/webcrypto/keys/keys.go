// Package keys is the cryptography behind crypto.subtle that knows nothing of the VM:
// the material of keys, its encodings, and signatures, on Go's crypto packages.
//
// A Key is plain bytes, and immutable once Check has passed it. Go's own key types are
// built anew for each operation, so nothing is held that a sandbox has not leased. Every
// operation on a key has a bounded size and a price, which the caller pays first.
//
// Results depend on the arguments alone. Go's generators of keys, and ECDSA's signer,
// ignore the source of randomness that they are given, so keys are made here from a
// seed, and ECDSA signs as RFC 6979 says.
package keys

import (
	"bytes"
	"crypto/ed25519"
)

// A Fault says why a key or an operation is refused.
type Fault string

func (f Fault) Error() string { return string(f) }

// A Kind is the mathematics of a key.
type Kind uint8

// The kinds.
const (
	Secret Kind = iota
	P256
	P384
	P521
	Ed25519
	RSA
)

// A Part is one of the numbers of a key, big-endian, under its name in a JSON Web Key.
type Part uint8

// The parts. Those from D on are private, and RSA's are in the order of PKCS #1.
const (
	K Part = iota
	X
	Y
	N
	E
	D
	P
	Q
	DP
	DQ
	QI
	parts
)

func (p Part) String() string {
	return [...]string{"k", "x", "y", "n", "e", "d", "p", "q", "dp", "dq", "qi"}[p]
}

type description struct {
	keyType, curve string // as a JSON Web Key has them
	parts          []Part
	// identifier is the contents of the AlgorithmIdentifier, in DER.
	identifier string
	// size is the bytes of a coordinate or a scalar.
	size int
	// fuel is the price of multiplying the curve's base point.
	fuel int64
}

const ecIdentifier = "\x06\x07\x2a\x86\x48\xce\x3d\x02\x01"

var kinds = [...]description{
	Secret:  {"oct", "", []Part{K}, "", 0, 0},
	P256:    {"EC", "P-256", []Part{X, Y, D}, ecIdentifier + "\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07", 32, 5000},
	P384:    {"EC", "P-384", []Part{X, Y, D}, ecIdentifier + "\x06\x05\x2b\x81\x04\x00\x22", 48, 40_000},
	P521:    {"EC", "P-521", []Part{X, Y, D}, ecIdentifier + "\x06\x05\x2b\x81\x04\x00\x23", 66, 110_000},
	Ed25519: {"OKP", "Ed25519", []Part{X, D}, "\x06\x03\x2b\x65\x70", 32, 4000},
	RSA:     {"RSA", "", []Part{N, E, D, P, Q, DP, DQ, QI}, "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x01\x05\x00", 0, 0},
}

// KeyType returns the kty of a JSON Web Key.
func (k Kind) KeyType() string { return kinds[k].keyType }

// Curve returns the name of the curve, if there is one.
func (k Kind) Curve() string { return kinds[k].curve }

// Parts lists the parts that a key may have.
func (k Kind) Parts() []Part { return kinds[k].parts }

// A Key is secret, or public, or private. A private one has the public parts too.
type Key struct {
	Kind Kind
	Part [parts][]byte
}

// IsPrivate reports whether the key is the private one of a pair.
func (k *Key) IsPrivate() bool { return k.Part[D] != nil }

// Public returns the public key of a pair.
func (k *Key) Public() Key {
	public := Key{Kind: k.Kind}
	copy(public.Part[:D], k.Part[:D])
	return public
}

// Size bounds the bytes that the key holds.
func (k *Key) Size() int64 {
	size := int64(320)
	for _, part := range k.Part {
		size += int64(len(part)) + 16
	}
	return size
}

// An Operation is something that has a price.
type Operation uint8

// The operations.
const (
	Checking  Operation = iota // also making a key on a curve
	Signing                    // also decrypting
	Verifying                  // also encrypting
)

// Price returns the fuel for an operation, apart from hashing a message.
func (k *Key) Price(op Operation) int64 {
	if k.Kind != RSA {
		return kinds[k.Kind].fuel * [...]int64{Checking: 1, Signing: 3, Verifying: 4}[op]
	}
	bits := int64(min(k.Bits(), maxModulus))
	price := bits * bits / 200
	if op == Verifying {
		price *= 2
	} else if k.IsPrivate() {
		price *= 3
	}
	if op == Signing {
		price += 2 * powerPrice(bits/2)
	}
	return price
}

// Check sees that the parts of a new key fit each other, and adds any public ones that
// a private key on a curve lacks.
func (k *Key) Check() error {
	switch k.Kind {
	case Secret:
		return nil
	case RSA:
		return k.checkRSA()
	}
	size := kinds[k.Kind].size
	if k.IsPrivate() {
		point, err := k.derivePoint()
		if err != nil {
			return err
		}
		if k.Part[X] != nil && !bytes.Equal(point, k.Point()) {
			return Fault("the public and the private part of the key do not match")
		}
		k.SetPoint(point)
		return nil
	}
	if len(k.Part[X]) == size && (k.Kind == Ed25519 || k.isOnCurve()) {
		return nil
	}
	return Fault("the key is not an uncompressed point of " + k.Kind.Curve())
}

func (k *Key) derivePoint() ([]byte, error) {
	if k.Kind != Ed25519 {
		return k.deriveECPoint()
	}
	if len(k.Part[D]) != ed25519.SeedSize {
		return nil, Fault("a private Ed25519 key has 32 bytes")
	}
	return ed25519.NewKeyFromSeed(k.Part[D])[ed25519.SeedSize:], nil
}

// Point returns the public key on a curve, in the format "raw".
func (k *Key) Point() []byte {
	if k.Kind == Ed25519 {
		return k.Part[X]
	}
	return join([]byte{uncompressed}, k.Part[X], k.Part[Y])
}

const uncompressed = 4

// SetPoint is the inverse of Point, before Check.
func (k *Key) SetPoint(point []byte) {
	if size := kinds[k.Kind].size; k.Kind != Ed25519 && len(point) == 1+2*size && point[0] == uncompressed {
		k.Part[X], k.Part[Y] = point[1:][:size], point[1+size:]
	} else {
		k.Part[X] = point
	}
}

func join(pieces ...[]byte) []byte { return bytes.Join(pieces, nil) }
