package buffer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestBuffers(t *testing.T) {
	jstest.Cases{
		{`new Uint8Array(new Uint8Array([1, 2, 3, 4]).buffer.slice(1, -1)).join()`, "2,3"},
		{`var b = new ArrayBuffer(4, {maxByteLength: 64}), a = new Uint8Array(b).fill(7); b.resize(3); b.resize(5); a.join()`, "7,7,7,0,0"},
		{`var b = new ArrayBuffer(32, {maxByteLength: 64}), a = new Uint8Array(b).fill(7); b.resize(1); b.resize(3); a.join()`, "7,0,0"},
		{`var b = new ArrayBuffer(8, {maxByteLength: 8}), a = new Int16Array(b, 2, 2); b.resize(5); var out = [a.length, a[0]]; b.resize(6); out + "|" + a.length`, "0,|2"},
		{`var b = new ArrayBuffer(8, {maxByteLength: 8}), a = new Int32Array(b); b.resize(7); a[1] = 1; [a.length, a[1]] + ""`, "1,"},
		{`var a = new Uint8Array([1, 2]), b = a.buffer.transfer(3); [a.buffer.detached, a.length, a[0], new Uint8Array(b).join("")] + ""`, "true,0,,120"},
		{`var b = new ArrayBuffer(1, {maxByteLength: 4}).transfer(); [b.resizable, b.transferToFixedLength().resizable] + ""`, "true,false"},
		{`var b = new ArrayBuffer(1); b.transfer(); b.slice()`, "throws TypeError: the ArrayBuffer is detached…"},
		{`new ArrayBuffer(1).resize(1)`, "throws TypeError: resize needs a buffer that was made with the option maxByteLength"},
		{`new ArrayBuffer(2 ** 40)`, "throws RangeError: Array buffer allocation failed…"},
		{`new ArrayBuffer(2 ** 30)`, "throws InternalError: out of memory…"},
		{`var a = new Uint8Array([9]); try { a.buffer.transfer(2 ** 30) } catch {} a[0]`, "9"},
		{`var b = new SharedArrayBuffer(2, {maxByteLength: 8}); b.grow(8); b.grow(4)`, "throws RangeError: a SharedArrayBuffer cannot shrink"},
	}.Run(t)
}

func TestElements(t *testing.T) {
	jstest.Cases{
		{`[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array].map(T => { var a = new T(3); a[1] = -129; return a.join() }).join(" ")`,
			"0,127,0 0,127,0 0,0,0 0,-129,0 0,65407,0 0,-129,0 0,4294967167,0"},
		{`new Uint8ClampedArray([0.5, 1.5, 2.5, 300, NaN]).join()`, "0,2,2,255,0"},
		{`[Float16Array, Float32Array, Float64Array].map(T => T.of(0.1)[0]).join()`, "0.0999755859375,0.10000000149011612,0.1"},
		{`var a = new BigInt64Array(1); a[0] = 2n ** 63n; [a[0], new BigUint64Array(a.buffer)[0]] + ""`, "-9223372036854775808,9223372036854775808"},
		{`var bytes = new Uint8Array(8).fill(255), a = new Float64Array(bytes.buffer), v = a[0]; a[0] = v; v + " " + bytes.toHex()`, "NaN 000000000000f87f"},
		{`var a = new Float32Array(1); a[0] = -(0 * Infinity); new Uint8Array(a.buffer).toHex()`, "0000c07f"},
		{`Object.prototype[5] = Object.prototype["1.5"] = Object.prototype["-0"] = Object.prototype["01"] = 1; var a = new Int8Array(1); [a[5], a[1.5], a["-0"], a["01"]] + ""`, ",,,1"},
		{`var a = new Int8Array(2); a.x = a[-1] = a[2] = 1; Object.keys(a) + " " + delete a[0] + " " + (1 in a)`, "0,1,x false true"},
		{`var a = new Int8Array(2); a[0] = {valueOf() { a.buffer.transfer(); return 1 }}; a[0]`, "undefined"},
		{`Object.freeze(new Int8Array(1))`, "throws TypeError…"},
	}.Run(t)
}

func TestGrowingInSmallStepsIsLinear(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	const grow = `var b = new ArrayBuffer(0, {maxByteLength: 1e6}); for (var n = 0; n <= 1e6; n += 50) b.resize(n); b.byteLength`
	assert.Equal(t, "1000000", jstest.EvalWith(vm, grow, 5_000_000, nil))
}

func TestTransferAndShrinkingHoldNoSpareCopy(t *testing.T) {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 8 << 20}})
	const source = `var b = new ArrayBuffer(6e6, {maxByteLength: 6e6}).transfer(); b.resize(1); new ArrayBuffer(6e6).byteLength`
	assert.Equal(t, "6000000", jstest.Eval(vm, source))
}
