package interp_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

// The dispatch loop answers these by itself once it has seen them, so each is asked twice.

func TestPresenceSeesChanges(t *testing.T) {
	jstest.Cases{
		{`const p = {}, o = Object.create(p), has = k => (k in o, k in o), out = [has("x")];
		  p.x = undefined; out.push(has("x")); delete p.x; out.push(has("x")); o.x = 1; out.push(has("x")); out`, "false,true,false,true"},
		{`const o = Object.create({a: 1}), own = k => (o.hasOwnProperty(k), o.hasOwnProperty(k)), s = Symbol();
		  const out = [own("a"), "a" in o, own("a"), own(s)]; o.a = o[s] = 2; out.push(own("a"), own(s)); out`, "false,true,false,false,true,true"},
		{`const o = {}, has = k => (k in o, k in o), out = [has("x")];
		  Object.setPrototypeOf(o, new Proxy({}, {has: () => true})); out.push(has("x")); out`, "false,true"},
		{`class A { get g() { throw 1 } } const a = new A, b = {get g() { throw 1 }}, own = o => (o.hasOwnProperty("g"), o.hasOwnProperty("g"));
		  [own(a), "g" in a, "g" in a, own(b)]`, "false,true,true,true"},
		{`const has = (k, o) => (k in o, k in o), own = (o, k) => (o.hasOwnProperty(k), o.hasOwnProperty(k));
		  [has("length", []), own([], "length"), has("0", [1]), has("0", [,]), own("ab", "length"), has("1", new Int8Array(2)), own(() => 1, "name")]`, "true,true,true,false,true,true,true"},
		{`const has = o => "x" in o; has({}); has({}); has("text")`, "throws TypeError…"},
	}.Run(t)
}

func TestDictionariesAndAbsentElements(t *testing.T) {
	jstest.Cases{
		{`const o = {}, k = "k" + 7; for (let i = 0; i < 200; i++) o["k" + i] = i;
		  const out = [o[k]]; o[k] = 1; out.push(o[k]); Object.defineProperty(o, k, {writable: false}); o[k] = 2; out.push(o[k]);
		  Object.defineProperty(o, k, {get: () => 3}); o[k] = 4; out.push(o[k]); delete o[k]; out.push(typeof o[k]); out`, "7,1,1,3,undefined"},
		{`const a = [0, , 2], at = (o, i) => String((o[i], o[i])), out = [at(a, 1), at(a, 9), at({}, 0)];
		  Object.prototype[1] = "x"; Array.prototype[9] = "y"; out.push(at(a, 1), at(a, 9), at({}, 1)); out`, "undefined,undefined,undefined,x,y,x"},
		{`const a = [], at = (o, i) => String((o[i], o[i])); a[5e6] = 1;
		  [at(a, 5e6), at(Object.create([7]), 0), at(new String("ab"), 1), at(Object.setPrototypeOf([], new Int8Array(2)), 1)]`, "1,7,b,0"},
		{`const a = [1, , 3], out = [a.pop()]; Array.prototype[1] = "x"; out.push(a.pop(), a.pop(), typeof a.pop(), a.length); out`, "3,x,1,undefined,0"},
		{`const a = [1, 2]; Object.defineProperty(a, "length", {writable: false}); a.pop()`, "throws TypeError…"},
		{`const a = [1, 2, 3]; a.length = 1; a.length = 3; [a.length, 1 in a, a[0]]`, "3,false,1"},
	}.Run(t)
}

