package array_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestMaking(t *testing.T) {
	jstest.Cases{
		{`[Array(3).length, 0 in Array(3), Array("3"), new Array(1, 2), Array.of(7)].join("|")`, "3|false|3|1,2|7"},
		{`Array(1.5)`, "throws RangeError: Invalid array length…"},
		{`[Array.from("a😀").length, 0 in Array.from([,]), Array.from({length: 2}, (_, i) => i * 2)].join("|")`, "2|true|0,2"},
		{`[[...Array(3).keys()], [...Int8Array.of(-1, 2).entries()].join(";"), [...BigInt64Array.of(1n)], Array.of.apply(0, Float32Array.of(.5, 2))].join("|")`, "0,1,2|0,-1;1,2|1|0.5,2"},
		{`var b = new ArrayBuffer(4, {maxByteLength: 4}), n = 0; for (const x of new Uint8Array(b)) { n++; b.resize(2) } n`, "2"},
		{`var b = new ArrayBuffer(4, {maxByteLength: 4}); for (const x of new Uint8Array(b, 0, 4).keys()) b.resize(3)`, "throws TypeError…"},
		{`Array.of.apply(0, Object.defineProperty(Uint8Array.of(7), "length", {value: 2})).map(String)`, "7,undefined"},
		{`Array.from(null)`, "throws TypeError: Array.from needs an iterable…"},
		{`var closed; try { Array.from({[Symbol.iterator]: () => ({next: () => ({}), return() { closed = true }})}, () => { throw 1 }) } catch {} closed`, "true"},
		{`class L extends Array {}; var l = L.of(1, 2); [l.map(x => x), l.filter(x => x), l.slice(), l.concat(), l.flat(), l.splice(0), L.from(l)].every(x => x instanceof L)`, "true"},
		{`[1].slice(); class L extends Array {}; Object.defineProperty(Array, Symbol.species, {get: () => L}); [1].slice() instanceof L`, "true"},
		{`[1].slice(); Array.prototype.constructor = 1; [1].slice()`, "throws TypeError: the array's constructor…"},
		{`Array.fromAsync((async function* () { yield 1; yield 2 })(), async (x, i) => x * 10 + i)`, "10,21"},
		{`Array.fromAsync({length: 2, 0: Promise.resolve("a"), 1: "b"})`, "a,b"},
		{`var log = []; function* g() { try { yield 1 } finally { log.push("closed") } } Array.fromAsync(g(), () => Promise.reject("no")).catch(e => log + " " + e)`, "closed no"},
	}.Run(t)
}

func TestEditing(t *testing.T) {
	jstest.Cases{
		{`var a = [1, 2]; [a.push(3, 4), a.unshift(-1, 0), a.pop(), a.shift(), a].join("|")`, "4|6|4|-1|0,1,2,3"},
		{`var a = [, 1, ,]; [a.shift(), a.pop(), a.length, [].pop()].map(String)`, "undefined,undefined,1,undefined"},
		{`var a = [1, 2, 3, 4]; [a.splice(1, 2, "x"), a.splice(-1, 0, "y", "z"), a.splice(0, 1), a].join("|")`, "2,3||1|x,y,z,4"},
		{`var a = [1, 2, 3]; a.splice({valueOf() { a.length = 1; return 0 }}, 2).length + ":" + a.length + (0 in a)`, "2:1false"},
		{`var o = {length: 2, 1: "b"}; [].unshift.call(o, "a"); JSON.stringify(o)`, `{"0":"a","2":"b","length":3}`},
		{`Object.freeze([1]).push(2)`, "throws TypeError…"},
		{`[].push.call({length: 2 ** 53 - 1}, 1)`, "throws TypeError: push would make a length above 2^53-1"},
		{`[[1, 2, 3, 4].copyWithin(1, 0), [1, 2, 3].fill(0, -2), [1, , 3, 4].reverse()].join("|")`, "1,1,2,3|1,0,0|4,3,,1"},
		{`var a = [1, , 3]; [a.toReversed(), a.with(-1, 9), a.toSpliced(0, 1, 7, 8), 1 in a.toSorted(), a].join("|")`, "3,,1|1,,9|7,8,,3|true|1,,3"},
		{`[1].with(1, 0)`, "throws RangeError: with: the index 1 is outside an array of length 1"},
		{`var c = [1].concat([, 2], 3, [[4]], {length: 1, 0: 5, [Symbol.isConcatSpreadable]: true}); c.length + ":" + (1 in c) + c`, "6:false1,,2,3,4,5"},
		{`[1].concat(new Proxy([2, 3], {}), {}, "s").length`, "5"},
		{`Array.prototype[1] = "p"; var a = [0, , 2]; [a.slice().hasOwnProperty(1), a.indexOf("p"), a.join("")]`, "true,1,0p2"},
	}.Run(t)
}

