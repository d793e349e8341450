package webcrypto_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// BenchmarkFuel times a unit of fuel in the methods that take a key, which the probe cannot call.
func BenchmarkFuel(b *testing.B) {
	const setup = `var s = crypto.subtle, short = new Uint8Array(16), long = new Uint8Array(1 << 20), pair, key, other, signature, saved,
		rsa = modulusLength => ({name: "RSA-PSS", hash: "SHA-512", saltLength: 32, modulusLength, publicExponent: Uint8Array.of(127, 255, 255, 255)}),
		ec = namedCurve => ({name: "ECDSA", hash: "SHA-512", namedCurve}),
		generate = () => s.generateKey(algorithm, true, ["sign", "verify"]),
		prepare = async () => {
			pair = await generate(), key = pair.privateKey ?? pair, other = pair.publicKey ?? pair;
			signature = await s.sign(algorithm, key, short), saved = await s.exportKey("jwk", key);
		};`
	measure := func(name string, vm *interp.VM, call string) {
		b.Run(name, func(b *testing.B) {
			const fuel = 10_000_000
			for b.Loop() {
				require.Equal(b, "ends out of fuel", jstest.EvalWith(vm, "for (;;) "+call, fuel, nil))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/fuel, "ns/unit")
		})
	}
	for name, algorithm := range map[string]string{
		"HMAC": `{name: "HMAC", hash: "SHA-512"}`, "Ed25519": `"Ed25519"`, "P-256": `ec("P-256")`, "P-384": `ec("P-384")`, "P-521": `ec("P-521")`,
		"RSA-1024": `rsa(1024)`, "RSA-2064": `rsa(2064)`, "RSA-4096": `rsa(4096)`,
	} {
		vm := withEntropy(b, 1, interp.Config{})
		require.Equal(b, "undefined", jstest.EvalWith(vm, setup+"var algorithm = "+algorithm+"; prepare()", interp.NoLimit, nil))
		measure(name+"/generate", vm, `generate()`)
		measure(name+"/import", vm, `s.importKey("jwk", saved, algorithm, true, ["sign"])`)
		measure(name+"/sign", vm, `s.sign(algorithm, key, short)`)
		measure(name+"/verify", vm, `s.verify(algorithm, other, signature, short)`)
	}
	vm := withEntropy(b, 1, interp.Config{})
	jstest.Eval(vm, setup+`s.importKey("raw", short, "AES-GCM", false, ["encrypt"]).then(k => key = k); s.importKey("raw", short, "PBKDF2", false, ["deriveBits"]).then(k => other = k)`)
	measure("AES-GCM/short", vm, `s.encrypt({name: "AES-GCM", iv: short}, key, short)`)
	measure("AES-GCM/long", vm, `s.encrypt({name: "AES-GCM", iv: short}, key, long)`)
	jstest.Eval(vm, `s.importKey("raw", short, "AES-CBC", false, ["encrypt"]).then(k => key = k)`)
	measure("AES-CBC/short", vm, `s.encrypt({name: "AES-CBC", iv: short}, key, short)`)
	measure("AES-CBC/long", vm, `s.encrypt({name: "AES-CBC", iv: short}, key, long)`)
	measure("SHA-256/long", vm, `s.digest("SHA-256", long)`)
	measure("PBKDF2", vm, `s.deriveBits({name: "PBKDF2", hash: "SHA-512", salt: short, iterations: 1000}, other, 512)`)
}
