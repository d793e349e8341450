package object_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestListing(t *testing.T) {
	jstest.Cases{
		{`const o = {a: 1, [Symbol()]: 2, b: 3}; Object.keys(o).fill("x"); const before = Object.keys(o);
		  Object.defineProperty(o, "a", {enumerable: false}); o[0] = 4; before + ";" + Object.keys(o)`, "a,b;0,b"},
		{`Object.keys({b: 1, 2: 1, a: 1, 1: 1, [Symbol()]: 1}).map(k => typeof k + k)`, "string1,string2,stringb,stringa"},
		{`Object.values({get a() { delete this.b; return 1 }, b: 2, c: 3})`, "1,3"},
		{`Object.entries("hi").join(";")`, "0,h;1,i"},
		{`const keys = Object.keys(Object.defineProperty({a: 1}, "b", {})); keys.push("c"); keys`, "a,c"},
		{`Object.getOwnPropertyNames({4294967294: 0, a: 1, [Symbol()]: 1})`, "4294967294,a"},
		{`Object.getOwnPropertySymbols({a: 1, [Symbol("s")]: 1}).map(s => s.description)`, "s"},
		{`Object.keys(null)`, "throws TypeError: keys needs an object, not null"},
	}.Run(t)
}

func TestFilling(t *testing.T) {
	jstest.Cases{
		{`Object.entries(Object.assign({a: 0}, null, {a: 1, b: 2}, "x"))`, "0,x,a,1,b,2"},
		{`let seen; Object.assign({set a(v) { seen = v }}, {a: 7}); seen`, "7"},
		{`Object.assign(Object.freeze({a: 1}), {a: 2})`, "throws TypeError: 'a' is read-only…"},
		{`Object.keys(Object.fromEntries([["__proto__", 1], [1, 2]]))`, "1,__proto__"},
		{`let closed; try { Object.fromEntries(function* () { try { yield 1 } finally { closed = true } }()) } catch {} closed`, "true"},
		{`Object.entries(Object.groupBy([1, 2, 3], (n, i) => i ? "rest" : "first")).join(";")`, "first,1;rest,2,3"},
	}.Run(t)
}

func TestDescriptors(t *testing.T) {
	jstest.Cases{
		{`Object.entries(Object.getOwnPropertyDescriptor([], "length"))`, "value,0,writable,true,enumerable,false,configurable,false"},
		{`const o = Object.create(null, Object.getOwnPropertyDescriptors({get a() { return this[0] }, 0: "x"})); o.a`, "x"},
		{`const o = {}; try { Object.defineProperties(o, {a: {value: 1}, b: 1}) } catch {} "a" in o`, "false"},
		{`Object.defineProperty({}, "a", {get: 1})`, "throws TypeError: 'get' of a property descriptor is 1, not a function"},
		{`Object.defineProperty({}, "a", {get() {}, value: 1})`, "throws TypeError: a property descriptor cannot have…"},
		{`const o = Object.seal({a: 1}); [Object.isSealed(o), Object.isFrozen(o), Object.isFrozen(Object.freeze([1]))]`, "true,false,true"},
	}.Run(t)
}

func TestPrototype(t *testing.T) {
	jstest.Cases{
		{`[, null, 1, "", true, 1n, [], () => {}, Error(), new Date(0), new Proxy([], {}), function () { return arguments }()]
		    .flatMap(v => toString.call(v).slice(8, -1))`, "Null,Number,String,Boolean,BigInt,Array,Function,Error,Date,Array,Arguments"},
		{`Object.defineProperty(Number.prototype, Symbol.toStringTag, {get() { "use strict"; return typeof this }}); toString.call(1)`, "[object object]"},
		{`[{a: 1}.hasOwnProperty("a"), Object.hasOwn({}, "toString"), [].propertyIsEnumerable("length"), Object.prototype.isPrototypeOf([])]`, "true,false,false,true"},
		{`const a = {}, f = () => 5; a.__defineGetter__("x", f); const b = {__proto__: a}; [b.x, b.__lookupGetter__("x") === f, b.__lookupSetter__("x")]`, "5,true,"},
		{`const a = {}; a.__proto__ = Object.create(a)`, "throws TypeError: the prototype cannot be changed…"},
	}.Run(t)
}

