package interp_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

// consumers takes the values of a generator in each way that the engine has.
const consumers = `const consumers = [
	g => { const out = []; for (const x of g) out.push(x); return out },
	g => [...g], g => Array.from(g), g => g.map(x => x).toArray(), g => [...new Set(g)],
	g => { const [a, ...rest] = g; return [a, ...rest] },
	g => { const out = []; for (let r; !(r = g.next()).done; ) out.push(r.value); return out },
	g => { const out = []; for (let r; !(r = g.next.call(g, 1)).done; ) out.push(r.value); return out },
	g => [0, 0, 0, 0].map(g.next, g).filter(r => !r.done).map(r => r.value),
	g => [...function* () { yield* g }()],
	g => { const out = []; for (const x of function* () { yield* g }()) out.push(x); return out },
];
const agreed = make => [...new Set(consumers.map(take => { try { return String(take(make())) } catch (e) { return "threw " + e } }))].join("|");`

func TestGeneratorsGiveEveryConsumerTheSame(t *testing.T) {
	jstest.Cases{
		{consumers + `agreed(function* () { const a = "a", b = [a]; yield a; let c = 2, d = c + 1; yield b + c; yield d; return "dropped" })`, "a,a2,3"},
		{consumers + `agreed(function* () { yield 1; yield* function* () { yield 2; return 9 }(); yield* [3] })`, "1,2,3"},
		{consumers + `agreed(function* () { yield 1; throw "up" })`, "threw up"},
		{consumers + `agreed(() => ({*m() { yield this.x; yield [{}, {}].length; yield this.x + 1 }, x: 5}).m())`, "5,2,6"},
		{consumers + `agreed(() => { const g = function* () { yield 1; for (const x of g); }(); return g })`, "threw TypeError: the generator is already running"},
		{consumers + `agreed(function* () { let n = 0; yield* {[Symbol.iterator]() { return this }, next: (_, i = ++n) => ({done: i > 2, get value() { return [i] + "" }})} })`, "1,2"},
		{consumers + `agreed(function* () { yield* {[Symbol.iterator]() { return this }, next: () => ({done: false, get value() { throw "getter" }})} })`, "threw getter"},
	}.Run(t)
}

func TestGeneratorsThatStayInTheLoop(t *testing.T) {
	jstest.Cases{
		{`function* echo() { for (let x; ; ) x = yield [x] } const g = echo(); [g.next(1), g.next(2), g.next(), g.next(3, 4)].map(r => String(r.value[0]))`, "undefined,2,undefined,3"},
		{`function* one() { yield 1; return 2 } const f = () => { const [a, b = "none", c = "none"] = one(); return [a, b, c] }; f(); f()`, "1,none,none"},
		{`const log = []; function* g() { try { yield 1; yield 2 } finally { log.push("closed") } } for (let i = 0; i < 2; i++) for (const x of g()) break; log`, "closed,closed"},
		{`const g = function* () { yield 1 }(); for (const x of g); let n = 0; for (const x of g) n++; [n, g.next().done]`, "0,true"},
		{`let got; const g = function* () { for (;;) got = yield }(); Object.defineProperty(g, "p", {get: g.next, set: g.next});
			const set = () => { const keep = g; keep.p = 7; return keep === g }; [g.p.done, set(), set(), got]`, "false,true,true,7"},
		{`function* g() {} const old = g.prototype, of = () => Object.getPrototypeOf(g()), out = [of() === old, of() === old];
			g.prototype = {}; out.push(of() === g.prototype); g.prototype = null; out.push(of() === Object.getPrototypeOf(old), of() === Object.getPrototypeOf(old)); out`, "true,true,true,true,true"},
		{`function* g() { yield 1 } const all = () => [...g()] + ""; const out = [all(), all()];
			g.prototype[Symbol.iterator] = () => [2].values(); out.push(all()); delete g.prototype[Symbol.iterator]; all();
			g.prototype.next = () => ({done: true}); out.push(all()); out`, "1,1,2,"},
		{`function* deep(n) { yield* deep(n + 1) } for (const x of deep(0));`, "throws RangeError: Maximum call stack size exceeded"},
		{`function* deep() { yield [...deep()] } [...deep()]`, "throws RangeError: Maximum call stack size exceeded"},
		{`(function* () {})().next.call({})`, "throws TypeError: next needs a receiver of type Generator, not an object"},
	}.Run(t)
}
