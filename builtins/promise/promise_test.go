package promise_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestChains(t *testing.T) {
	jstest.Cases{
		{`new Promise(r => r(1)).then(x => x + 1).then(x => { throw x }).catch(x => x * 10)`, "20"},
		{`new Promise((r, j) => { r(1); j(2); throw 3 })`, "1"},
		{`Promise.reject(4).finally(() => 5)`, "throws 4"},
		{`Promise.resolve(4).finally(() => Promise.reject(5))`, "throws 5"},
		{`Promise.try((a, b) => a + b, 1, 2)`, "3"},
		{`Promise.try(7).catch(e => e.name)`, "TypeError"},
		{`const {promise, resolve} = Promise.withResolvers(); resolve("x"); promise`, "x"},
		{`class P extends Promise {}; P.resolve(1).then(x => x) instanceof P`, "true"},
		{`const {resolve} = Promise; resolve(1)`, "throws TypeError: Promise.resolve must be called as a method of Promise…"},
	}.Run(t)
}

func TestCombinators(t *testing.T) {
	jstest.Cases{
		{`Promise.all([1, Promise.resolve(2), {then(r) { r(3) }}])`, "1,2,3"},
		{`Promise.all([new Promise(() => {}), Promise.reject("no")])`, "throws no"},
		{`Promise.allSettled([1, Promise.reject(2)]).then(JSON.stringify)`, `[{"status":"fulfilled","value":1},{"status":"rejected","reason":2}]`},
		{`Promise.any([Promise.reject(1), 2])`, "2"},
		{`Promise.any([Promise.reject(1), Promise.reject(2)]).catch(e => e.name + e.errors)`, "AggregateError1,2"},
		{`Promise.any([])`, "throws AggregateError: All promises were rejected"},
		{`Promise.race([new Promise(() => {}), 2, 3])`, "2"},
		{`Promise.all(5)`, "throws TypeError: 5 is not iterable"},
		// A handler that is called again must leave the script's array alone.
		{`let late; const p = Promise.resolve(); p.then = f => { (late = f)(1) };
		  Promise.all([p]).then(list => { list.length = 0; late(2); return list.length })`, "0"},
		{`const log = []; Promise.all([1]).then(() => log.push("all"));
		  Promise.resolve().then(() => log.push(1)).then(() => log.push(2)).then(() => log)`, "1,all,2"},
	}.Run(t)
}

func TestAdoptingAPromise(t *testing.T) {
	const ticks = `const ticks = async p => { let n = 0, done; p.finally(() => {}).catch(() => {}); p.then(() => done = 1, () => done = 1); for (; !done; n++) await 0; return n };`
	jstest.Cases{
		{ticks + `[await ticks((async () => 1)()), await ticks((async () => Promise.resolve())()), await ticks((async () => Promise.reject())())]`, "1,3,3"},
		{`let made = 0; class Sub extends Promise { constructor(f) { super(f); made++ } } await (async () => Sub.resolve())(); made`, "2"},
		{`let asked = 0; const p = (async () => Promise.resolve(7))(); Object.defineProperty(Promise, Symbol.species, {get: () => (asked++, Promise)}); [await p, asked]`, "7,1"},
	}.Run(t)
}
