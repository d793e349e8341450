package function_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestCalling(t *testing.T) {
	jstest.Cases{
		{`function f(...all) { return this + ":" + all } [f.call(1, 2), f.apply(3, [4, , 5]), f.apply(6), f.apply(7, {length: 1, 0: 8})].join(" ")`, "1:2 3:4,,5 6: 7:8"},
		{`function f(a) { a = "new"; arguments.length = 3; return Array.of.apply(null, arguments) } f("old", 2)`, "new,2,"},
		{`function down(n) { return n ? down.apply(null, [n - 1]) + 1 : 0 } down(5000)`, "5000"},
		{`(() => {}).apply(null, {length: 2 ** 53})`, "throws RangeError: Maximum call stack size exceeded"},
		{`Function.prototype.call.call(1)`, "throws TypeError: call needs a receiver of type Function, not 1"},
	}.Run(t)
}

func TestBind(t *testing.T) {
	jstest.Cases{
		{`function f(a, b, c) { return this.x + a + b } const g = f.bind({x: "x"}, "a"); [g("b"), g.name, g.length]`, "xab,bound f,2"},
		{`class A { constructor(n) { this.n = n; this.own = new.target === A } } const B = A.bind(null, 4), b = new B; [b.n, b.own, b instanceof B]`, "4,true,true"},
		{`let f = () => "bottom"; for (let i = 0; i < 5000; i++) f = f.bind(); f()`, "bottom"},
		{`new ((() => {}).bind())`, "throws TypeError…"},
	}.Run(t)
}

func TestSource(t *testing.T) {
	jstest.Cases{
		{`(function /* é */ f ( ) { }) + "|" + Object.keys + "|" + (() => {}).bind()`, "function /* é */ f ( ) { }|function keys() { [native code] }|function () { [native code] }"},
		{`Function("a", "b", "return a + b")(1, 2)`, "3"},
		{`Function("a", "b", "")`, "function anonymous(a,b\n) {\n\n}"},
		{`Function("/*", "*/) {")`, "throws SyntaxError…"},
		{`class Sub extends Function {} new Sub("") instanceof Sub`, "true"},
		{`[...(function* () {}).constructor("n", "yield n")(4)]`, "4"},
		{`(async () => {}).constructor("return await 5")()`, "5"},
	}.Run(t)
}

func TestCallerIsNeverRevealed(t *testing.T) {
	jstest.Cases{
		{`function f() { return [f.caller, f.arguments].map(v => typeof v) } (function g() { return f() })()`, "undefined,undefined"},
		{`(function () { "use strict" }).caller`, "throws TypeError…"},
		{`(() => {}).arguments`, "throws TypeError…"},
	}.Run(t)
}

func TestAsyncIterators(t *testing.T) {
	jstest.Cases{
		{`let log = ""; const g = async function* () { try { yield } finally { log += "closed" } }();
		  g.next().then(() => g[Symbol.asyncDispose]()).then(v => log + v + g)`, "closedundefined[object AsyncGenerator]"},
	}.Run(t)
}
