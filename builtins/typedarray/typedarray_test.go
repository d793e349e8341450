package typedarray_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestConstruction(t *testing.T) {
	jstest.Cases{
		{`[new Int8Array(2), new Int8Array([1, "2"]), new Int8Array({length: 1, 0: 3}), new Int8Array(new Float32Array([200.5]))].join(" ")`, "0,0 1,2 3 -56"},
		{`var list = [{valueOf() { list[1] = 9; return 1 }}, 2]; new Int8Array(list).join()`, "1,2"},
		{`Int16Array.from("123", (c, i) => c * i) + " " + Uint8Array.of(256, -1)`, "0,2,6 0,255"},
		{`new Int32Array(new ArrayBuffer(8), 1)`, "throws RangeError: start offset of Int32Array should be a multiple of 4"},
		{`new Int32Array(new ArrayBuffer(8), 4, 2)`, "throws RangeError: a view of 8 bytes at offset 4 does not fit in a buffer of 8 bytes"},
		{`new BigInt64Array(new Int8Array(1))`, "throws TypeError: BigInt64Array cannot take the elements of Int8Array…"},
		{`new Float64Array({length: 2 ** 53})`, "throws RangeError: Array buffer allocation failed…"},
		{`class Bytes extends Uint8Array {}; new Bytes(2).map(x => 1).slice(1) instanceof Bytes`, "true"},
	}.Run(t)
}

func TestMethods(t *testing.T) {
	const a = `var a = Int16Array.of(1, 2, 3, 4, 5); `
	jstest.Cases{
		{a + `[a.at(-1), a.at(5), a.at(-6), a.find(x => x > 1), a.findLastIndex(x => x < 3), a.some(x => x > 4), a.every(x => x > 1)] + ""`, "5,,,2,1,true,false"},
		{a + `a.filter(x => x & 1) + " " + a.map(x => -x) + " " + a.reduceRight((s, x) => s + x, "") + " " + a.reduce((s, x) => s * x)`, "1,3,5 -1,-2,-3,-4,-5 54321 120"},
		{a + `a.toReversed() + " " + a.with(-1, 9) + " " + a.toSorted((x, y) => y % 2 - x % 2) + " " + a`, "5,4,3,2,1 1,2,3,4,9 1,3,5,2,4 1,2,3,4,5"},
		{a + `a.copyWithin(1, 0, 3) + " " + a.copyWithin(0, 3) + " " + a.fill(-2, 1, 4)`, "1,1,2,3,5 3,5,2,3,5 3,-2,-2,-2,5"},
		{a + `a.set(a.subarray(0, 3), 2); a.set([7]); a.join("")`, "72123"},
		{a + `a.set(new Uint8Array(a.buffer, 0, 4), 1); a.join("")`, "11020"},
		{a + `a.set([1, 2], 4)`, "throws RangeError: offset is out of bounds…"},
		{a + `[...a.subarray(3).entries()].join(" ")`, "0,4 1,5"},
		{a + `[a.indexOf(3), a.indexOf(65539), a.indexOf("3"), a.indexOf(3, 3), a.lastIndexOf(2, -4), a.lastIndexOf(2, -5), a.includes(undefined)] + ""`, "2,-1,-1,-1,1,-1,false"},
		{`var a = Float32Array.of(Infinity, NaN, -0, 0.1); [a.indexOf(NaN), a.includes(NaN), a.includes(NaN, 2), a.indexOf(0), a.indexOf(0.1)] + ""`, "-1,true,false,2,-1"},
		{`var a = BigInt64Array.of(-1n); [a.indexOf(-1n), a.indexOf(2n ** 64n - 1n), a.indexOf(-1)] + ""`, "0,-1,-1"},
		{`var a = new Int8Array(9000); a[3000] = a[7000] = -1; [a.indexOf(-1), a.lastIndexOf(-1), a.indexOf(255)] + ""`, "3000,7000,-1"},
		{`Float64Array.of(NaN, 0, -0, 10, -Infinity, 9).sort().map(x => Object.is(x, -0) ? -1 : x).join()`, "-Infinity,-1,0,9,10,NaN"},
		{`var b = new ArrayBuffer(4, {maxByteLength: 4}), a = new Int8Array(b); a.fill(1, {valueOf() { b.resize(2); return 1 }}).join()`, "0,1"},
		{`new Uint8Array(2000).join("x".repeat(1e6))`, "throws RangeError: Invalid string length"},
	}.Run(t)
}

