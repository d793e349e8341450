package errors_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// calls gives the frames of a stack without their positions, and top the first for a function that throws.
const calls = `const calls = e => e.stack.split("\n    at ").slice(1).map(s => s.replace(/ ?\(?test.js:\d+:\d+\)?/, "")).join(" < ");
	const top = f => { try { f() } catch (e) { return calls(e).split(" < ")[0] } };`

func TestFramesNameTheCall(t *testing.T) {
	jstest.Cases{
		{calls + `class A { m() { null.x } static s() { null.x } } class B extends A {}
			[() => new A().m(), () => new B().m(), () => B.s(), () => (0, A.s)()].map(top)`, "A.m,B.m,B.s,s"},
		{calls + `class A { constructor() { this.e = Error() } } class B extends A {} calls(new B().e)`, "new A < new B < "},
		{calls + `const a = new class A { get g() { null.x } set g(v) { null.x } #p() { null.x } q() { this.#p() } *gen() { null.x } f = () => null.x;
			["com" + "puted"]() { null.x } [Symbol.iterator]() { null.x } 1() { null.x } };
			[() => a.g, () => a.g = 1, () => a.q(), () => a.gen().next(), () => a.f(), () => a.computed(), () => [...a], () => a[1]()].map(top)`,
			"get g,set g,#p,A.gen,A.f,A.computed,[Symbol.iterator],1"},
		{calls + `function P() { this.own = function () { null.x } } P.prototype.run = function () { null.x };
			const ns = {}; ns.f = () => null.x; ns.K = class { constructor(fail) { fail && null.x } m() { null.x } };
			[() => new P().run(), () => new P().own(), ns.f, () => new ns.K(1), () => new ns.K().m()].map(top)`, "P.run,P.own,ns.f,new ns.K,ns.K.m"},
		{calls + `function f() { "use strict"; null.x }
			[5, "s", [], Math, globalThis, null, Object.create(null), new Proxy({}, {get() { throw 1 }}), new class {}, (function* () {})(), top]
			.map(receiver => top(() => f.call(receiver)))`, "Number.f,String.f,Array.f,Math.f,f,f,Object.f,Proxy.f,Object.f,Generator.f,top.f"},
		{calls + `[() => new class { constructor() { null.x } }, () => (function () { null.x }).call({}), () => { class S { static x = null.x } }].map(top)`,
			"new <anonymous>,Object.<anonymous>,<static_initializer>"},
		{calls + `[() => JSON.parse("{"), () => "a".repeat(-1), () => new Array(-1)].map(top)`, "JSON.parse (native),String.repeat (native),Array (native)"},
		{calls + `const named = name => Object.defineProperty(function a() { null.x }, "name", name);
			[{value: "b"}, {value: 1}, {get() { throw 1 }}, {value: "c".repeat(1e4)}].map(name => top(named(name)).length)`, "1,1,1,83"},
		{calls + `class A { get constructor_() {} m() { null.x } } Object.defineProperty(A.prototype, "constructor", {get() { throw 1 }});
			top(() => new A().m())`, "Object.m"},
	}.Run(t)
}

func TestFramesOfAwaitingCallers(t *testing.T) {
	const leaf = calls + `async function leaf() { for (let i = 0; i < 5; i++) await 0; throw Error() }
		const trace = f => f().then(null, calls);`
	jstest.Cases{
		{leaf + `class S { async m() { await leaf() } static async s() { await new S().m() } } trace(() => S.s())`, "leaf < async S.m < async S.s"},
		{leaf + `async function* rows() { yield await leaf() } trace(async function loop() { for await (const row of rows()); })`, "leaf < async rows < async loop"},
		{leaf + `async function passOn() { return leaf() } trace(async function f() { await passOn() })`, "leaf < async f"},
		{leaf + `trace(async function f() { await leaf().then(x => x).finally(() => {}) })`, "leaf < async f"},
		{leaf + `trace(async function f() { await new Promise((resolve, reject) => leaf().then(resolve, reject)) })`, "leaf < async f"},
		{leaf + `trace(async function f() { await Promise.resolve().then(function handler() { null.x }) })`, "handler < async f"},
		{leaf + `trace(async function f() { await Promise.all([1, leaf()]) })`, "leaf < async Promise.all (index 1) < async f"},
		{leaf + `trace(async function f() { throw (await Promise.allSettled([leaf()]))[0].reason })`, "leaf < async Promise.allSettled (index 0) < async f"},
		{leaf + `trace(async function f() { await Promise.any([leaf()]).catch(e => { throw e.errors[0] }) })`, "leaf < async Promise.any (index 0) < async f"},
		{leaf + `trace(async function f() { await Promise.race([leaf()]) })`, "leaf < async f"},
		{leaf + `const p = leaf(); (async function other() { try { await p } catch {} })(); trace(async function f() { await p })`, "leaf"},
		{leaf + `async function down(n) { await (n ? down(n - 1) : leaf()) } Error.stackTraceLimit = 3; trace(() => down(20))`, "leaf < async down < async down"},
		{leaf + `async function f() {
			await leaf() } f().catch(e => e.stack.split("\n")[2])`, "    at async f (test.js:4:4)"},
		// The first job makes its error while a cycle of promises waits for it.
		{calls + `let seen; const a = Promise.withResolvers(), b = a.promise.then(); b.then(a.resolve);
			Promise.resolve().then(function first() { seen = calls(Error()); return new Promise(() => {}) }).then(a.resolve); await 0; seen`, "first"},
	}.Run(t)
}