func TestCopyingOneShapeAgain(t *testing.T) {
	jstest.Cases{
		{`JSON.stringify([1, 2].map(n => ({z: 0, ...{a: n, b: 2, c: 3, d: 4, e: 5, f: -n}, g: 7}))[1])`, `{"z":0,"a":2,"b":2,"c":3,"d":4,"e":5,"f":-2,"g":7}`},
		{`const p = {}, copy = a => Object.assign(Object.create(p), {a}); copy(1); copy(2); Object.defineProperty(p, "a", {set(v) { this.seen = v }}); JSON.stringify(copy(3))`, `{"seen":3}`},
		{`const copy = o => Object.assign(o, {a: 1}); copy({}); copy(Object.preventExtensions({}))`, "throws TypeError: the object is not extensible…"},
		{`const o = {a: 1}; Object.assign({}, o); o[0] = 2; JSON.stringify(Object.assign({}, o))`, `{"0":2,"a":1}`},
		{`const p = {}, child = Object.create(p), read = () => child.a; Object.assign({}, {a: 1}); read(); read(); Object.assign(p, {a: 2}); read()`, "2"},
	}.Run(t)
}

func TestListingGivesWay(t *testing.T) {
	jstest.Cases{
		{`const o = {a: 1, get b() { delete this.c; return 2 }, c: 3}; Object.entries(o).join(" ")`, "a,1 b,2"},
		{`const o = Object.defineProperty({a: 1, b: 2, [Symbol()]: 3, c: 4}, "b", {enumerable: false}); Object.keys(o) + Object.values(o) + Object.getOwnPropertySymbols(o).length`, "a,c1,41"},
		{`const o = {}; for (let i = 0; i < 300; i++) o["k" + i] = i; delete o.k0; const e = Object.entries(o); [e.length, e[0], Object.values(o).at(-1)]`, "299,k1,1,299"},
		{`Object.entries({b: 1, 5: 2, 1e9: 3}).join(" ") + Object.keys(Object.assign([], {x: 1})) + Object.values("ab")`, "5,2 1000000000,3 b,1xa,b"},
		{`const p = {a: 1, b: 1, c: 1, 0: 1}, o = Object.create(p, {b: {value: 1}}), seen = []; o.c = o.d = o[1] = 1; for (const k in o) seen.push(k); seen`, "1,d,c,0,a"},
		{`const o = {__proto__: new Proxy({}, {ownKeys: () => ["x"], getOwnPropertyDescriptor: () => ({enumerable: true, configurable: true}), has: () => true}), a: 1}, seen = [];
		  for (const k in o) seen.push(k); seen`, "a,x"},
	}.Run(t)
}

func TestIndexesFarApart(t *testing.T) {
	jstest.Cases{
		{`const o = {x: 0}; o[900] = 1; o[20] = 2; o[500] = 3; o[500]++; delete o[900]; JSON.stringify(o) + o[900] + (500 in o)`, `{"20":2,"500":4,"x":0}undefinedtrue`},
		// They fill up, and all but one go back to the vector.
		{`const o = Object.defineProperty({}, 999, {get: () => "g", enumerable: true}); for (let i = 0; i < 999; i++) o[i * 379 % 999] = i * 379 % 999;
		  Object.entries(o).every(([k, v], i) => k == i && v === (i < 999 ? i : "g")) + " " + Object.keys(o).length`, "true 1000"},
		{`"use strict"; const o = Object.freeze({700: 1}); o[700] = 2`, "throws TypeError…"},
		{`const d = {value: 1}, define = () => Object.defineProperty({}, "x", d).propertyIsEnumerable("x"), seen = [define(), define()];
		  Object.prototype.enumerable = true; seen.push(define()); seen`, "false,false,true"},
		{`const merge = from => Object.assign([1, 2], from); merge({a: 1}); [merge({a: 2}).a, merge({length: 1}).length, merge({length: 0}).length]`, "2,1,0"},
	}.Run(t)
}
