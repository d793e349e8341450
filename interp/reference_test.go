package interp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
)

// operands has a value of each form that a fast path tells apart.
const operands = `
	class Base { #p = 1; constructor() { this.x = 1 } get g() { return this.#p++ } m() { return 2 } static has(o) { return #p in o } }
	class Derived extends Base { m() { return super.m() + super.g } }
	const long = "x".repeat(40), table = {};
	for (let i = 0; i < 120; i++) table["k" + i] = i;
	const values = () => [0, 1, -1, 7, 2 ** 31 - 1, -(2 ** 31), 2 ** 32, 2 ** 70, -0, 0.5, 1.5 + 1.5, NaN, true, null, undefined, 3n, 0n, -2n, 2n ** 64n, Symbol.iterator,
		"", "x", "g", "1a", "k" + 7, "ab" + long[0], long, long + long, (long + long).slice(3), "я😀",
		{}, {x: 1}, {y: 1, x: 2}, {0: 1}, table, new Base, new Derived, Object.create(null), Object.freeze([1]), [], [1, , 3],
		new Uint8Array(2), Float64Array.of(1, NaN), Float32Array.of(2), Base, Array, function (a) { return a }, Math.abs.bind(null), new Proxy({}, {})];
	const show = v => typeof v === "object" || typeof v === "function" ? typeof v : Object.is(v, -0) ? "-0" : String(v);
	function overAll(f) {
		let out = "";
		for (const a of values()) for (const b of f.length > 1 ? values() : [0, 0]) {
			try { out = show(f(a, b)) + out.slice(0, 4000) } catch (e) { out = e.name + out.slice(0, 4000) }
			for (let i = 0; i < 8; i++) sum = sum * 31 + (out.charCodeAt(i) | 0) | 0;
		}
		return sum;
	}
	var sum = 0;
`

func TestReferenceModeGivesTheSameResultsForTheSameFuel(t *testing.T) {
	for _, f := range []string{
		`(a, b) => "" + (a + b)`, `(a, b) => [a - b, a * b, a / b, a % b].join()`, `(a, b) => [a & b, a | b, a ^ b, a << b, a >> b, a >>> b].join()`,
		`(a, b) => +(a === b) + (a == b ? 2 : 0) + (a < b ? 4 : 0) + 8 * (a >= b)`,
		`(a, b) => (a[b], a[b])`, `(a, b) => (a[b] = 1, a[b] = 2, a[b])`, `(a, b) => (b in a, b in a)`, `(a, b) => (a instanceof b, a instanceof b)`,
		`(a, b) => ({}).hasOwnProperty.call(a, b)`, `(a, b) => [Math.min(a, b), Math.max(a, b), Math.imul(a, b)].join()`,
		`(a, b) => a.charAt(b) + a.charCodeAt(b) + a.codePointAt(b)`,
		`a => [-a, ~a, !a, +a, a + 1, a * 0, a / 2, a % 3, a >>> 0, a ^ 5, a++, --a].join()`,
		`a => [typeof a, a === "x", a === 1, a < 1, a == null, a ? 1 : 2, a ?? 3].join()`,
		`a => [a.x, a.g, a.length, a.m?.(), a.missing, a.prototype].length`, `a => (a.x = 1, a.z = 2, a.w = 3, a.v = a.u = a.t = 4, Base.has(a))`,
		`a => [Math.floor(a), Math.abs(a), Math.sqrt(a), String.fromCharCode(a)].join()`, `a => Array.isArray(a) && a.push(1) + a.pop() + a.pop()`,
		`a => [Boolean(a), Object(a) === a, Number.isNaN(a), Number.isFinite(a), String(a) === a, "".valueOf.call(a)].join()`,
		`a => [isNaN(a), isFinite(a), Number(a), Math.ceil(a), Math.round(a), Math.trunc(a), isFinite(a / 0), isNaN(-a)].map(show).join()`,
		`(a, b) => [Object.hasOwn(a, b), Object.hasOwn(a, b)].join()`,
		`a => [Int8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array].map(T => T.of(0, a).subarray(1)[0]).join()`,
		`a => a(1)`, `a => a.call(1, 2)`, `a => a.bind(1)(2)`, `a => a.call.call(a, 1, 2, 3, 4, 5, 6, 7, 8, 9)`, `a => new a(1)`,
		`a => { let n = 0; for (const k in a) n++; return n }`, `a => { const [x, y] = a; for (const v of a) break; return y }`,
		`a => { const o = {__proto__: {set p(v) { this.q = v }}, set r(v) {}, set s(v) { null.x }}; for (const k of "prpr") o[k] = o.p = o.r = a; o.s = a }`,
		`a => { function* g(x) { x = yield x; yield* [x]; yield* h() } function* h() { yield a } const [p, q, r, s] = g(a), i = g(); i.next(); for (const v of g()); return i.next(a).value }`,
		`a => { const {x, ...rest} = {...a, x: 1, ...a}; return new Proxy(rest, {get: (t, k) => x, set: () => true}).y }`,
		`a => { const o = {get f() { return a }}, p = {__proto__: o}; for (const x of [o, o, p, p, new Int8Array(1), a]) x.f?.(1), x.length?.(); return a.g() }`,
		`function (a, b) { a = b; return [arguments[0] === b, arguments[a], [].slice.call(arguments).length, Math.max.apply(0, arguments)].map(show).join() }`,
		`a => { switch (a) { case 0: case 1: return 1; case 2: case 3: return 2 } }`,
		`a => { const made = []; for (let i = 0; i < 2; i++) made.push(() => i, {i, a}, [i, a], /x/); return made[0]() }`,
	} {
		var results [len(jstest.Modes)]string
		var fuel [len(jstest.Modes)]int64
		for i, mode := range jstest.Modes {
			vm := jstest.New(t, mode.Config)
			results[i], fuel[i] = jstest.Eval(vm, operands+"overAll("+f+")"), vm.FuelUsed()
			assert.Zero(t, vm.Heap().Collections(), f)
			assert.Equal(t, results[0], results[i], "%s: %s", mode.Name, f)
			assert.Equal(t, fuel[0], fuel[i], "%s: %s", mode.Name, f)
			vm.Close()
		}
		assert.Regexp(t, `^-?\d+$`, results[0], f)
	}
}

func TestReferenceModeAllocatesTheSameForALiteral(t *testing.T) {
	var tops []heap.Ref
	for _, mode := range jstest.Modes {
		vm := jstest.New(t, mode.Config)
		assert.Equal(t, "1,2,3", jstest.Eval(vm, `[1, 2, 3].map(n => ({größe: n}).größe).join()`))
		tops = append(tops, vm.Heap().Top)
		assert.Equal(t, tops[0], vm.Heap().Top, mode.Name)
		vm.Close()
	}
}