func TestLongArraysAgreeWithPlainOnes(t *testing.T) {
	for _, source := range []string{
		`[Int8Array, Uint8Array, Int16Array, Float16Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array].every(T => {
			var seed = 1, a = new T(Uint8Array.from({length: 8000}, (_, i) => (seed = seed * 48271 % 2147483647) & (i < 4000 ? 255 : 129)).buffer)
			var want = [...a].sort((x, y) => x != x ? +(y == y) : y != y || x < y ? -1 : x > y ? 1 : Object.is(y, -0) - Object.is(x, -0))
			return a.sort().every((x, i) => Object.is(x, want[i]))
		})`,
		`[[0, 7], [7, 0]].every(([to, from]) => {
			var a = new Int32Array(40000).map((_, i) => i), want = [...a].copyWithin(to, from)
			return a.copyWithin(to, from).every((x, i) => x == want[i])
		})`,
		`var a = Uint8Array.from({length: 10000}, (_, i) => i * 7); Uint8Array.fromBase64(a.toBase64()) + "" == a && Uint8Array.fromHex(a.toHex()) + "" == a`,
	} {
		assert.Equal(t, "true", jstest.Eval(jstest.New(t, interp.Config{}), source), source)
	}
}

func TestBulkWorkIsPaidFor(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	assert.Equal(t, "1000000", jstest.Eval(vm, `var a = new Int32Array(1e6), bytes = new Uint8Array(a.buffer); a.length`))
	for _, call := range []string{
		"a.fill(1)", "a.sort()", "a.reverse()", "a.indexOf(5)", "bytes.indexOf(5)", "a.copyWithin(1)", "a.set(a)",
		"a.slice()", "a.join()", "bytes.toHex()", "bytes.toBase64()", "new Float32Array(a)", "Object.keys(a)",
	} {
		assert.Equal(t, "ends out of fuel", jstest.EvalWith(vm, call+"; 0", 50_000, nil), call)
	}
}

func TestBase64AndHex(t *testing.T) {
	jstest.Cases{
		{`var a = Uint8Array.of(251, 255); [a.toBase64(), a.toBase64({alphabet: "base64url", omitPadding: true}), a.toHex()].join(" ")`, "+/8= -_8 fbff"},
		{`Uint8Array.fromBase64(" +/\r\n8= ") + " " + Uint8Array.fromHex("FBff")`, "251,255 251,255"},
		{`Uint8Array.fromBase64("AAAAAA", {lastChunkHandling: "stop-before-partial"}).length`, "3"},
		{`Uint8Array.fromBase64("AB==", {lastChunkHandling: "strict"})`, "throws SyntaxError: the last digit…"},
		{`Uint8Array.fromBase64("AA-_")`, "throws SyntaxError: Invalid character '-' at index 2 of the base64 text"},
		{`Uint8Array.fromBase64("", {alphabet: "url"})`, `throws TypeError: the option …`},
		{`var a = new Uint8Array(4), {read, written} = a.setFromBase64("AQIDBAUG"); [read, written, a.join("")] + ""`, "4,3,1230"},
		{`var a = new Uint8Array(2); try { a.setFromHex("07zz") } catch (e) { e.name + a }`, "SyntaxError7,0"},
	}.Run(t)
}

func TestSetGoesOnPastTheLeadingNumbers(t *testing.T) {
	jstest.Cases{
		{`const a = new Uint8ClampedArray(6); a.set([300, 1.5, "7", , 4], 1); a`, "0,255,2,7,0,4"},
		{`new BigInt64Array(1).set([1])`, "throws TypeError…"},
	}.Run(t)
}
