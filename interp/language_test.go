package interp_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestOperators(t *testing.T) {
	jstest.Cases{
		{`let a = 2147483647, b = 1; a + b`, "2147483648"},
		{`let a = 0, b = -1; 1 / (a * b)`, "-Infinity"},
		{`(-35).toString() + (~1).toString()`, "-35-2"},
		{`let a = -1; a >>> 0`, "4294967295"},
		{`let a = -4, b = 2; 1 / (a % b)`, "-Infinity"},
		{`let a = 2 ** 53; (a | 0) + "," + a % 1000`, "0,992"},
		{`let a = "a", s = ""; for (let i = 0; i < 40; i++) s += a + i; s.length + s[109]`, "1109"},
		{`let n = 0; for (let x = NaN; !(x < 1) && n < 3; ) n++; n`, "3"},
		{`const f = s => { if (s === "ab") return 1; if (s !== "cd") return 2; return 3 }, c = "c"; "" + f("ab") + f(0) + f(c + "d")`, "123"},
		{`let a = 1n; (a << 70n) / 3n`, "393530540239137101141"},
		{`let s = "1"; (s == 1) + "," + (null == 0) + "," + (s + "x" === "1x")`, "true,false,true"},
	}.Run(t)
}

func TestFunctionsAndClasses(t *testing.T) {
	jstest.Cases{
		{`function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) } fib(15)`, "610"},
		{`const counter = () => { let n = 0; return () => ++n }, c = counter(); c(); c()`, "2"},
		{`function f(a, b) { a = 5; arguments[1] = 6; return arguments[0] + "" + b + arguments.length } f(1, 2, 3)`, "563"},
		{`class A { #x = 1; get x() { return this.#x } set x(v) { this.#x = v } }
		  class B extends A { constructor(n) { super(); this.x += n; this.a = this.b = this.c = 0 } }
		  let sum = 0; for (let i = 0; i < 9; i++) sum += new B(i).x; sum`, "45"},
		{`function f() { return f() + 1 } try { f() } catch (e) { e.message }`, "Maximum call stack size exceeded"},
	}.Run(t)
}

func TestCachesSeeChanges(t *testing.T) {
	jstest.Cases{
		{`const top = {m: 1}, mid = {__proto__: top}, o = {__proto__: mid}; let out = "";
		  for (let i = 0; i < 6; i++) { out += o.m; if (i == 1) mid.m = 2; if (i == 2) top.m = 3; if (i == 3) delete mid.m; if (i == 4) o.m = 4 } out`, "112234"},
		{`const o = {a: 1, b: 2, c: 3}; let out = "";
		  for (let i = 0; i < 4; i++) { out += o.b; if (i == 0) delete o.a; if (i == 1) delete o.b; if (i == 2) o.b = 7 } out`, "22undefined7"},
		{`const o = {}; for (let i = 0; i < 300; i++) { o["k" + i] = i; delete o["k" + (i - 3)] }
		  let out = ""; for (const k in o) out += k + o[k]; out`, "k297297k298298k299299"},
		{`const a = [1]; a[5000] = 2; a[3] = 4; a.length = 4000; let out = ""; for (const k in a) out += k; out + a.length`, "034000"},
	}.Run(t)
}

func TestCoroutines(t *testing.T) {
	jstest.Cases{
		{`function* g() { try { yield 1; yield* h() } finally { out += "f" } } function* h() { yield 2; yield 3 }
		  let out = ""; for (const v of g()) { out += v; if (v == 2) break } out`, "12f"},
		{`function* g() { return (yield 1) + 1 } const it = g(); it.next(); it.next(4).value`, "5"},
		{`async function f(n) { if (!n) throw 7; return await f(n - 1) } try { await f(3) } catch (e) { return e }`, "7"},
	}.Run(t)
}

func TestMessagesNameTheThing(t *testing.T) {
	jstest.Cases{
		{`const user = {}; try { user.address.city } catch (e) { e.message }`, "user.address is undefined, so 'city' cannot be read"},
		{`const tools = {}; try { tools.serch(1) } catch (e) { e.message }`, "tools.serch is not a function"},
		{`try { early; let early } catch (e) { e.message }`, "early cannot be used before its declaration has run"},
	}.Run(t)
}

// Each case runs often enough for the dispatch loop's own paths to take over.
func TestFastPathsAgreeWithTheirDefinitions(t *testing.T) {
	jstest.Cases{
		{`const text = "abcdefghijklmnopqrstuvwxyz"; let bad = 0;
		  for (let i = 0; i < 26; i++) for (let j = i; j < 26; j++) {
		    const joined = text.slice(0, i) + text.slice(i, j); if (joined !== text.slice(0, j) || !text.startsWith(joined)) bad++ } bad`, "0"},
		{`const words = ["", "\0", "a", "a\0", "ab", "abcdefgh", "abcdefgh\0", "abcdefghi", "b", "\xff", "\u0100"]; let bad = 0;
		  words.forEach((a, i) => words.forEach((b, j) => { if (a < b !== i < j || a >= b !== i >= j || (a == b) !== (i == j)) bad++ })); bad`, "0"},
		{`class A { get k() { return this.n } m() { return 1 } constructor(n) { this.n = n } }
		  const kinds = [0, 1, 2, 3].map(i => class extends A { m() { return super.m() + i } }); let sum = 0;
		  for (let i = 0; i < 400; i++) { const o = new kinds[i % 4](i); sum += o.k + o.m() + (o instanceof kinds[1]) } sum`, "80900"},
		{`function F() {} delete F.length; delete F.name; for (let i = 0; i < 40; i++) F["p" + i] = Array.prototype;
		  let bad = 0; for (let i = 0; i < 300; i++) { if (i == 200) F.prototype = {}; bad += Object.getPrototypeOf(new F) !== F.prototype } bad`, "0"},
		{`const keys = ["a", "b", "c", "d"], base = {}; let sum = 0;
		  for (let i = 0; i < 400; i++) { if (i == 300) Object.defineProperty(base, "b", {set(v) {}, get() { return 5 }});
		    const o = {__proto__: base}; o[keys[i % 4]] = 1; sum += o[keys[i % 4]] } sum`, "500"},
	}.Run(t)
}

func TestAClassIsStrictInSloppyCode(t *testing.T) {
	jstest.Cases{
		{`(class {})()`, "throws TypeError: the class must be called with new"},
		{`class A { [undeclared = 1]() {} }`, "throws ReferenceError…"},
		{`const o = Object.freeze({a: 1}); o.a = 2; class A extends (o.a = null) {}`, "throws TypeError…"},
		{`class A { [delete Object.prototype]() {} }`, "throws TypeError…"},
		{`(function f() { class A { [f = 1]() {} } })()`, "throws TypeError…"},
		{`class A { [1 + 1]() {} } undeclared = 1; delete Object.prototype`, "false"},
	}.Run(t)
}

func TestUsingAtTheTopOfAScript(t *testing.T) {
	const resource = `const log = [], open = name => ({[Symbol.dispose]() { log.push(name) }}); `
	jstest.Cases{
		{resource + `using a = open("a"), b = open("b"); log.push(typeof a); log`, "object,b,a"},
		{resource + `await using a = open("a"); if (a) return log; log.push("never")`, "a"},
		{`using a = {[Symbol.dispose]() { throw "closed" }}; 1`, "throws closed"},
	}.Run(t)
}
