package webcrypto

import (
	"crypto"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"slices"
	"strings"

	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

// usages is a set of what a key may do.
type usages uint8

const (
	mayEncrypt usages = 1 << iota
	mayDecrypt
	maySign
	mayVerify
	mayDeriveKey
	mayDeriveBits
	mayWrap
	mayUnwrap

	signing   = maySign | mayVerify
	ciphering = mayEncrypt | mayDecrypt | mayWrap | mayUnwrap
	deriving  = mayDeriveKey | mayDeriveBits
	// public is all that the public key of a pair may do, and the private one may not.
	public = mayEncrypt | mayVerify | mayWrap
)

var usageNames = [...]string{"encrypt", "decrypt", "sign", "verify", "deriveKey", "deriveBits", "wrapKey", "unwrapKey"}

type algorithm uint8

const (
	hmacAlgorithm algorithm = iota
	aesGCM
	aesCBC
	pbkdf2
	hkdf
	ecdsa
	ed25519
	rsaPKCS1
	rsaPSS
	rsaOAEP
)

var algorithms = [...]struct {
	name   string
	usages usages
	kind   keys.Kind // for ECDSA, until the curve is known
	// jwk is the start of the alg of a JSON Web Key, if that names the key's hash.
	jwk string
}{
	hmacAlgorithm: {"HMAC", signing, keys.Secret, "HS"},
	aesGCM:        {"AES-GCM", ciphering, keys.Secret, ""},
	aesCBC:        {"AES-CBC", ciphering, keys.Secret, ""},
	pbkdf2:        {"PBKDF2", deriving, keys.Secret, ""},
	hkdf:          {"HKDF", deriving, keys.Secret, ""},
	ecdsa:         {"ECDSA", signing, keys.P256, ""},
	ed25519:       {"Ed25519", signing, keys.Ed25519, ""},
	rsaPKCS1:      {"RSASSA-PKCS1-v1_5", signing, keys.RSA, "RS"},
	rsaPSS:        {"RSA-PSS", signing, keys.RSA, "PS"},
	rsaOAEP:       {"RSA-OAEP", ciphering, keys.RSA, "RSA-OAEP-"},
}

func (a algorithm) String() string { return algorithms[a].name }

func (a algorithm) isAES() bool { return a == aesGCM || a == aesCBC }

// name reads what is given as a string, or as an object with a name.
func (t *task) name(what string, v interp.Value) string {
	if v.IsObject() {
		v = t.member(v, "name")
	}
	if v.IsUndefined() {
		t.typeError(what, "a name or an object with a name", v)
	}
	return t.word(v)
}

// algorithm reads the name of one that has some of these usages.
func (t *task) algorithm(v interp.Value, wanted usages) algorithm {
	name := t.name("the algorithm", v)
	var known []string
	for a := range algorithms {
		if about := &algorithms[a]; about.usages&wanted != 0 {
			if known = append(known, about.name); strings.EqualFold(about.name, name) {
				return algorithm(a)
			}
		}
	}
	t.require(false, domerror.NotSupported, t.Name()+` does not support "`+name+`", only `+strings.Join(known, ", "))
	return 0
}

func (t *task) hash(v interp.Value) crypto.Hash {
	name := t.name("the hash", v)
	for _, h := range [...]crypto.Hash{crypto.SHA1, crypto.SHA256, crypto.SHA384, crypto.SHA512} {
		if strings.EqualFold(h.String(), name) {
			return h
		}
	}
	t.require(false, domerror.NotSupported, `the hash "`+name+`" is not supported, only SHA-1, SHA-256, SHA-384, SHA-512`)
	return crypto.SHA256
}

func (t *task) curve(v interp.Value) keys.Kind {
	if v.IsUndefined() {
		t.typeError("the namedCurve", "a string", v)
	}
	name := t.word(v)
	for kind := keys.P256; kind <= keys.P521; kind++ {
		if kind.Curve() == name {
			return kind
		}
	}
	t.require(false, domerror.NotSupported, `the curve "`+name+`" is not supported, only P-256, P-384, P-521`)
	return keys.P256
}

func (t *task) usages(v interp.Value) (set usages) {
	if t.err != nil {
		return 0
	}
	if list := t.keep(webidl.List(t.vm, v, "the key's usages")); t.err == nil {
		t.ok(webidl.Each(t.vm, list, func(item interp.Value) error {
			if i := slices.Index(usageNames[:], t.word(item)); i >= 0 {
				set |= 1 << i
			} else {
				t.typeError("a usage", "one of "+strings.Join(usageNames[:], ", "), item)
			}
			return t.err
		}))
	}
	return set
}

func (t *task) usageList(set usages) interp.Value {
	if t.err != nil {
		return interp.Undefined
	}
	list := t.keep(t.vm.NewArray())
	for i, name := range usageNames {
		if set&(1<<i) != 0 && t.err == nil {
			if s := t.keep(t.vm.NewString(name)); t.err == nil {
				t.err = t.vm.Append(list, s)
			}
		}
	}
	return list
}
