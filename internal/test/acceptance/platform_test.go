package acceptance

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// platformNames are the globals that scripts and hosts used for themselves before djs had them.
var platformNames = strings.Fields(`URL URLSearchParams EventTarget Event CustomEvent AbortController AbortSignal DOMException
	MessageChannel MessagePort MessageEvent Buffer crypto Crypto SubtleCrypto CryptoKey self Intl Temporal`)

func TestThePlatformsNamesCanBeTaken(t *testing.T) {
	for _, options := range [][]djs.Option{nil, {djs.WithFrozenBuiltins()}} {
		for _, name := range platformNames {
			for _, polyfill := range []string{
				`var NAME = {own: 1}`, `const NAME = {own: 1}`, `class NAME { static own = 1 }`, `function NAME() {}; NAME.own = 1`,
				`"use strict"; typeof NAME; globalThis.NAME = {own: 1}`, `Object.defineProperty(globalThis, "NAME", {value: {own: 1}})`,
			} {
				box, source := sandbox(t, options...), strings.ReplaceAll(polyfill, "NAME", name)
				_, err := box.Run(t.Context(), compile(t, source))
				require.NoError(t, err, source)
				assert.Equal(t, "1", eval(t, box, name+".own"), source)
			}
			box := sandbox(t, options...)
			require.NoError(t, box.Set(name+".own", 1), name)
			assert.Equal(t, "1", eval(t, box, name+".own"), name)
		}
	}
}

func TestASnapshotKeepsThePlatformsObjects(t *testing.T) {
	box := sandbox(t)
	_, err := box.Run(t.Context(), compile(t, `var url = new URL("https://bücher.example/?a=1"), controller = new AbortController(),
		day = Temporal.PlainDate.from("2024-02-29"), format = new Intl.DateTimeFormat("en-GB", {dateStyle: "long"})`))
	require.NoError(t, err)
	snapshot, err := box.Snapshot()
	require.NoError(t, err)
	for range 2 {
		twin, err := snapshot.New()
		require.NoError(t, err)
		assert.Equal(t, "https://xn--bcher-kva.example/?a=1&b=2 false 29 February 2024 aGk=", eval(t, twin, `
			const aborted = controller.signal.aborted
			controller.abort(), url.searchParams.append("b", 2)
			return [url, aborted, format.format(day), Buffer.from("hi").toString("base64")].join(" ")`))
		require.NoError(t, twin.Close())
	}
}

func TestEntropyComesFromItsOptionAlone(t *testing.T) {
	const source = `crypto.randomUUID()`
	assert.Contains(t, eval(t, sandbox(t, djs.WithSeed(1)), source), "WithEntropy")

	from := func(seed byte) string {
		return eval(t, sandbox(t, djs.WithEntropy(rand.NewChaCha8([32]byte{seed}))), source)
	}
	assert.Regexp(t, `^[0-9a-f-]{36}$`, from(1))
	assert.Equal(t, from(1), from(1))
	assert.NotEqual(t, from(1), from(2))
}