func TestPrepareStackTrace(t *testing.T) {
	const sites = `Error.prepareStackTrace = (e, sites) => sites; const facts = (site, ...names) => JSON.stringify(names.map(name => site[name]()));`
	jstest.Cases{
		{sites + `class A { m() {
			return Error() } } facts(new A().m().stack[0], "getFunctionName", "getMethodName", "getTypeName", "getFileName", "getLineNumber", "getColumnNumber",
			"getEnclosingLineNumber", "isToplevel", "isConstructor", "isAsync", "isNative", "getPromiseIndex", "toString")`,
			`["m","m","A","test.js",2,11,1,false,false,false,false,null,"A.m (test.js:2:11)"]`},
		{sites + `facts(eval("Error()").stack[0], "isEval", "isToplevel", "getFunctionName", "getMethodName", "getTypeName")`, "[true,true,null,null,null]"},
		{sites + `try { JSON.parse("{") } catch (e) { facts(e.stack[0], "isNative", "getFunctionName", "getFileName", "getLineNumber") }`, `[true,"parse",null,null]`},
		{sites + `async function leaf() { await 0; return Error() } const [, e] = await Promise.all([0, leaf()]);
			e.stack.slice(1).map(site => facts(site, "isAsync", "isPromiseAll", "getPromiseIndex", "isNative")).join()`, "[true,true,1,false],[true,false,null,false]"},
		{sites + `function sloppy() { return Error().stack[0] } const site = sloppy.call({}); [typeof site.getThis(), typeof site.getFunction()]`, "undefined,undefined"},
		{sites + `Error().stack[0].getFileName.call({})`, "throws TypeError: getFileName needs a receiver of type CallSite, not an object"},
		{sites + `Error().stack[0].constructor()`, "throws TypeError: only Error.prepareStackTrace gets a CallSite"},
		{`let n = 0; const e = Error(); Error.prepareStackTrace = function (error) { return [++n, error === e, this === Error] }; [n, e.stack, e.stack === e.stack, n]`, "0,1,true,true,true,1"},
		{`Error.prepareStackTrace = e => e.stack.split("\n")[0] + "!" + TypeError("inner").stack[0]; const e = Error("m"); e.stack + e.stack`, "Error: m!TError: m!T"},
		{`const e = Error(); Error.prepareStackTrace = () => { throw "hook" }; let seen; try { e.stack } catch (t) { seen = t } Error.prepareStackTrace = () => 1; seen + e.stack`, "hook1"},
		{`Error.prepareStackTrace = e => (delete e.stack, 1); const e = Error(); [e.stack, "stack" in e]`, "1,false"},
		{`Error.prepareStackTrace = e => (e.stack = 2, 1); const e = Error(); [e.stack, e.stack]`, "2,2"},
		{`Error.prepareStackTrace = () => 1; const e = Error("m"); [Object.getOwnPropertyDescriptor(e, "stack").value.split("\n")[0], e.stack]`, "Error: m,1"},
		{`Error.prepareStackTrace = () => 1; const e = Object.freeze(Error()); Object.getOwnPropertyDescriptor(e, "stack").value === e.stack`, "true"},
		{`Object.defineProperty(Error, "prepareStackTrace", {get() { throw 1 }}); Error("m").stack`, "Error: m\n…"},
	}.Run(t)
}

func TestATraceKeepsNoReceiverAlive(t *testing.T) {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 4 << 20}})
	assert.Equal(t, "200", jstest.Eval(vm, `class Big { data = new Uint8Array(1 << 18); fail() { return Error() } }
		Array.from({length: 200}, () => new Big().fail()).length`))
}

func TestAnErrorPaysLittleForALongChain(t *testing.T) {
	fuel := func(errors string) int64 {
		vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 64 << 20, Deferred: true}})
		assert.Equal(t, "done", jstest.Eval(vm, `let p = Promise.resolve().then(() => { for (let i = 0; i < `+errors+`; i++) Error() });
			for (let i = 0; i < 20000; i++) p = p.then(); await p; "done"`))
		return vm.FuelUsed()
	}
	each := (fuel("100") - fuel("0")) / 100
	assert.Greater(t, each, int64(500), "the walk is paid for")
	assert.Less(t, each, int64(2000), "the walk is bounded")
}
