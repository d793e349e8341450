package interp_test

import "testing"

func TestAListOfArgumentsArrivesWhole(t *testing.T) {
	const setUp = `
		function f(a, b, c) { "use strict"; return [this, a, b, c, arguments.length].map(String).join(" ") }
		const twice = g => (g(), g());
	`
	for _, c := range [][2]string{
		{`f.apply("t", [1, 2])`, "t 1 2 undefined 2"},
		{`f.apply("t", [1, , 3])`, "t 1 undefined 3 3"},
		{`f.apply("t", Array(40).fill(1))`, "t 1 1 1 40"},
		{`(function () { return f.apply(0, arguments) })(1, 2, 3, 4)`, "0 1 2 3 4"},
		{`(function () { arguments.length = 1; return f.apply(0, arguments) })(1, 2)`, "0 1 undefined undefined 1"},
		{`(function (a) { a = 5; return f.apply(0, arguments) })(1, 2)`, "0 5 2 undefined 2"},
		{`(function () { delete arguments[0]; Object.prototype[0] = 7; return f.apply(0, arguments) })(1)`, "0 7 undefined undefined 1"},
		{`f.bind("t", 1)(2)`, "t 1 2 undefined 2"},
		{`[5].map(f.bind("t", 1))[0]`, "t 1 5 0 4"},
		{`f.call.call(f, "t", 1)`, "t 1 undefined undefined 1"},
		{`f(...[1, 2], 3, 4)`, "undefined 1 2 3 4"},
		{`new (function (a, b) { this.sum = a + b }.bind(null, 1))(2).sum`, "3"},
		{`{ class A { constructor(a) { this.a = a } } class B extends A {} class C extends B {}
			return [B, B, C, B].map(K => new K(1)).map(o => o.constructor.name + o.a).join() }`, "B1,B1,C1,B1"},
	} {
		assertInEveryMode(t, setUp+"twice(() => "+c[0]+")", c[1])
	}
}

func TestACallFollowsItsCallee(t *testing.T) {
	assertInEveryMode(t, `const a = () => "a", b = x => "b" + x; [a, a, b, b, a, String].map(f => f(1)).join()`, "a,a,b1,b1,a,1")
}

func TestAGeneratorKeepsItsArgumentsAndEndsOnce(t *testing.T) {
	assertInEveryMode(t, `
		function* inner(a, b = a + 1) { yield this.n + a + b + arguments.length; return {last: a} }
		function* outer(a) { return yield* inner.call({n: 100}, a) }
		[1, 2, 3].map(a => { const g = outer(a); return JSON.stringify([g.next(), g.next(), g.next()]) })[2]`,
		`[{"value":108,"done":false},{"value":{"last":3},"done":true},{"done":true}]`)
}
