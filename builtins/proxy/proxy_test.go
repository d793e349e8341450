package proxy_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestTraps(t *testing.T) {
	jstest.Cases{
		{`const log = [], p = new Proxy(function () {}, new Proxy({}, {get: (_, trap) => (log.push(trap), Reflect[trap])}));
		  p.a = 1; p.a; "a" in p; delete p.a; p(); Reflect.construct(p, [], Object); Reflect.ownKeys(p);
		  Object.setPrototypeOf(p, Object.getPrototypeOf(p)); Object.isExtensible(Object.preventExtensions(p)); log`,
			"set,getOwnPropertyDescriptor,defineProperty,get,has,deleteProperty,apply,construct,ownKeys,getPrototypeOf,setPrototypeOf,preventExtensions,isExtensible"},
		{`Object.create(new Proxy({}, {get: (_, key) => typeof key}))[0]`, "string"},
		{`const P = new Proxy(class { constructor(n) { this.n = n; this.by = new.target } }, {}), o = new P(3); [o.n, o.by === P]`, "3,true"},
		{`const {proxy, revoke} = Proxy.revocable({}, {}); revoke(); revoke(); proxy.a`, "throws TypeError: the Proxy has been revoked…"},
		{`let p = {}; for (let i = 0; i < 20000; i++) p = new Proxy(p, {}); p.a`, "throws RangeError: Maximum call stack size exceeded"},
	}.Run(t)
}

func TestInvariants(t *testing.T) {
	const (
		frozen  = `const over = handler => new Proxy(Object.freeze({a: 1}), handler); `
		refused = "throws TypeError: the Proxy trap "
	)
	jstest.Cases{
		{frozen + `over({get: () => 2}).a`, refused + "'get' contradicts its target about 'a': it is frozen there, with another value"},
		{frozen + `over({set: () => true}).a = 2`, refused + "'set' contradicts…"},
		{frozen + `"a" in over({has: () => false})`, refused + "'has' contradicts…"},
		{frozen + `delete over({deleteProperty: () => true}).a`, refused + "'deleteProperty' contradicts…"},
		{frozen + `Object.hasOwn(over({getOwnPropertyDescriptor: () => ({})}), "b")`, refused + "'getOwnPropertyDescriptor' contradicts…"},
		{frozen + `Reflect.defineProperty(over({defineProperty: () => true}), "a", {value: 2})`, refused + "'defineProperty' contradicts…"},
		{frozen + `Object.getPrototypeOf(over({getPrototypeOf: () => null}))`, refused + "'getPrototypeOf' contradicts…"},
		{frozen + `Object.isExtensible(over({isExtensible: () => true}))`, refused + "'isExtensible' contradicts…"},
		{frozen + `Object.keys(over({ownKeys: () => []}))`, refused + "'ownKeys' must list 'a'…"},
		{frozen + `Object.keys(over({ownKeys: () => ["a", "b"]}))`, refused + "'ownKeys' cannot add keys…"},
		{frozen + `Object.keys(over({ownKeys: () => ["a", "a"]}))`, refused + "'ownKeys' listed 'a' twice"},
		{frozen + `Object.keys(over({ownKeys: () => ({length: 2 ** 53})}))`, refused + "'ownKeys' must list strings and symbols, not undefined"},
	}.Run(t)
}

// A trap that has been found once is called by a shorter way.
func TestTrapsThatChange(t *testing.T) {
	jstest.Cases{
		{`const h = {get: () => 1}, p = new Proxy({x: 0}, h), read = () => (p.x, p.x), out = [read()];
		  h.get = () => 2; out.push(read()); h.get = undefined; out.push(read()); delete h.get; out.push(read());
		  Object.prototype.get = () => 3; out.push(read()); out`, "1,2,0,0,3"},
		{`const h = {get: () => 1}, p = new Proxy({}, h), read = () => p.x; read(); read(); h.get = 5; read()`, "throws TypeError: the method 'get' is 5, not a function"},
		{`let n = 0; const p = new Proxy({}, {get get() { n++; return () => n } }); [p.x, p.x, p.x]`, "1,2,3"},
		{`const {proxy, revoke} = Proxy.revocable({}, {get: () => 1}), read = () => proxy.x; read(); read(); revoke(); read()`, "throws TypeError: the Proxy has been revoked…"},
		{`let n = 0; const p = new Proxy({x: 0}, {get(t) { if (++n == 3) Object.freeze(t); return 1 }}); for (;;) p.x`, "throws TypeError: the Proxy trap 'get' contradicts…"},
		{`let n = 0; const p = new Proxy({x: 0}, {set(t) { if (++n == 3) Object.freeze(t); return true }}); for (;;) p.x = 1`, "throws TypeError: the Proxy trap 'set' contradicts…"},
		{`const seen = [], note = (...args) => seen.push(args.length + typeof args[1]), p = new Proxy({}, {get: note, set: note, has: note});
		  for (const k of ["a", "a", 0]) { p[k]; p[k] = 1; k in p } seen.slice(3)`, "3string,4string,2string,3string,4string,2string"},
		{`const read = o => o.x, write = o => { o.x = 5; return o.x };
		  [new Proxy({x: 1}, {}), {x: 2}, {y: 0, x: 3}, "s", new Proxy({}, {get: () => 4})].flatMap(o => [read(o), read(o), write(o)]).join("")`, "115225335444"},
	}.Run(t)
}