// These lengths take several chunks of bulk work.
func TestLongArrays(t *testing.T) {
	const setup = `var a = Array.from({length: 20000}, (_, i) => i), counts = a => a.every((x, i) => x === i);`
	for source, want := range map[string]string{
		`a.unshift(-2, -1); counts(a.slice(2)) && a[0]`:                                                   "-2",
		`a.splice(5, 0, "x"); a.splice(5, 1); counts(a.reverse().toReversed())`:                           "true",
		`[1024, 1025, 19999, 20000].map(x => a.indexOf(x) + "/" + a.lastIndexOf(19999 - x))`:              "1024/18975,1025/18974,19999/0,-1/-1",
		`counts(a.map(x => x * 7919 % 20000).sort((x, y) => x - y))`:                                      "true",
		`a.sort((x, y) => x % 7 - y % 7).every((x, i) => !i || a[i - 1] % 7 < x % 7 || a[i - 1] < x)`:     "true",
		`var s = 1; counts(a.sort(() => (s = s * 48271 % 2147483647) % 3 - 1).sort((x, y) => x - y))`:     "true",
		`var n = 0, by = (x, y) => (n++, y - x); a.sort(by); a.sort(by); n`:                               "39998",
		`for (var i = 0; i < 300000; i++) a.push(a.shift()); counts(a)`:                                   "true",
		`var d = a.slice(0, 1); for (var i = 0; i < 500; i++) d = [d, d.length > 1 ? 1 : 2]; d.join()[0]`: "0",
	} {
		assert.Equal(t, want, jstest.Eval(jstest.New(t, interp.Config{}), setup+source), source)
	}
}

func TestSearching(t *testing.T) {
	jstest.Cases{
		{`var a = [NaN, , -0, 0.5 + 0.5, 2n]; [a.includes(NaN), a.indexOf(NaN), a.includes(), a.indexOf(), a.indexOf(0), a.indexOf(1), a.indexOf(2n)]`, "true,-1,true,-1,2,3,4"},
		{`var s = "x".repeat(40); [s + "a", 1, s + "b"].indexOf(s + "b")`, "2"},
		{`var a = [1, 2, 1]; [a.indexOf(1, -1), a.indexOf(1, 9), a.lastIndexOf(1, -2), a.lastIndexOf(1, -9), a.at(-1), a.at(3)]`, "2,-1,0,-1,1,"},
		{`var a = [1, 2]; a.includes(undefined, {valueOf() { a.length = 0 }})`, "true"},
		{`var a = [1, , 3]; [a.find(x => x > 1), a.findIndex(x => !x), a.findLast(x => x), a.findLastIndex(x => x > 5), a.some(x => !x), a.every(x => x)]`, "3,1,3,-1,false,true"},
	}.Run(t)
}

func TestCallbacks(t *testing.T) {
	jstest.Cases{
		{`[1, , 3].map((x, i) => ({v: x + i})).filter(o => o.v).map(o => o.v)`, "1,5"},
		{`var a = [1, 2, 3], seen = []; a.forEach(x => { seen.push(x); a.pop() }); seen`, "1,2"},
		{`[[, "a", "b"].reduce((s, x) => s + x), ["a", "b"].reduceRight((s, x) => [s, x], "z")]`, "ab,z,b,a"},
		{`[].reduce(x => x)`, "throws TypeError: reduce of an empty array needs an initial value…"},
		{`[].map(1)`, "throws TypeError: map needs a function…"},
		{`var a = Array.from({length: 700}, (_, i) => i % 99 ? i : [i]); [a, a].flat(2).every((x, i) => x === i % 700) + ":" + [a, a].flat().length`, "true:1400"},
		{`var a = [1, new Proxy([2], {get(t, k) { a[2] = 9; a.length = 4; return t[k] }}), 3, 4, 5]; a.flat()`, "1,2,9,4"},
		{`var a = [1, 2, 3]; a.constructor = {[Symbol.species]: function () { return [7, 8, 9, 10] }}; a.flat()`, "1,2,3,10"},
		{`var a = ["a", , "b", "c", "d"]; a.reduce((all, x, i) => { delete a[3]; return {text: (all.text ?? all) + x + i} }).text`, "ab2d4"},
		{`JSON.stringify([[1, [2, [3]], , 4].flat(), [[[[1]]]].flat(Infinity), [1, 2].flatMap(x => [x, [x]])])`, "[[1,2,[3],4],[1],[1,[1],2,[2]]]"},
		{`var a = ["a"], it = a.entries(); [it.next().value, a.push("b"), ...it, a.push("c"), it.next().done, ...a.keys()].join("|")`, "0,a|2|1,b|3|true|0|1|2"},
	}.Run(t)
}