func TestFrozenElements(t *testing.T) {
	jstest.Cases{
		{`const a = Object.freeze([1, , 3]); for (const i of [0, 1, 3]) a[i] = 9; a.length = 0; delete a[0]; [a, a.length, Object.isFrozen(a)]`, "1,,3,3,true"},
		{`"use strict"; const a = Object.freeze([2, 1]);
		  [() => a[0] = 1, () => a[0]++, () => a.push(1), () => a.pop(), () => a.shift(), () => a.unshift(1), () => a.sort(), () => a.reverse(),
		  () => a.fill(0), () => a.splice(0, 1), () => a.copyWithin(0, 1), () => Object.assign(a, [5]), () => [a[0]] = [1], () => delete a[1]]
		  .filter(f => { try { f() } catch (e) { return e instanceof TypeError } }).length + ":" + a`, "14:2,1"},
		{`const a = Object.freeze([2, 1]);
		  [a.slice(), a.concat(), a.map(x => x), [...a], Array.from(a), a.toSorted(), a.toReversed(), {...a}, Object.assign([], a)].map(b => (b[0] = 7, b[0])).join("")`, "777777777"},
		{`const o = Object.freeze({0: "a", x: 1}); o[0] = "b"; JSON.stringify(Object.getOwnPropertyDescriptor(o, 0))`, "{\"value\":\"a\",\"writable\":false,\"enumerable\":true,\"configurable\":false}"},
		{`const a = Object.freeze([1]); [1, 2].map(value => Reflect.defineProperty(a, 0, {value})) + ":" + JSON.stringify(Object.getOwnPropertyDescriptor(a, 0))`, "true,false:{\"value\":1,\"writable\":false,\"enumerable\":true,\"configurable\":false}"},
		{`const child = Object.create(Object.freeze([1])); child[0] = 2; child[1] = 3; [child[0], child[1]]`, "1,3"},
		{`const a = Object.seal([1]); a[0] = 2; [a[0], Object.isSealed(a), Object.isFrozen(a), Object.isFrozen(Object.freeze(a))]`, "2,true,false,true"},
		{`Object.freeze([]); const a = []; a[0] = 1; a[0] = 2; a`, "2"},
		{`const f = function (x) { Object.freeze(arguments); x = 2; arguments[0] = 3; return arguments[0] }; f(1)`, "1"},
	}.Run(t)
}

func TestMappedArgumentsAreReadFromTheirParameters(t *testing.T) {
	const read = `const read = list => [list[0], list[1], [].slice.call(list).join(""), ((...all) => all.join("")).apply(0, list)].join("/"); `
	jstest.Cases{
		{read + `(function (a, b) { a = "x"; return read(arguments) })(1, 2, 3)`, "x/2/x23/x23"},
		{read + `(function (a, b) { b = "x"; return read(arguments) })(1)`, "1//1/1"},
		{read + `(function (a, b) { delete arguments[0]; a = b = "x"; return read(arguments) })(1, 2)`, "/x/x/x"},
		{read + `(function (a, b) { Object.defineProperties(arguments, [{get: () => "g"}, {enumerable: false}].reduce((d, x, i) => (d[i] = x, d), {})); a = b = "x"; return read(arguments) })(1, 2)`, "g/x/gx/gx"},
		{read + `(function (a, a) { a = "x"; return read(arguments) + arguments[-1] })(1, 2)`, "1/x/1x/1xundefined"},
	}.Run(t)
}

func TestAMethodThatAGetterGivesKeepsItsReceiver(t *testing.T) {
	const f = `function f(x) { "use strict"; return (this.n ?? this) + x } `
	jstest.Cases{
		{f + `const o = {n: 1, get m() { return f }}, p = {__proto__: o, n: 2}; [o, o, p, p, o].map(x => x.m(10))`, "11,11,12,12,11"},
		{f + `let x; const o = {n: 1, get m() { x = null; return f }}; [1, 2, 3].map(i => (x = o).m(i))`, "2,3,4"},
		{f + `Object.defineProperty(String.prototype, "m", {get: () => f}); ["a", "b", "c"].map(s => s.m("!"))`, "a!,b!,c!"},
		{f + `const o = Object.defineProperty({n: 1}, "m", {get: (() => f).bind(0)}); [1, 2, 3].map(i => o.m(i))`, "2,3,4"},
		{`let n = 0; const o = {get m() { if (++n > 2) throw "late"; return () => n }}; [1, 2, 3].map(() => { try { return o.m() } catch (e) { return e } })`, "1,2,late"},
		{`const o = {set m(v) {}}; [1, 2, 3].map(() => o.m?.() ?? "none")`, "none,none,none"},
		{`let n = 0; const o = {get m() { return ++n > 2 ? 0 : () => 0 }}; for (;;) o.m()`, "throws TypeError: o.m is not a function…"},
	}.Run(t)
}

