package keys

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"math/rand/v2"
)

// A Seed is the entropy from which a key pair is made.
type Seed = [32]byte

// GenerateOnCurve makes a private key, for the price of Checking.
func GenerateOnCurve(kind Kind, seed Seed) Key {
	for stream := rand.NewChaCha8(seed); ; {
		k := Key{Kind: kind}
		k.Part[D] = make([]byte, kinds[kind].size)
		if _, _ = stream.Read(k.Part[D]); kind == P521 {
			k.Part[D][0] &= 1
		}
		// At most one scalar in four billion is out of range.
		if k.Check() == nil {
			return k
		}
	}
}

func (k *Key) curve() elliptic.Curve {
	switch k.Kind {
	case P256:
		return elliptic.P256()
	case P384:
		return elliptic.P384()
	}
	return elliptic.P521()
}

func (k *Key) deriveECPoint() ([]byte, error) {
	private, err := ecdsa.ParseRawPrivateKey(k.curve(), k.Part[D])
	if err != nil {
		return nil, Fault("the key is not a scalar of " + k.Kind.Curve())
	}
	return private.PublicKey.Bytes()
}

func (k *Key) isOnCurve() bool {
	_, err := ecdsa.ParseUncompressedPublicKey(k.curve(), k.Point())
	return err == nil
}

// SignECDSA signs a digest. The signature is its two numbers side by side.
func (k *Key) SignECDSA(hash crypto.Hash, digest []byte) ([]byte, error) {
	private, err := ecdsa.ParseRawPrivateKey(k.curve(), k.Part[D])
	if err != nil {
		return nil, err
	}
	encoded, err := private.Sign(nil, digest, hash)
	if err != nil {
		return nil, err
	}
	size := kinds[k.Kind].size
	r := reader{data: encoded}
	r.enter(tagSequence)
	return join(padded(r.integer(), size), padded(r.integer(), size)), nil
}

// VerifyECDSA checks what SignECDSA makes.
func (k *Key) VerifyECDSA(digest, signature []byte) bool {
	size := kinds[k.Kind].size
	public, err := ecdsa.ParseUncompressedPublicKey(k.curve(), k.Point())
	return err == nil && len(signature) == 2*size &&
		ecdsa.VerifyASN1(public, digest, element(tagSequence, integer(signature[:size]), integer(signature[size:])))
}

// SignEd25519 signs a message, which it hashes twice.
func (k *Key) SignEd25519(message []byte) []byte {
	return ed25519.Sign(join(k.Part[D], k.Part[X]), message)
}

// VerifyEd25519 checks what SignEd25519 makes.
func (k *Key) VerifyEd25519(message, signature []byte) bool {
	return ed25519.Verify(k.Part[X], message, signature)
}

func padded(number []byte, size int) []byte {
	return join(make([]byte, max(0, size-len(number))), number)
}
