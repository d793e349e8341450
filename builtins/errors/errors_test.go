package errors_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestConstructors(t *testing.T) {
	jstest.Cases{
		{`[Error(), new RangeError(1), Object.assign(Error("m"), {name: ""})].join("|")`, "Error|RangeError: 1|m"},
		{`const e = TypeError("m", {cause: 0}); [e.cause, Object.keys(e).length, "cause" in Error("m", {})]`, "0,0,false"},
		{`const e = new AggregateError("ab", "m"); e + ":" + e.errors`, "AggregateError: m:a,b"},
		{`const e = new SuppressedError(1, 2); [e.error, e.suppressed, Object.hasOwn(e, "message")]`, "1,2,false"},
		{`class Mine extends InternalError {} [Error.isError(new Mine), Error.isError(Error.prototype), Mine.isError === Error.isError]`, "true,false,true"},
	}.Run(t)
}

func TestStack(t *testing.T) {
	jstest.Cases{
		{`class Mine extends Error {} function make() { return new Mine("m") } make().stack`, "Error: m\n    at make (test.js:1:…"},
		{`const o = {name: "N", message: "m"}; function inner() { Error.captureStackTrace(o, inner) } function outer() { inner() } outer(); o.stack`, "N: m\n    at outer (…"},
		{`function down(n) { return n ? down(n - 1) : Error() } down(50).stack.split("\n").length - 1 === Error.stackTraceLimit`, "true"},
		{`function down(n) { return n ? down(n - 1) : Error() } [0, 2.5, 30, Infinity, -1, NaN].map(n => (Error.stackTraceLimit = n, down(99).stack.split("\n").length - 1)).join()`, "0,2,30,64,0,0"},
		{`class Mine extends Error { name = "Mine" } new Mine("m").stack`, "Mine: m\n…"},
		{`const e = Error("a"); e.message = "b"; e.stack; e.message = "c"; e.stack`, "Error: b\n…"},
		{`Error.captureStackTrace(1)`, "throws TypeError: captureStackTrace needs an object, not 1"},
	}.Run(t)
}