func TestCallsThatStayInTheLoop(t *testing.T) {
	jstest.Cases{
		{`function f(a, b) { return [this.n, a, b].join("") } const g = f.bind({n: 1}), h = g.bind({n: 2}, "x"); [g(2, 3), g(), h(4), h.call({n: 5}, 6)]`, "123,1,1x4,1x6"},
		{`class A {} A.bind(null)()`, "throws TypeError…"},
		{`function f() { return this } [f() === globalThis, f.call(null) === globalThis, typeof f.bind(1)(), f.bind(undefined)() === globalThis]`, "true,true,object,true"},
		{`const make = () => /a/g, a = make(), b = make(); a.test("aa"); b.compile("b"); [a === b, a.lastIndex, make().lastIndex, make().source]`, "false,1,0,a"},
		{`function f() { "use strict"; arguments[0] = 2; return [...arguments] } function g(a) { "use strict"; a = 2; return arguments[0] } [f(1, 3), g(1)]`, "2,3,1"},
		{`const s = "a😀é"; [0, 1, 2, 3, 4].map(i => s.codePointAt(i) + "/" + s.charCodeAt(i))`, "97/97,128512/55357,56832/56832,233/233,undefined/NaN"},
		{`[65, 255, 256, 65601, -1, 65.5, "66"].map(c => String.fromCharCode(c).charCodeAt())`, "65,255,256,65,65535,65,66"},
		{`let t = true, f = false; [t | f, t & 3, 4 >> t, t << t, f ^ t, t >>> f]`, "1,1,2,2,1,1"},
	}.Run(t)
}

func TestTypedElementsConvert(t *testing.T) {
	jstest.Cases{
		{`const values = [0, -0, -1, 127, 128, 255.5, 256, -32769, 1.5, 2.5, -1.5, 0.1, 2 ** 31, 2 ** 32 + 5, 2 ** 63, 1e39, 1e-46, NaN, -Infinity, true, "7"];
		  [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array].every(T =>
		  values.every(v => { const a = T.of(1, 1, 1); a[1] = v; return Object.is(a[1], T.of(v).at(0)) && a[0] === 1 && a[2] === 1 }))`, "true"},
		{`const bits = Int32Array.of(-1, -1), single = new Float32Array(bits.buffer), double = new Float64Array(bits.buffer); [single[0], double[0], typeof single[1]]`, "NaN,NaN,number"},
	}.Run(t)
}

func TestJoiningShortText(t *testing.T) {
	jstest.Cases{
		{`const n = -2147483648, long = "x".repeat(250); ["" + 7, n + "", "a" + n, "é" + 0, "я" + 1, 1 + "2", (long + 1).length, "a" + 1.5, "a" + null, "a" + 2n]`, "7,-2147483648,a-2147483648,é0,я1,12,251,a1.5,anull,a2"},
		{`const n = -2147483648, long = "x".repeat(250), join = (a, b) => eval("\x60${a}${b}\x60");
		  [join("", "") === "", join(1, ""), join("a", n), join("я", 1), join(long, n).slice(249), join(long + long, 1).length, join(1, {})]`, "true,1,a-2147483648,я1,x-2147483648,501,1[object Object]"},
		{`const words = ["abcdefgh1", "abcdefgh2", "bbcdefgh1", "abcdefg"].map(s => [...s].join("")); words.map(a => words.filter(b => a === [...b].join("")).length)`, "1,1,1,1"},
	}.Run(t)
}

func TestRestAndSpreadOfPlainThings(t *testing.T) {
	jstest.Cases{
		{`const {b, missing, ...rest} = {a: 1, b: 2, c: {}, d: 4, e: 5, f: 6}; JSON.stringify(rest)`, "{\"a\":1,\"c\":{},\"d\":4,\"e\":5,\"f\":6}"},
		{`const o = {ab: 1, c: 2}, a = "a", {[a + "b"]: x, ...rest} = o; rest.c = 3; JSON.stringify([x, rest, o])`, "[1,{\"c\":3},{\"ab\":1,\"c\":2}]"},
		{`const {a, ...rest} = JSON.parse('{"a": 1, "__proto__": 2}'); [Object.keys(rest), Object.getPrototypeOf(rest) === Object.prototype]`, "__proto__,true"},
		{`const o = {b: 1}, {a = o.c = 2, ...rest} = o; Object.keys(rest)`, "b,c"},
		{`const a = [1, , 3], b = [0, ...a, ...[], ...a]; [b.length, 2 in b, b]`, "7,true,0,1,,3,1,,3"},
		{`const a = [1, 2]; a[Symbol.iterator] = function* () { yield 9 }; [...a]`, "9"},
	}.Run(t)
}

func TestCallbacksThatChangeTheirOperands(t *testing.T) {
	jstest.Cases{
		{`[{n: 1}, {n: 2}].filter((x, i, a) => { a[i] = x = null; return [[], {}] }).map(x => x.n)`, "1,2"},
		{`const seen = []; [1, 2, 3, 4].forEach((x, i, a) => { seen.push(x); if (!i) { delete a[1]; a.length = 3; a.push(5, 6) } }); seen`, "1,3,5"},
		{`[[1].map(function (x, i, a, extra) { return [this, arguments.length, typeof extra] }, "t"), ["1", "2"].map(Number)]`, "t,3,undefined,1,2"},
		{`[1].forEach(class {})`, "throws TypeError…"},
	}.Run(t)
}