func TestSorting(t *testing.T) {
	jstest.Cases{
		{`var a = [10, undefined, , 9, "8", [7]].sort(); a + ":" + (4 in a) + (5 in a)`, "10,7,8,9,,:truefalse"},
		{`Array.from({length: 70}, (_, i) => ({k: i % 2, i})).sort((a, b) => [a.k] - b.k).slice(33, 37).map(o => o.i)`, "66,68,1,3"},
		{`var a = [3, 2, 1]; try { a.sort(() => { throw 0 }) } catch {} a`, "3,2,1"},
		{`var a = [3, 2, 1]; a.sort((x, y) => (a.length = 0, x - y))`, "1,2,3"},
		{`[].sort(null)`, "throws TypeError: sort needs a function…"},
	}.Run(t)
}

func TestJoining(t *testing.T) {
	jstest.Cases{
		{`[1, null, -2.5, "π", [3, [4]], undefined].join("→ ")`, "1→ → -2.5→ π→ 3,4→ "},
		{`var a = [1]; a.push([2, a], a); a.join("-")`, "1-2,-"},
		{`var all = [[0]]; for (var i = 1; i < 12; i++) all.push([all[i - 1], i]); all[0].push(all[11], all[2]); all[11] + "|" + all[1].join().length`, "0,,,1,2,3,4,5,6,7,8,9,10,11|29"},
		{`var fail = true, a = [{toString() { if (fail) throw 0; return "ok" }}]; try { a.join() } catch {} fail = false; a.join()`, "ok"},
		{`[{toLocaleString: () => "here"}, null].toLocaleString() + [].toString.call({})`, "here,[object Object]"},
	}.Run(t)
}

func TestLimits(t *testing.T) {
	for source, want := range map[string]string{
		`Array(3e8).fill(0)`:                          "throws InternalError: out of memory",
		`Array.from({length: 3e8})`:                   "throws InternalError: out of memory",
		`Array(1e4).fill("x".repeat(1e4)).join()`:     "throws InternalError: out of memory",
		`Array(2 ** 32 - 1).join()`:                   "throws RangeError",
		`Array(2 ** 32 - 1).indexOf(1)`:               "ends out of fuel",
		`[].reverse.call({length: 2 ** 53 - 1})`:      "ends out of fuel",
		`var a = []; a[0] = a; a.flat(Infinity)`:      "throws RangeError: Maximum call stack size exceeded",
		`var a = [{toString() { for (;;); }}]; a + 1`: "ends out of fuel",
	} {
		vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 64 << 20}})
		assert.Contains(t, jstest.EvalWith(vm, source, 2_000_000, nil), want, source)
		assert.Equal(t, "1,2", jstest.Eval(vm, `var a = a ?? []; a.length = 0; a.push(1, [2]); a.join()`), "after %s", source)
	}
}

func TestSearchAmongStringsOfOneLength(t *testing.T) {
	jstest.Cases{
		{`const s = "x".repeat(30), a = [s + "a", 1, s + "€", s + "b", s + "b"]; [..."ab€c"].map(c => { const w = [s, c].join(""); return a.indexOf(w) + ":" + a.lastIndexOf(w) }).join()`, "0:0,3:4,2:2,-1:-1"},
	}.Run(t)
}

func TestJoinGivesWayAtAnyElement(t *testing.T) {
	jstest.Cases{
		{`[[1, "a", -5], ["a", 1.5, "b"], ["a", null, , "b"], ["a", "→", "b"], ["a", [1, 2], "b"], [7], ["a"]].map(a => a.join("--")).join(" ")`,
			"1--a---5 a--1.5--b a------b a--→--b a--1,2--b 7 a"},
		{`const a = Array.from({length: 700}, (_, i) => i % 9 ? "s" + i : i % 2 ? i : i + .5); a.join(";") === a.reduce((s, x) => s + ";" + x)`, "true"},
		{`const a = ["a", {toString() { a.length = 3; a[2] = "new"; return "b" }}, "c", "d"]; a.join("")`, "abnew"},
		{`const a = [{toString() { a[0] = "x"; return "<" + a.join("") + ">" }}]; a.join("")`, "<>"},
	}.Run(t)
}

func TestIterationSeesHolesAndChanges(t *testing.T) {
	jstest.Cases{
		{`Array.prototype[1] = "p"; JSON.stringify([...[0, , 2].entries(), ...[, 1].keys(), ...[0, , 2].values()])`, `[[0,0],[1,"p"],[2,2],0,1,0,"p",2]`},
		{`const a = [1, 2, 3], seen = []; for (const [, v] of a.entries()) seen.push(v, a.pop()); seen`, "1,3,2,2"},
		{`Object.prototype[1] = "p"; Array.from({length: 2}) + Array.from({__proto__: {0: "q"}, length: 1})`, ",pq"},
		{`const o = {length: 3, get 1() { return "g" }}; Array.from(o, (v, i) => (o[2] = "late", v))`, ",g,late"},
	}.Run(t)
}
