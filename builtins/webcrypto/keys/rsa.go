package keys

import (
	"bytes"
	"crypto"
	"crypto/rsa"
	"math/big"
	"math/bits"
)

// The sizes of a modulus, in bits. One operation on it cannot pause.
const (
	minModulus   = 1024
	maxModulus   = 8192
	maxGenerated = 4096
)

// powerPrice is the fuel for one modular power of numbers of so many bits.
func powerPrice(bits int64) int64 { return bits * bits * bits / 8000 }

func number(b []byte) *big.Int { return new(big.Int).SetBytes(b) }

func trimmed(number []byte) []byte { return bytes.TrimLeft(number, "\x00") }

// Bits returns the size of an RSA key's modulus.
func (k *Key) Bits() int {
	if n := trimmed(k.Part[N]); len(n) > 0 {
		return 8*(len(n)-1) + bits.Len8(n[0])
	}
	return 0
}

func exponentOf(e []byte) (int, error) {
	if n := number(e); n.BitLen() > 1 && n.BitLen() < 32 && n.Bit(0) == 1 {
		return int(n.Int64()), nil
	}
	return 0, Fault("the public exponent of an RSA key must be odd, and from 3 to 2^31 - 1")
}

func (k *Key) checkRSA() error {
	for p := N; p < parts; p++ {
		k.Part[p] = bytes.Clone(trimmed(k.Part[p]))
	}
	if !k.IsPrivate() {
		*k = k.Public()
	}
	if k.Bits() < minModulus || k.Bits() > maxModulus || number(k.Part[N]).Bit(0) == 0 {
		return Fault("the modulus of an RSA key must be odd, and have from 1024 to 8192 bits")
	}
	if _, err := exponentOf(k.Part[E]); err != nil || !k.IsPrivate() {
		return err
	}
	// The prices hold only for primes of about equal size, which all generators make.
	size := len(k.Part[N])
	for p := P; p < parts; p++ {
		if len(k.Part[p]) == 0 || len(k.Part[p]) > size/2+8 {
			return Fault("the part " + p.String() + " of the RSA key is missing or too long")
		}
	}
	if len(k.Part[D]) > size || k.privateRSA().Validate() != nil {
		return Fault("the parts of the RSA key do not match")
	}
	return nil
}

func (k *Key) publicRSA() *rsa.PublicKey {
	return &rsa.PublicKey{N: number(k.Part[N]), E: int(number(k.Part[E]).Int64())}
}

func (k *Key) privateRSA() *rsa.PrivateKey {
	return &rsa.PrivateKey{
		PublicKey: *k.publicRSA(), D: number(k.Part[D]), Primes: []*big.Int{number(k.Part[P]), number(k.Part[Q])},
		Precomputed: rsa.PrecomputedValues{Dp: number(k.Part[DP]), Dq: number(k.Part[DQ]), Qinv: number(k.Part[QI])},
	}
}

// SignRSA signs a digest: by PSS if there is a salt, and otherwise by PKCS #1 v1.5.
func (k *Key) SignRSA(hash crypto.Hash, digest, salt []byte) ([]byte, error) {
	if len(salt) == 0 {
		return rsa.SignPKCS1v15(nil, k.privateRSA(), hash, digest)
	}
	return rsa.SignPSS(bytes.NewReader(salt), k.privateRSA(), hash, digest, &rsa.PSSOptions{SaltLength: len(salt)})
}

// VerifyRSA checks what SignRSA makes.
func (k *Key) VerifyRSA(hash crypto.Hash, digest, signature []byte, saltLength int) bool {
	if saltLength == 0 {
		return rsa.VerifyPKCS1v15(k.publicRSA(), hash, digest, signature) == nil
	}
	return rsa.VerifyPSS(k.publicRSA(), hash, digest, signature, &rsa.PSSOptions{SaltLength: saltLength}) == nil
}

// EncryptRSA encrypts by OAEP, with as much entropy as the hash is long.
func (k *Key) EncryptRSA(hash crypto.Hash, message, label, entropy []byte) ([]byte, error) {
	return rsa.EncryptOAEP(hash.New(), bytes.NewReader(entropy), k.publicRSA(), message, label)
}

// DecryptRSA is the inverse of EncryptRSA.
func (k *Key) DecryptRSA(hash crypto.Hash, sealed, label []byte) ([]byte, error) {
	return rsa.DecryptOAEP(hash.New(), nil, k.privateRSA(), sealed, label)
}