func TestDeletingFieldsAndEnumeratingDictionaries(t *testing.T) {
	const large = `const o = {}; for (let i = 0; i < 120; i++) o["k" + i] = i; const seen = [];`
	jstest.Cases{
		{`const make = () => ({a: 1, b: 2, get c() { return this.d }, d: 4, e: 5, f: 6}), read = o => [o.b, o.c, o.f] + "";
		  const x = make(), y = make(); read(x); delete x.b; delete y.b; delete y.d; y.b = 7; [read(x), read(y), Object.keys(y)].join(" ")`, ",4,6 7,,6 a,c,e,f,b"},
		{`const p = {a: 1, b: 2}, o = Object.create(p), read = () => (o.b, o.b); read(); delete p.a; [read(), delete p.b, read()]`, "2,true,"},
		{`[1, 2, 3].map(() => { const o = {}; for (const k of "abcdefg") o[k] = k; delete o.b; delete o.f; return JSON.stringify(Object.entries(o).flat().join("")) })`, `"aaccddeegg","aaccddeegg","aaccddeegg"`},
		{`const o = Object.seal({a: 1, b: 2}); [delete o.a, delete o.z, o.a]`, "false,true,1"},
		{`const o = {a: 1, b: 2, c: 3}, seen = []; for (const k in o) { seen.push(k); delete o.b } seen`, "a,c"},
		{large + `for (let n = 0; n < 120; n++) for (const k in o) { seen.push(o[k]); delete o[k]; break } [seen.length, seen[119], Object.keys(o).length]`, "120,119,0"},
		{large + `for (const k in o) { seen.push(k); delete o["k" + (o[k] + 1)]; for (let i = 0; i < 9; i++) o[k + "_" + i] = 0 } [seen.length, seen.at(-1)]`, "60,k118"},
		{large + `for (let i = 0; i < 100; i++) delete o["k" + i]; for (let i = 0; i < 200; i++) o["n" + i] = i; for (const k in o) seen.push(k); [seen.length, seen[0]]`, "220,k100"},
		{large + `Object.defineProperty(o, "k0", {enumerable: false}); o[Symbol()] = 1; for (const k in o) seen.push(k); o[3] = 1; for (const k in o) { seen.push(k); break } [seen.length, seen[0], seen.at(-1)]`, "120,k1,3"},
	}.Run(t)
}

func TestSettersThatStayInTheLoop(t *testing.T) {
	const log = `const log = [], set = (o, v) => { for (let i = 0; i < 3; i++) o.x = v; return log.splice(0).join("") + (Object.hasOwn(o, "x") ? "own" : "") };`
	jstest.Cases{
		{log + `class A { set x(v) { log.push(v) } } const a = new A, out = [set(a, 1)];
		  Object.defineProperty(A.prototype, "x", {set(v) { log.push(-v) }}); out.push(set(a, 2));
		  Object.defineProperty(A.prototype, "x", {set: undefined}); out.push(set(a, 3));
		  Object.defineProperty(A.prototype, "x", {value: 0, writable: true}); out.push(set(a, 4)); out`, "111,-2-2-2,,own"},
		{log + `const make = tag => Object.defineProperty({a: 1, b: 2}, "x", {set(v) { log.push(tag + this.a) }, configurable: true}), o = make("p");
		  [set(o, 0), set(make("q"), 0), (delete o.x, set(o, 0))]`, "p1p1p1own,q1q1q1own,own"},
		{log + `class A { set x(v) { log.push("a") } } class B extends A {} const b = new B, out = [set(b, 0)];
		  Object.defineProperty(B.prototype, "x", {set() { log.push("b") }}); out.push(set(b, 0)); out`, "aaa,bbb"},
		{`class A { set x(v) { return "dropped" } } const a = new A, f = v => { const kept = [a.x = v, a]; return kept[0] + (kept[1] === a) }; f(1); f(1); f(1)`, "2"},
		{`let n = 0; const o = {set x(v) { if (++n == 3) throw v }}; try { for (let i = 0; ; i++) o.x = i } catch (e) { e }`, "2"},
		{`"use strict"; const o = {get x() { return 1 }}, f = () => { try { o.x = 1 } catch (e) { return e.name } }; [f(), f(), f()]`, "TypeError,TypeError,TypeError"},
		{`let sum = 0; const all = Array.from({length: 9}, (_, i) => ({["k" + i]: 0, set x(v) { sum += v * i }, set y(v) { sum++ }}));
		  for (let n = 0; n < 30; n++) for (const o of all) { o.x = 1; o[n % 2 ? "x" : "y"] = 2 } sum`, "2295"},
		{`const o = {set x(v) { this.x = v }}; o.x = 1`, "throws RangeError: Maximum call stack size exceeded"},
		{`let got; const o = Object.defineProperty({}, "x", {async set(v) { await 0; got = v }}), f = v => { const k = o; k.x = v; return k === o }; [f(1), f(2), f(3), (await 0, got)]`, "true,true,true,3"},
	}.Run(t)
}

