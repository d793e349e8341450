package clone_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestStructuredClone(t *testing.T) {
	jstest.Cases{
		{`var o = {a: [1, {b: "c"}], n: null}, c = structuredClone(o); JSON.stringify(c) + (c.a === o.a)`, `{"a":[1,{"b":"c"}],"n":null}false`},
		{`var s = {}, o = {s, t: [s]}; o.o = o; var c = structuredClone(o); [c.o === c, c.s === c.t[0], c.s === s] + ""`, "true,true,false"},
		{`class P { get g() { return 1 } }; var c = structuredClone(Object.assign(new P, {[Symbol()]: 1, x: 2})); [c instanceof P, c.g, Reflect.ownKeys(c)] + ""`, "false,,x"},
		{`JSON.stringify(structuredClone({get a() { delete this.b; return 1 }, b: 2, ["__proto__"]: 3}))`, `{"a":1,"__proto__":3}`},
		{`var a = [1, , 3]; a.x = 4; a.length = 4e9; var c = structuredClone(a); c.length + " " + Object.keys(c)`, "4000000000 0,2,x"},
		{`var k = {}, m = new Map([[k, new Set([k, 1n])]]), c = structuredClone(m.set(1, m)), [j] = c.keys(); [j === k, c.get(j).has(j), c.get(j).has(1n), c.get(1) === c] + ""`, "false,true,true,true"},
		{`var m = new Map([[1, {get x() { m.clear(); m.set(3, 3) }}], [2, 2]]); [...structuredClone(m).keys()] + ""`, "1,2"},
		{`var r = /a/gi; r.lastIndex = 1; var [d, c] = structuredClone([new Date(5), r]); [+d, c, c.lastIndex, c.test("A")] + ""`, "5,/a/gi,0,true"},
		{`structuredClone([1, "s", true, 2n].map(Object)).map(w => typeof w + w.valueOf()) + ""`, "object1,objects,objecttrue,object2"},
		{`var e = new RangeError("m", {cause: [1]}); e.x = 1; var c = structuredClone(e); [c instanceof RangeError, c.message, c.cause, c.cause === e.cause, c.stack === e.stack, c.x] + ""`, "true,m,1,false,true,"},
		{`var e = new Error; e.name = "Mine"; e.cause = e; var c = structuredClone(e); [c.name, Object.hasOwn(c, "message"), c.cause === c] + ""`, "Error,false,true"},
		{`var b = Uint8Array.of(1, 2, 3, 4).buffer, [a, v] = structuredClone([new Int16Array(b, 2), new DataView(b, 1, 2)]); [a[0], v.getInt8(0), a.buffer === v.buffer, a.buffer === b] + ""`, "1027,2,true,false"},
		{`var c = structuredClone(new Int8Array(new ArrayBuffer(1, {maxByteLength: 3}))); c.buffer.resize(3); c.length`, "3"},
		{`var a = new Int8Array(new SharedArrayBuffer(1)), c = structuredClone(a); a[0] = 5; c[0] + " " + (c.buffer === a.buffer)`, "5 false"},
		{`var a = new Int32Array(new SharedArrayBuffer(4)), c = structuredClone(a); Atomics.waitAsync(a, 0, 0); Atomics.notify(c, 0)`, "1"},
	}.Run(t)
}

func TestTransfer(t *testing.T) {
	jstest.Cases{
		{`var a = Int8Array.of(1, 2), b = new ArrayBuffer(1), c = structuredClone({a}, {transfer: [a.buffer, b]}); [c.a, a.length, b.detached] + ""`, "1,2,0,true"},
		{`var b = new ArrayBuffer(1); try { structuredClone([b, () => {}], {transfer: [b]}) } catch {} b.detached`, "false"},
		{`var b = new ArrayBuffer(1); structuredClone(b, {transfer: [b, b]})`, "throws DataCloneError: the transfer list has an ArrayBuffer twice"},
		{`var b = new ArrayBuffer(1); structuredClone({get x() { b.transfer() }}, {transfer: [b]})`, "throws DataCloneError: an ArrayBuffer is detached…"},
		{`structuredClone(1, {transfer: [new Int8Array(1)]})`, "throws DataCloneError: only an ArrayBuffer or a MessagePort can be transferred…"},
	}.Run(t)
}

func TestRefusals(t *testing.T) {
	jstest.Cases{
		{`structuredClone({f() {}})`, "throws DataCloneError: a function could not be cloned"},
		{`[Symbol(), Object(Symbol()), new Proxy({}, {}), Promise.resolve(), new WeakMap, [].keys()].map(v => { try { structuredClone([v]) } catch (e) { return e.code } }) + ""`, "25,25,25,25,25,25"},
		{`structuredClone()`, "throws TypeError: structuredClone needs a value"},
	}.Run(t)
}

func TestSize(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	assert.Equal(t, "throws RangeError: Maximum call stack size exceeded", jstest.Eval(vm, `var o; for (var i = 0; i < 1e5; i++) o = {o}; structuredClone(o)`))
	assert.Equal(t, "2", jstest.EvalWith(vm, `var a; for (var i = 0; i < 100; i++) a = [a, a]; structuredClone(a).length`, 100_000, nil))
}
