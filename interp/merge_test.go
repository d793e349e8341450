package interp_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

// Each copy is made twice, since the second goes by the shape that the first found.

func TestSpreadAndAssignByShape(t *testing.T) {
	const twice = `const twice = f => (f(), JSON.stringify(f()));`
	jstest.Cases{
		{twice + `const a = {x: 1, y: 2}, b = {z: 3, x: 4, w: 5}; twice(() => [{...a, ...b}, Object.assign({}, b, a), {y: 0, ...a, x: 7}])`,
			`[{"x":4,"y":2,"z":3,"w":5},{"z":3,"x":1,"w":5,"y":2},{"y":2,"x":7}]`},
		{twice + `const wide = n => Object.fromEntries(Array.from({length: n}, (_, i) => ["k" + i, n + i]));
			twice(() => Object.values({...wide(12), ...wide(10), ...wide(3)}))`, "[3,4,5,13,14,15,16,17,18,19,22,23]"},
		{twice + `const o = {a: 1, b: 2}; twice(() => Object.assign(o, o))`, `{"a":1,"b":2}`},
		{`const log = [], assign = o => Object.assign(o, {x: 1}); assign({}); assign({});
			Object.defineProperty(Object.prototype, "x", {set(v) { log.push(v) }}); [Object.keys(assign({})).length, {...{x: 2}}.x, log]`, "0,2,1"},
		{`const assign = o => Object.assign(o, {x: 1}); assign({x: 0}); assign({x: 0}); assign(Object.freeze({x: 0}))`, "throws TypeError…"},
		{`const log = [], f = () => [{set x(v) { log.push("define") }, ...{x: 1}}.x, Object.assign({set x(v) { log.push("assign") }}, {x: 1})]; f(); f()[0] + ":" + log`, "1:assign,assign"},
		{`const p = {x: 0}, child = Object.create(p), read = () => child.x + child.y; Object.assign({x: 0}, {x: 1, y: 2}); read(); read();
			Object.assign(p, {x: 1, y: 2}); read()`, "3"},
		{`class Base { constructor(o) { return o } } class A extends Base { x = 2 }
			new A({x: 1}); new A({x: 1}); [new A({x: 1}).x, Object.keys(new A(Object.defineProperty({}, "x", {value: 1, writable: true, configurable: true})))]`, "2,x"},
	}.Run(t)
}

func TestRestByShape(t *testing.T) {
	jstest.Cases{
		{`const o = {a: 1, b: 2, c: 3, d: 4, e: 5, f: 6}, without = (k, {[k]: _, b, ...rest}) => Object.entries(rest).join("");
			["a", "f", "a", "b", "z"].map(k => without(k, o)).join(" ")`, "c,3d,4e,5f,6 a,1c,3d,4e,5 c,3d,4e,5f,6 a,1c,3d,4e,5f,6 a,1c,3d,4e,5f,6"},
		{`const wide = n => Object.fromEntries(Array.from({length: n}, (_, i) => ["k" + i, i])), f = ({k1, ...rest}) => Object.values(rest);
			[63, 64, 64, 65].map(n => f(wide(n)).length + ":" + f(wide(n)).at(-1))`, "62:62,63:63,63:63,64:64"},
		{`const f = ({a, 0: z, "b": b, ...rest}) => JSON.stringify(rest); f({a: 1, b: 2, c: 3}); f({0: 0, 1: 1, a: 1, b: 2, c: 3}) + f({a: 1}) + f("xy")`, `{"1":1,"c":3}{}{"1":"y"}`},
		{`class A { a = 1; b = 2 } const f = ({a, ...rest}) => rest; f(new A); const r = f(new A); r.c = 3; [r instanceof A, Object.keys(r), Object.keys(f(new A))]`, "false,b,c,b"},
	}.Run(t)
}
