// Each entry makes one call of a console method, whose output must be node's.
const range = (n, f = i => i) => Array.from({length: n}, (_, i) => f(i));
const failure = (e, stack) => Object.defineProperty(e, "stack", {value: stack});
class Point { constructor() { this.x = 1; this.y = 2 } }
class Shape extends Point { static sides = 4 }
class List extends Array {}
class Failure extends Error {}
class Tagged { get [Symbol.toStringTag]() { return "" } }
const log = (...values) => console.log(...values);

log();
log("text", 1, -0, 1n, null, undefined, true, Symbol("s"), Symbol(), NaN, "é😀");
log(["a'b", `a'"b`, "a'\"`b", "a'\"${b}", "\n\t\0\x7f\x9f\\\v", "\ud800", "é😀"]);
log({a: 1, "b-c": 2, 3: 3, $: 4, _x: 5, [Symbol("s")]: 6, ["__proto__"]: 7, "": 8});
log({a: {b: {c: {d: 1}}}}, [[[[1]]]], [[[[]]]], {a: {b: {c: {}}}}, {a: {b: {c: new Point}}});
log({get a() { throw 1 }, set b(v) {}, get c() { throw 1 }, set c(v) {}});
log(Object.create(null), Object.assign(Object.create(null), {a: 1}), {a: {b: {c: Object.assign(Object.create(null), {a: 1})}}});
log(new Point, new Shape, Point, Shape, class {}, List.of(1, 2), new Tagged, Point.prototype, Object.create({a: 1}));
log(function f() {}, () => {}, async function g() {}, function* h() {}, async function* i() {}, Math.max, log.bind());
log(Object.assign(function f() {}, {a: 1}), {a: {b: {c: Object.assign(() => {}, {a: 1})}}});
log([1, , 3], Array(5), [, , 1], Object.assign([1], {a: 2}), Object.assign([], {500: 1, length: 2 ** 32 - 1}));
log(new Date(0), new Date(NaN), [/a\/b/gi, new RegExp("\n")], Object.assign(/x/, {a: 1}), new (class Day extends Date {})(0));
log(Object(1), Object("ab"), Object(false), Object(1n), Object(Symbol("s")), Object.assign(Object(-0), {a: 1}));
log(new Map, new Set, new Map([["a", {b: 1}], [{k: 1}, [2]]]), new Set([1, "a", new Set([[[]]])]), new WeakMap, new WeakSet);
log(new Set(range(105)), new Map(range(103, i => [i, i])), new (class Registry extends Map {})([[1, 2]]));
log(new Map([[1, 2]]).keys(), new Map([[1, 2], [3, 4]]).entries(), new Set([1]).values(), new Set([1]).entries(), new Map().values());
log(new Uint8Array(3), new Float64Array([-0, 0.5]), new BigInt64Array(2), new Int16Array(200), new Uint8Array(0));
log(new ArrayBuffer(2), new ArrayBuffer(0), new ArrayBuffer(101), new DataView(new ArrayBuffer(4), 1));
const rejected = Promise.reject(3);
rejected.catch(() => {});
log(Promise.resolve({a: 1}), new Promise(() => {}), rejected);
log((function () { return arguments })(1, "a"), (function* () {})(), [][Symbol.iterator](), Math, JSON);
log(new Proxy({a: 1}, {}), [new Proxy([1], {})], {[Symbol.toStringTag]: "T"}, Object.create({[Symbol.toStringTag]: "T"}));
log(failure(new Error("m"), "Error: m"), [failure(new TypeError("m"), "TypeError: m\n    at f (a.js:1:1)")]);
log(failure(new Failure("m"), "Error: m\n    at f"), Object.assign(failure(new Error("m"), "Error: m\n    at f"), {code: 1, name: "Error"}));
log(failure(new Error("m", {cause: failure(new Error("c"), "Error: c")}), "Error: m"), failure(new AggregateError([1], "m"), ""));
const loop = {name: "loop", list: []};
loop.self = loop;
loop.list.push(loop.list, loop);
log(loop, [loop, loop]);
log({text: "line one is long enough to matter here\n".repeat(3)}, ["x".repeat(10005)], {a: "short\nlines"});
log(range(12, i => "漢字".repeat(i % 3)), range(30, i => i % 2 ? "é" : "😀"));

log("%s %s %s %s %s", "a", -0, 1n, null, Symbol("s"));
log("%s %s %s %s", {a: {b: 1}}, [1, [2]], {toString: () => "mine"}, new Date(0));
log("%d %d %d %d %i %i %f %f", "0x10", 1.5, 2n, {}, "12px", 2n, "1.5e1x", Symbol());
log("%j %j %j %o %O %c|%%|%x|%s|%", {a: [1]}, undefined, loop, [1, {a: {b: {c: 1}}}], "s", "color: red");
log("100%%");
log("%s", "one", "two", {three: 3});
console.dir({a: {b: {c: {d: {e: {f: 1}}}}}}, {depth: null});
console.dir({a: {b: 1}}, {depth: 0});
console.group("outer");
log("a\nb", {c: "x".repeat(80)});
console.group();
log("deeper");
console.groupEnd();
console.groupEnd();
console.groupEnd();
console.count();
console.count();
console.countReset();
console.count();
console.assert(true, "unseen");
console.assert(false, "%d items", 2);
console.assert(false);
console.table([{a: 1, b: "漢"}, {a: [1, 2, 3, 4], c: {x: 1}, d: {x: 1, y: 2, z: 3}}, 5]);
console.table({first: {a: 1, b: 2}, second: [1]}, ["b"]);
console.table(new Map([["a", {b: 1}]]));
console.table(new Set([1]));
console.table([]);
console.table("plain");

// Seeded values, for the rules that break lines and arrange columns.
let state = 1;
const below = n => (state = state * 48271 % 2147483647) % n;
const word = size => "abcdefghij".repeat(9).slice(0, 1 + below(size));
const leaves = [() => below(10), () => below(10 ** below(8)), () => below(999) / 8, () => word(4), () => word(25), () => word(90), () => [null, true, 5n, [], {}][below(5)]];
function value(depth) {
  const size = [below(4), below(9), below(30), 95 + below(12)][depth == 3 ? below(4) : below(2)];
  const item = below(2) ? leaves[below(leaves.length)] : () => depth && below(2) ? value(depth - 1) : leaves[below(leaves.length)]();
  switch (below(8)) {
    case 0: return new Set(range(size, item));
    case 1: return new Map(range(size % 9, () => [word(6), item()]));
    case 2: case 3: case 4: return Object.fromEntries(range(size % 12, () => [word(10), item()]));
  }
  return range(size, item);
}
for (let i = 0; i < samples; i++) log(value(3));
