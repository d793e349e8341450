package webcrypto_test

import (
	_ "embed"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

//go:embed testdata/exchange.js
var exchange string

func withEntropy(t testing.TB, seed byte, config interp.Config) *interp.VM {
	stream := rand.NewChaCha8([32]byte{seed})
	config.Host.Entropy = func(into []byte) error {
		_, err := stream.Read(into)
		return err
	}
	return jstest.New(t, config)
}

const allChecks = "70 checks"

func TestResultsAreAFunctionOfTheEntropy(t *testing.T) {
	const all = `offer().then(text => text + "\n" + crypto.randomUUID() + crypto.getRandomValues(new Uint16Array(3)))`
	first, sliced := withEntropy(t, 1, interp.Config{}), withEntropy(t, 1, interp.Config{})
	made := jstest.Eval(first, exchange+all)
	var worst int64
	assert.Equal(t, made, jstest.EvalWith(sliced, exchange+all, jstest.Budget, func(debt int64) (int64, error) {
		worst = max(worst, debt)
		return debt + 97, nil
	}))
	assert.Equal(t, first.FuelUsed(), sliced.FuelUsed())
	assert.Less(t, worst, int64(20_000))

	stressed := withEntropy(t, 2, interp.Config{Heap: heap.Config{Stress: 20}})
	offer, _, _ := strings.Cut(made, "\n")
	assert.Equal(t, allChecks, jstest.Eval(stressed, exchange+"check("+offer+")"))
	assert.NotContains(t, made, jstest.Eval(stressed, `subtle.generateKey("Ed25519", true, ["sign"]).then(pair => subtle.exportKey("raw", pair.publicKey)).then(hex)`))
}

func TestKeysAndSignaturesCrossToNodeAndBack(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	vm := withEntropy(t, 3, interp.Config{})
	node := exec.Command("node", "-")
	node.Stdin = strings.NewReader("{" + exchange + "Promise.all([offer(), check(" + jstest.Eval(vm, exchange+"offer()") + `)]).then(all => console.log(all.join("\n"))) }`)
	out, err := node.Output()
	require.NoError(t, err)
	offer, verdict, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	assert.Equal(t, allChecks, verdict)
	assert.Equal(t, allChecks, jstest.Eval(vm, "check("+offer+")"))
}

const prelude = `var s = crypto.subtle, bytes = n => new Uint8Array(n), all = (...list) => Promise.all(list.map(p => p.then(() => "ok", e => e.name))),
	aes = s.importKey("raw", bytes(16), "aes-gcm", false, ["encrypt", "decrypt"]), gcm = {name: "AES-GCM", iv: bytes(12)}, p256 = {name: "ECDSA", namedCurve: "P-256"}; `

func TestKnownAnswers(t *testing.T) {
	jstest.Cases{
		{prelude + `s.digest("sha-256", Buffer.from("abc")).then(b => new Uint8Array(b).toHex())`, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
		{prelude + `aes.then(k => s.encrypt(gcm, structuredClone(k), bytes(16))).then(b => new Uint8Array(b).toHex())`, "0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf"},
	}.Run(t)
}

func TestRefusals(t *testing.T) {
	jstest.Cases{
		{`crypto.randomUUID()`, "throws NotSupportedError: randomUUID needs entropy, and the host has not given any with the option WithEntropy"},
		{`crypto.getRandomValues(new Int8Array(1))`, "throws NotSupportedError: getRandomValues needs entropy…"},
		{`crypto.subtle.generateKey("Ed25519", true, ["sign"])`, "throws NotSupportedError: generateKey needs entropy…"},
		{prelude + `aes.then(k => (k.usages.push("sign"), all(s.decrypt(gcm, k, bytes(20)), s.decrypt(gcm, k, bytes(3)), s.sign("HMAC", k, bytes(1)), s.exportKey("raw", k), s.encrypt("AES-GCM", k, bytes(1)), s.encrypt(gcm, {}, bytes(1)), s.digest("MD5", bytes(1)), s.digest("SHA-1", "text"))))`,
			"OperationError,OperationError,InvalidAccessError,InvalidAccessError,TypeError,TypeError,NotSupportedError,TypeError"},
		{prelude + `all(...[["raw", bytes(15), gcm, true, ["encrypt"]], ["raw", bytes(16), gcm, true, []], ["raw", bytes(16), gcm, true, ["sign"]], ["spki", bytes(16), gcm, true, ["encrypt"]],
			["raw", bytes(65).fill(4), p256, true, []], ["pkcs8", Uint8Array.of(48, 130, 9), p256, true, ["sign"]], ["raw", bytes(31), "Ed25519", true, []],
			["jwk", {kty: "OKP", crv: "Ed25519", x: "A".repeat(43), d: "A".repeat(43)}, "Ed25519", true, ["sign"]], ["jwk", {kty: "oct", k: "A".repeat(22), alg: "A256GCM"}, gcm, true, ["encrypt"]],
			["jwk", {kty: "RSA", n: "_".repeat(1400), e: "AQAB"}, {name: "RSA-PSS", hash: "SHA-1"}, true, []]].map(args => s.importKey(...args)))`,
			"DataError,SyntaxError,SyntaxError,NotSupportedError,DataError,DataError,DataError,DataError,DataError,DataError"},
		{prelude + `s.importKey("spki", Buffer.from("-----BEGIN PUBLIC KEY-----"), p256, true, [])`, "throws DataError: the key is PEM text…"},
	}.Run(t)
}

func TestLongWorkIsPaidFirst(t *testing.T) {
	for _, source := range []string{
		`s.importKey("raw", bytes(1), "PBKDF2", false, ["deriveBits"]).then(k => s.deriveBits({name: "PBKDF2", hash: "SHA-1", salt: bytes(1), iterations: 2e9}, k, 8))`,
		`s.generateKey({name: "RSA-PSS", hash: "SHA-1", modulusLength: 4096, publicExponent: Uint8Array.of(3)}, true, ["sign"])`,
		`aes.then(k => s.encrypt(gcm, k, bytes(4e6)))`,
		`s.digest("SHA-1", bytes(4e6))`,
	} {
		assert.Equal(t, "ends out of fuel", jstest.EvalWith(withEntropy(t, 1, interp.Config{}), prelude+source, 500_000, nil), source)
	}
	assert.Equal(t, "throws OperationError: the data may have at most 16777216 bytes",
		jstest.Eval(jstest.New(t, interp.Config{}), prelude+`aes.then(k => s.encrypt(gcm, k, bytes(2 ** 24 + 1)))`))
}
