package console_test

import (
	_ "embed"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins/console"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/internal/test/nodetest"
	"github.com/djs-go/djs/interp"
)

//go:embed testdata/sample.js
var sample string

// printed returns what a script prints, and what it gives.
func printed(t *testing.T, config interp.Config, source string) (output, result string) {
	var text strings.Builder
	config.Host.Print = func(_ *interp.VM, _ string, piece []byte) error {
		assert.LessOrEqual(t, len(piece), 4096)
		assert.True(t, utf8.Valid(piece))
		text.Write(piece)
		return nil
	}
	vm := jstest.New(t, config)
	result = jstest.Eval(vm, source)
	assert.NoError(t, vm.Heap().Verify())
	return text.String(), result
}

func TestOutput(t *testing.T) {
	for source, want := range map[string]string{
		`console.log("%s has %d", "a", "2", {b: [1n, "c"]}, new Map([[1, -0]]))`:                              "a has 2 { b: [ 1n, 'c' ] } Map(1) { 1 => -0 }\n",
		`const a = [1]; a.push({a}); console.log(a)`:                                                          "<ref *1> [ 1, { a: [Circular *1] } ]\n",
		`console.log([1, 2, 3, 4, 5, 6, 70])`:                                                                 "[\n  1, 2,  3, 4,\n  5, 6, 70\n]\n",
		`console.log(new (class Bad extends Error {})("m").stack.slice(0, 8))`:                                "Error: m\n",
		`console.log("\ud800", "😀".repeat(3000))`:                                                             "\ufffd " + strings.Repeat("😀", 3000) + "\n",
		`const r = Proxy.revocable({}, {}); r.revoke(); console.log(r.proxy)`:                                 "<Revoked Proxy>\n",
		`console.log(new Proxy({a: 1}, new Proxy({}, {get() { throw 1 }})))`:                                  "{ a: 1 }\n",
		`console.log(new (class A { static get name() { throw 1 } get [Symbol.toStringTag]() { throw 1 } }))`: "{}\n",
		`console.log(Object.setPrototypeOf({a: 1}, new Proxy({}, new Proxy({}, {get() { throw 1 }}))))`:       "{ a: 1 }\n",
		`console.trace("here")`: "Trace: here\n    at test.js:1:9\n",
	} {
		output, result := printed(t, interp.Config{}, source)
		assert.Equal(t, "undefined", result, source)
		assert.Equal(t, want, output, source)
	}
}

func TestLevelsAndTimers(t *testing.T) {
	var lines []string
	var clock time.Time
	vm := jstest.New(t, interp.Config{Host: interp.Host{
		Now: func() time.Time {
			clock = clock.Add(5 * time.Millisecond)
			return time.UnixMilli(0).Add(clock.Sub(time.Time{}))
		},
		Print: func(_ *interp.VM, level string, text []byte) error {
			lines = append(lines, level+" "+string(text))
			return nil
		},
	}})
	jstest.Eval(vm, `for (const level of ["info", "warn", "error", "debug"]) console[level](1); console.time("t"); console.timeEnd("t")`)
	assert.Equal(t, []string{"info 1\n", "warn 1\n", "error 1\n", "debug 1\n", "log t: 5ms\n"}, lines)
}

func TestInspect(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	vm.Begin(jstest.Budget, nil)
	defer vm.Finish()
	list, err := vm.NewArray(interp.Char(0xE9), interp.Null)
	require.NoError(t, err)
	text, err := console.Inspect(vm, list)
	require.NoError(t, err)
	assert.Equal(t, "[ 'é', null ]", vm.Excerpt(text, 99))
}

func TestPrintingIsPaidFor(t *testing.T) {
	const wide = `let o = {}; for (let depth = 0; depth < 3; depth++) { const next = {}; for (let i = 0; i < 2000; i++) next["k" + i] = o; o = next } console.log(o)`
	_, result := printed(t, interp.Config{Heap: heap.Config{Cap: 4 << 20}}, wide)
	assert.Contains(t, result, "out of memory")

	_, result = printed(t, interp.Config{}, `let o = []; for (let i = 0; i < 1e5; i++) o = [o]; console.dir(o, {depth: null})`)
	assert.Regexp(t, "^throws (RangeError|InternalError)", result)

	sent := 0
	vm := jstest.New(t, interp.Config{Host: interp.Host{Print: func(_ *interp.VM, _ string, text []byte) error { sent += len(text); return nil }}})
	assert.Equal(t, "ends out of fuel", jstest.EvalWith(vm, `const s = "x".repeat(1e5); for (;;) console.log(s)`, 1e6, nil))
	assert.InDelta(t, 7e5, sent, 3e5)

	jstest.Eval(vm, `var big = new Uint8Array(1e7)`)
	assert.Equal(t, "undefined", jstest.EvalWith(vm, `console.log(big)`, 1e5, nil), "only what is shown is visited")
}

func TestSampleSurvivesCollections(t *testing.T) {
	source := "const samples = 3;" + sample
	want, _ := printed(t, interp.Config{}, source)
	got, result := printed(t, interp.Config{Heap: heap.Config{Stress: 1 << 20}}, source)
	assert.Equal(t, "undefined", result)
	assert.Equal(t, want, got)
}

func TestSampleAgreesWithNode(t *testing.T) {
	const capture = `source => {
		let text = "";
		const stream = new (require("stream").Writable)({write(piece, _, done) { text += piece; done() }});
		Function("console", source)(new console.Console(stream));
		return text;
	}`
	source := "const samples = 1000;" + sample
	// The console follows node 20. These are the places in the sample where node 26 differs from it.
	asNode20 := strings.NewReplacer(
		" Symbol(s): ", " [Symbol(s)]: ", " Symbol(Symbol.toStringTag): ", " [Symbol(Symbol.toStringTag)]: ",
		"[byteLength]", "byteLength", "[byteOffset]", "byteOffset", "[buffer]", "buffer",
		"Proxy({ a: 1 })", "{ a: 1 }", "Proxy([ 1 ])", "[ 1 ]",
	)
	want := asNode20.Replace(nodetest.Map[string](t, capture, []string{source})[0])
	got, result := printed(t, interp.Config{}, source)
	assert.Equal(t, "undefined", result)
	assert.Equal(t, want, got)
}
