package interp_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// assertInEveryMode checks a script's result, and that no mode differs in fuel.
func assertInEveryMode(t *testing.T, script, want string) {
	t.Helper()
	var fuel [len(jstest.Modes)]int64
	for i, mode := range jstest.Modes {
		vm := jstest.New(t, mode.Config)
		assert.Equal(t, want, jstest.Eval(vm, script), "%s: %s", mode.Name, script)
		fuel[i] = vm.FuelUsed()
		assert.Equal(t, fuel[0], fuel[i], "%s: %s", mode.Name, script)
		vm.Close()
	}
}

func TestASiteThatHasSettledNoticesAChange(t *testing.T) {
	const setUp = `
		class P { m(v) { return "m" + (v ?? "") } }
		const make = () => Object.assign(new P, {a: {b: 1}, list: [1, 2], own() { return "own" }, c: 2, far: 3, farMethod() { return "far" }});
		P.prototype.shared = "shared";
		let o = make();
		const attempt = f => { try { return String(f(o)) } catch (e) { return e.name } };
		const around = (f, change) => [attempt(f), attempt(f), attempt(f), (change(), attempt(f)), attempt(f)].slice(2).join();
	`
	for _, c := range [][3]string{
		{`o => o.a.b`, `o.a = {x: 0, b: 2}`, "1,2,2"},
		{`o => o.a.b`, `o.a = null`, "1,TypeError,TypeError"},
		{`o => o.a.b`, `o = new Proxy({}, {get: () => ({b: 5})})`, "1,5,5"},
		{`() => o.far`, `Object.defineProperty(o, "far", {get: () => 4})`, "3,4,4"},
		{`() => o.far`, `delete o.c`, "3,3,3"},
		{`o => o.shared`, `P.prototype.shared = 1`, "shared,1,1"},
		{`o => o.shared`, `Object.defineProperty(P.prototype, "shared", {get: () => 2})`, "shared,2,2"},
		{`o => o.absent`, `Object.prototype.absent = 1`, "undefined,1,1"},
		{`o => o.absent?.()`, `P.prototype.absent = () => 1`, "undefined,1,1"},
		{`() => o.m()`, `o.m = () => 1`, "m,1,1"},
		{`(o, v = 7) => o.m(v)`, `P.prototype.m = 1`, "m7,TypeError,TypeError"},
		{`o => o.own() + o.farMethod()`, `o.own = o.farMethod`, "ownfar,farfar,farfar"},
		{`(o, i = 1) => "abc".charAt(i)`, `String.prototype.charAt = () => "z"`, "b,z,z"},
		{`() => Math.sign(-2)`, `globalThis.Math = {sign: () => 0}`, "-1,0,0"},
		{`o => o.list.length`, `o.list = {get length() { return 9 }}`, "2,9,9"},
		{`o => o.c ? 1 : 0`, `o.c = ""`, "1,0,0"},
		{`({list}) => { let n = 0; for (let i = 0; i < list.length; i++) n++; return n }`, `o.list = {length: "3"}`, "2,3,3"},
		{`({list}) => list[0]`, `o.list = "x"`, "1,x,x"},
		{`o => (o.c = o.c + 1, o.c)`, `Object.freeze(o)`, "5,5,5"},
		{`() => { const x = Object.create(P.prototype); x.n = 1; return x.n }`, `Object.defineProperty(P.prototype, "n", {value: 2})`, "1,2,2"},
		{`({c}) => { switch (c) { case "p": return 1; case "qq": return 2; case "rr": return 3 } }`, `o.c = "r".repeat(2)`, "undefined,3,3"},
	} {
		assertInEveryMode(t, setUp+"around("+c[0]+", () => { "+c[1]+" })", c[2])
	}
}

func TestTheSecondOfAFusedPairCanBeJumpedTo(t *testing.T) {
	assertInEveryMode(t, `const id = x => x, f = (a, b) => id(a || b), g = (a, b) => (a ?? b.p).q;
		[f(0, 1), f(2, 3), g(null, {p: {q: 4}}), g(null, {p: {q: 5}}), g({q: 6})].join()`, "1,2,4,5,6")
}

func TestARunStopsAtTheSamePointInEverySlicing(t *testing.T) {
	const script = `var state = {count: {n: 0}, list: [1, 2, 3]};
		const step = (s, by) => { switch (by) { case "a": case "b": break; case "c": s.count.n++ } s.count.n++ };
		for (const key = "c"; ;) for (let i = 0; i < state.list.length; i++) step.call(null, state, key)`
	reached := map[string]bool{}
	for budget := int64(20_000); budget < 20_070; budget++ {
		var first string
		for _, slice := range []int64{interp.NoLimit, 1, 3, 10} {
			vm := jstest.New(t, interp.Config{})
			assert.Equal(t, "ends out of fuel", jstest.EvalWith(vm, script, budget, func(int64) (int64, error) { return slice, nil }))
			stack, _ := vm.Ending()
			point := fmt.Sprint(stack[0].Offset, " ", jstest.Eval(vm, "state.count.n"))
			first, reached[point] = cmp.Or(first, point), true
			assert.Equal(t, first, point, "a budget of %d in slices of %d", budget, slice)
			vm.Close()
		}
	}
	assert.Greater(t, len(reached), 10)
}
