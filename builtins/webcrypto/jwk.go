package webcrypto

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/djs-go/djs/builtins/encoding"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/interp"
)

// jwkAlgorithm returns the alg of a key as a JSON Web Key.
func (k *key) jwkAlgorithm() string {
	switch {
	case k.hash != 0:
		return strings.TrimSuffix(algorithms[k.algorithm].jwk+strings.TrimPrefix(k.hash.String(), "SHA-"), "-1")
	case k.algorithm.isAES():
		return "A" + strconv.Itoa(8*len(k.secret())) + strings.TrimPrefix(k.algorithm.String(), "AES-")
	case k.algorithm == ecdsa:
		return "ES" + strings.Replace(strings.TrimPrefix(k.Kind.Curve(), "P-"), "521", "512", 1)
	}
	return k.algorithm.String()
}

func (t *task) writeJWK(k *key) interp.Value {
	o := t.newObject()
	t.put(o, "key_ops", t.usageList(k.usages))
	if t.put(o, "ext", interp.True); k.algorithm != ecdsa {
		t.putString(o, "alg", k.jwkAlgorithm())
	}
	if t.putString(o, "kty", k.Kind.KeyType()); k.Kind.Curve() != "" {
		t.putString(o, "crv", k.Kind.Curve())
	}
	for _, p := range k.Kind.Parts() {
		if k.Part[p] != nil {
			t.putString(o, p.String(), base64.RawURLEncoding.EncodeToString(k.Part[p]))
		}
	}
	return o
}

func (t *task) readJWK(k *key, o interp.Value) {
	if !o.IsObject() {
		t.typeError("a JSON Web Key", "an object", o)
	}
	if t.expect(o, "kty", true, k.Kind.KeyType()); k.Kind.Curve() != "" {
		t.expect(o, "crv", true, k.Kind.Curve())
	}
	for _, p := range k.Kind.Parts() {
		if v := t.member(o, p.String()); !v.IsUndefined() {
			k.Part[p] = t.base64url(p.String(), v)
		}
	}
	if alg := t.member(o, "alg"); k.algorithm != ed25519 || !alg.IsString() || t.word(alg) != "EdDSA" {
		t.expect(o, "alg", false, k.jwkAlgorithm())
	}
	if k.usages&signing != 0 {
		t.expect(o, "use", false, "sig")
	} else if k.usages != 0 {
		t.expect(o, "use", false, "enc")
	}
	if allowed := t.member(o, "key_ops"); !allowed.IsUndefined() {
		t.require(k.usages&^t.usages(allowed) == 0, domerror.Data, "the key_ops of the JSON Web Key do not have all the usages")
	}
	if ext := t.member(o, "ext"); k.extractable && !ext.IsUndefined() {
		t.require(t.vm.Truthy(ext), domerror.Data, "the JSON Web Key is not extractable")
	}
}

func (t *task) expect(o interp.Value, name string, required bool, want string) {
	if v := t.member(o, name); (required || !v.IsUndefined()) && t.word(v) != want {
		t.require(false, domerror.Data, "the "+name+` of the JSON Web Key must be "`+want+`", not `+t.vm.Describe(v))
	}
}

// base64url also takes plain base64, in which people often save keys.
func (t *task) base64url(name string, v interp.Value) []byte {
	vm := t.vm
	if !t.require(v.IsString() && vm.StringLen(v) > 0 && vm.StringLen(v) <= maxParameter, domerror.Data,
		"the "+name+" of the JSON Web Key must be a string of 1 to 65536 characters") || !t.ok(vm.Flatten(v)) {
		return nil
	}
	data := t.room(vm.StringLen(v) * 3 / 4)
	for _, dialect := range [...]encoding.Base64{{URL: true}, {}} {
		if t.err == nil {
			if done, err := dialect.Decode(vm, data, vm.View(v), encoding.Unlimited); t.ok(err) && done.Fault == "" {
				return bytes.Clone(data[:done.Written])
			}
		}
	}
	t.require(false, domerror.Data, "the "+name+" of the JSON Web Key is not base64url")
	return nil
}