func TestBigIntsCompareByTheirTopLimbs(t *testing.T) {
	jstest.Cases{
		{`const sorted = [-(2n ** 64n), -1n, 0n, 1n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 64n + 1n, 2n ** 65n, 2n ** 128n, 2n ** 2100n, 2n ** 2100n + 1n];
		  sorted.every((a, i) => sorted.map(b => b + 0n).every((b, j) => a < b === i < j && a >= b === i >= j && (a === b) === (i === j) && (a != b) === (i != j)))`, "true"},
	}.Run(t)
}

func TestAnObjectUsedAsAMapStillInherits(t *testing.T) {
	const asMap = `const map = o => { for (let i = 0; i < 300; i++) o["k" + i] = i; return o }, get = (o, k) => o[k], set = (o, k) => { o[k] = 1; return Object.hasOwn(o, k) };`
	jstest.Cases{
		{asMap + `[{}, {__proto__: null}, {__proto__: {__proto__: {a: 2}}}].map(map).map(o => ["a", "toString", ""].map(k => typeof get(o, k))).join(" ")`,
			"undefined,function,undefined undefined,undefined,undefined number,function,undefined"},
		{asMap + `const o = map({}), seen = [set(o, "a"), set(o, "__proto__"), get(o, "b")];
		  Object.defineProperty(Object.prototype, "b", {get: () => 2, set() {}}); [...seen, set(o, "b"), get(o, "b"), set(Object.preventExtensions(o), "c")]`, "true,false,,false,2,false"},
		{asMap + `const o = map({7: "seven"}); [get(o, "7"), set(o, "8"), o[8], Object.keys(o).slice(0, 3)]`, "seven,true,1,7,8,k0"},
	}.Run(t)
}

func TestSitesThatKnowMoreThanASlot(t *testing.T) {
	jstest.Cases{
		{`const of = f => f.prototype, fs = [0, 1, 2, 3].map(() => function () {}); fs[2].prototype = 7;
		  fs.map(f => of(f).constructor === f || of(f)) + ":" + fs.map(f => of(f) === f.prototype)`, "true,true,7,true:true,true,true,true"},
		{`const fill = o => { o.a = 1; o.b = 2; o.c = 3; o.d = 4; o.e = 5; o.f = 6; o.g = 7; o.h = 8; return Object.values(o).join("") };
		  const full = Object.preventExtensions({a: 0, b: 0, c: 0, d: 0}), keyed = {}, map = new WeakMap([[keyed, 1]]);
		  [{}, {}, [], [], keyed, full].map(fill) + ":" + map.get(keyed)`, "12345678,12345678,12345678,12345678,12345678,1234:1"},
		{`const make = () => ({a: 1, b: 2}), all = [Object.freeze, Object.seal, Object.freeze, Object.seal, o => o].map(lock => lock(make()));
		  all.map(o => (o.a = 3, delete o.b, "" + o.a + o.b))`, "12,32,12,32,3undefined"},
	}.Run(t)
}

func TestAwaitSeesAThenThatComesLate(t *testing.T) {
	jstest.Cases{
		{`(async () => { const f = async () => ({}), seen = [typeof await f(), typeof await f(), typeof await {}];
		  Object.prototype.then = function (resolve) { resolve(1) }; return seen + await f() + await {} })()`, "object,object,object11"},
		{`(async () => { const p = Promise.resolve(1); await p; await p; let asked = 0;
		  Object.defineProperty(Promise.prototype, "constructor", {get() { asked++; return Promise }}); await p; return asked })()`, "1"},
	}.Run(t)
}

func TestMethodsOfNumbersSeeChanges(t *testing.T) {
	jstest.Cases{
		{`const text = v => v.toString(), seen = [text(1), text(2), text({}), text("s")];
		  Object.defineProperty(Number.prototype, "toString", {get() { "use strict"; return () => typeof this }}); seen.push(text(3)); seen`, "1,2,[object Object],s,number"},
	}.Run(t)
}
