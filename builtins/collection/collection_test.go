package collection_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestKeys(t *testing.T) {
	jstest.Cases{
		{`new Set([0, -0, 0.5 + 0.5, 1, NaN, 0 / 0, "1", 1n, 2n - 1n, -1n, null, undefined, {}, {}]).size`, "10"},
		{`1 / [...new Set([-0])][0]`, "Infinity"},
		{`const long = "x".repeat(40); new Map([[long + "y", 1]]).get("x" + long.slice(1) + "y")`, "1"},
		{`new Set(["ab"]).has(("\u20acab" + "c".repeat(400)).slice(1, 3))`, "true"},
		{`const m = new Map([[1, "a"], [2, "b"]]); m.set(1, "c"); m.delete(2); m.set(2, "d"); [...m].join(";")`, "1,c;2,d"},
		{`const m = new Map(); m.getOrInsert(1, []).push(2); m.getOrInsertComputed(1, () => 0).push(3); m.get(1)`, "2,3"},
		{`[...Map.groupBy([1, 2, 3], x => x % 2)].join(";")`, "1,1,3;0,2"},
		{`const m = new Map(Array.from({length: 3000}, (_, i) => [i < 1024 ? i : i % 1500, i])); [m.size, m.get(0), m.get(1499), [...m.keys()].every((k, i) => k === i)]`, "1500,1500,2999,true"},
		{`new Map([1])`, "throws TypeError: each entry must be a [key, value] pair, not 1"},
		{`Map.prototype.has.call(new Set())`, "throws TypeError: has needs a receiver of type Map…"},
	}.Run(t)
}

func TestSetAlgebra(t *testing.T) {
	const sets = `const a = new Set([1, 2, 3]), b = new Set([4, 3]), show = s => [...s].join("");`
	jstest.Cases{
		{sets + `[a.union(b), a.intersection(b), b.intersection(a), a.difference(b), b.difference(a), a.symmetricDifference(b)].map(show)`, "1234,3,3,12,4,124"},
		{sets + `[a.isSubsetOf(b), a.isSubsetOf(a), a.isSupersetOf(new Set([2])), a.isSupersetOf(b), a.isDisjointFrom(b)]`, "false,true,true,false,false"},
		{sets + `a.union([1])`, "throws TypeError: union needs a Set, or an object with size, has and keys…"},
	}.Run(t)
}

// The model is an array that only grows, with a hole for each deleted key.
func TestIteratorsFollowAModel(t *testing.T) {
	jstest.Cases{{`
		let seed = 1, wrong = 0, seen = 0;
		const random = n => (seed = seed * 48271 % 2147483647) % n;
		const set = new Set(), model = [], open = () => ({it: set.values(), at: 0}), cursors = [open(), open(), open()];
		for (let step = 0; step < 4000; step++) {
			const key = random(60), at = model.indexOf(key), growing = step % 800 < 400, op = random(10);
			if (step % 1500 == 1499) { set.clear(); model.fill(null) }
			else if (op < (growing ? 7 : 1)) { set.add(key); if (at < 0) model.push(key) }
			else if (op < 9) { if (set.delete(key) != at >= 0) wrong++; if (at >= 0) model[at] = null }
			else {
				const i = random(3), c = cursors[i];
				while (model[c.at] === null) c.at++;
				const {value, done} = c.it.next();
				if (value !== model[c.at++]) wrong++;
				if (done) cursors[i] = open(); else seen++;
			}
		}
		[wrong, seen > 200, String([...set]) == model.filter(k => k !== null)]`, "0,true,true"}}.Run(t)
}

func TestAnEntryOfAMapTakesUnder30Bytes(t *testing.T) {
	jstest.SkipUnderStress(t)
	vm := jstest.New(t, interp.Config{})
	used := func(source string) int64 {
		jstest.Eval(vm, source)
		vm.Begin(interp.NoLimit, nil)
		defer vm.Finish()
		assert.NoError(t, vm.Heap().Collect())
		return vm.Heap().Used()
	}
	empty := used(`var m = new Map()`)
	assert.InDelta(t, 28<<16, used(`for (let i = 0; i < 1 << 16; i++) m.set(i, i)`)-empty, 2<<16)
}

func TestChurnTakesNoRoomAndLinearFuel(t *testing.T) {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 1 << 20}})
	assert.Equal(t, "96000", jstest.EvalWith(vm, `
		const cache = new Map([[-1, 0]]), parked = cache.keys();
		parked.next();
		for (let i = 0; i < 1e5; i++) {
			cache.set(i, i);
			if (cache.size > 4000) cache.delete(cache.keys().next().value);
		}
		parked.next().value`, 30_000_000, nil))
}

func TestATableSurvivesTheEndOfARun(t *testing.T) {
	for budget := int64(20_000); budget < 120_000; budget += 997 {
		vm := jstest.New(t, interp.Config{})
		jstest.Eval(vm, `var m = new Map(); function churn() {
			for (;;) { for (let i = 0; i < 1100; i++) m.set(i, i); for (let i = 0; i < 1100; i++) m.delete(i) } }`)
		assert.Equal(t, "ends out of fuel", jstest.EvalWith(vm, `churn()`, budget, nil))
		assert.Equal(t, "true", jstest.Eval(vm, `[...m].length == m.size && [...m].every(([k]) => m.get(k) === k)`))
		assert.NoError(t, vm.Heap().Verify())
		vm.Close()
	}
}

func TestIteratorsStepOverChanges(t *testing.T) {
	jstest.Cases{
		{`const m = new Map([[1, "a"], [2, "b"], [3, "c"]]), seen = [];
		  for (const [k, v] of m) { seen.push(v); if (k == 1) m.delete(2); if (k == 3) { m.clear(); m.set(4, "d").set(5, "e") } } seen`, "a,c,d,e"},
		{`const i = new Set([1]).values(); i.next = new Map().keys().next; [...i]`, "throws TypeError: next needs a receiver of type Map Iterator…"},
		{`const m = new Map(Array.from({length: 1024}, (_, i) => [i, -i])), i = m.values();
		  for (let n = 0; n < 700; n++) i.next();
		  for (const k of m.keys()) if (k % 100) m.delete(k);
		  m.set("last", 1); [...i, m.get(300), m.size]`, "-700,-800,-900,-1000,1,-300,12"},
		{`const s = new Set([1]), i = s.values(); [...i]; s.add(2); [...i].length`, "0"},
	}.Run(t)
}
