package webcrypto

import (
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

func (t *task) format() string {
	name := t.word(t.Arg(0))
	if name != "raw" && name != "jwk" && name != "spki" && name != "pkcs8" {
		t.typeError("the format", "raw, jwk, spki or pkcs8", t.Arg(0))
	}
	return name
}

// checkFormat sees that keys of this algorithm come in a format.
func (t *task) checkFormat(k *key, format string) bool {
	has := format == "jwk" && algorithms[k.algorithm].usages != deriving ||
		format == "raw" && k.Kind != keys.RSA ||
		(format == "spki" || format == "pkcs8") && k.Kind != keys.Secret
	return t.err == nil && (has || t.require(false, domerror.NotSupported, "a key for "+k.algorithm.String()+" has no format "+format))
}

func importKey(t *task) interp.Value {
	format, k := t.format(), t.blank(2, ^usages(0))
	switch {
	case !t.checkFormat(k, format):
	case format == "jwk":
		t.readJWK(k, t.Arg(1))
	case k.Kind == keys.Secret:
		k.Part[keys.K] = t.bytes("the key", t.Arg(1), maxParameter)
	case format == "raw":
		k.SetPoint(t.bytes("the key", t.Arg(1), maxParameter))
	default:
		if data := t.bytes("the key", t.Arg(1), maxParameter); t.pay(int64(len(data)) / 8) {
			parsed, err := keys.ParseDER(k.Kind, format == "pkcs8", data)
			k.Key = parsed
			t.accept(err, domerror.Data)
		}
	}
	if t.checkSecretLength(k, len(k.secret()), domerror.Data); k.algorithm == hmacAlgorithm {
		if length := t.member(t.Arg(2), "length"); !length.IsUndefined() {
			t.require(t.count("the length", length) == 8*len(k.secret()), domerror.Data, "the length is not that of the key")
		}
	}
	t.require(!k.extractable || k.permitted() != deriving, domerror.Syntax, "a key for PBKDF2 or HKDF cannot be extractable")
	if k.Kind != keys.Secret && t.afford(k, keys.Checking) {
		t.accept(k.Check(), domerror.Data)
	}
	return t.finish(k)
}

func exportKey(t *task) interp.Value {
	format, k := t.format(), t.unwrap(t.Arg(1))
	switch {
	case !t.require(k.extractable, domerror.InvalidAccess, "the key is not extractable") || !t.checkFormat(k, format):
	case !t.ok(t.vm.Lease(4*k.Size())) || !t.pay(k.Size()):
	case format == "jwk":
		return t.writeJWK(k)
	case k.IsPrivate() != (format == "pkcs8"):
		t.require(false, domerror.InvalidAccess, "a "+k.typeName()+" key has no format "+format)
	case k.Kind == keys.Secret:
		return t.arrayBuffer(k.secret())
	case format == "raw":
		return t.arrayBuffer(k.Point())
	default:
		return t.arrayBuffer(k.DER())
	}
	return interp.Undefined
}
