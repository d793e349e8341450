package iterator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// count makes an endless iterator that logs its name when it is closed.
const count = `var log = [];
function count(name, n = 0) { return {__proto__: Iterator.prototype, next: () => ({value: n++}), return: () => (log.push(name), {})} }
`

func TestHelpers(t *testing.T) {
	jstest.Cases{
		{count + `count("a").drop(2).filter(x => x % 2).map((x, i) => x + ":" + i).take(2).toArray() + log`, "3:0,5:1a"},
		{`[...[1, 2].values().flatMap(x => x > 1 ? new Set(["s"]) : [x, , x])]`, "1,,1,s"},
		{count + `var it = count("outer").flatMap(() => count("inner")); it.next(); it.return(); log + it.next().done`, "inner,outertrue"},
		{`[1].values().flatMap(() => "text").next()`, "throws TypeError: flatMap's callback must return an iterable object…"},
		{count + `try { count("a").map(() => { throw "no" }).next() } catch (e) { log.push(e) } log`, "a,no"},
		{count + `try { count("a").take(-1) } catch (e) { log.push(e.name) } log`, "a,RangeError"},
		{`var it = [1].values().map(() => it.next()); it.next()`, "throws TypeError: next was called on an iterator helper that is already running"},
		{`[1, 2, 3].values().chunks(2).toArray().join("|")`, "1,2|3"},
		{`[[2], [4], [4, "allow-partial"], [3, "allow-partial"]].map(a => [1, 2, 3].values().windows(...a).toArray().join("|")).join(" ")`, "1,2|2,3  1,2,3 1,2,3"},
		{`[].values().chunks("2")`, "throws TypeError: chunks needs an integer…"},
	}.Run(t)
}

func TestConsumers(t *testing.T) {
	jstest.Cases{
		{count + `[count("f").find(x => x > 2), count("s").some(x => x), count("e").every(x => x), count("i").includes(3), log]`, "3,true,false,true,f,s,e,i"},
		{`[[NaN].values().includes(NaN), [1, 2].values().includes(1, 1), [].values().find(x => x)]`, "true,false,"},
		{`var seen = []; ["a", "b"].values().forEach((x, i) => seen.push(x + i)); seen.values().reduce((s, x, i) => s + x + i)`, "a0b11"},
		{`[].values().reduce(x => x)`, "throws TypeError: reduce of an empty iterator…"},
		{count + `{ using it = count("a") } log`, "a"},
	}.Run(t)
}

func TestStatics(t *testing.T) {
	jstest.Cases{
		{`new Iterator`, "throws TypeError: Iterator is abstract…"},
		{`class I extends Iterator {}; var i = new I; i[Symbol.toStringTag] = "I"; [i, new I, Iterator.from(i) === i]`, "[object I],[object Iterator],true"},
		{`var it = Iterator.from({next: () => ({value: 1})}); [...it.take(2), it.return().done, ...Iterator.from("ab")]`, "1,1,true,a,b"},
		{count + `Iterator.concat([7], [], {[Symbol.iterator]: () => count("a")}).take(3).toArray() + log`, "7,0,1a"},
		{count + `Iterator.zip([count("a"), ["x", "y"], count("b")]).toArray().join("|") + log`, "0,x,0|1,y,1b,a"},
		{`Iterator.zip([[1], [2, 3], []], {mode: "longest", padding: ["p"]}).toArray().join("|")`, "1,2,|p,3,"},
		{`Iterator.zip([[1], [2, 3]], {mode: "strict"}).toArray()`, `throws TypeError: the inputs of a zip in "strict" mode have different lengths`},
		{`JSON.stringify([...Iterator.zipKeyed({a: [1, 2], b: undefined, 0: [3]}, {mode: "longest", padding: {0: "p"}})])`, `[{"0":3,"a":1},{"0":"p","a":2}]`},
	}.Run(t)
}

func TestLimits(t *testing.T) {
	const chain = `var it = count(); for (var i = 0; i < 50000; i++) it = it.drop(0);`
	for source, want := range map[string]string{
		`count().drop(Infinity).next()`: "ends out of fuel",
		`count().includes(-1)`:          "ends out of fuel",
		chain + `it.next()`:             "throws RangeError: Maximum call stack size exceeded",
		chain + `it.return()`:           "throws RangeError: Maximum call stack size exceeded",
	} {
		assert.Contains(t, jstest.EvalWith(jstest.New(t, interp.Config{}), count+source, 8_000_000, nil), want, source)
	}
}
