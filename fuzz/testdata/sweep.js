// Calls builtins at random, on receivers that suit them and with awkward arguments,
// some of which change the receiver in the middle of the call. Results become
// operands in turn. The generator declares seed.
const pick = list => list[(seed = seed * 48271 % 2147483647) % list.length];
const makers = [
  () => [3, 1, 2], () => [1.5, , "x", {a: 1}, [2, [3]]], () => Array.from({length: 40}, (_, i) => "k" + i % 7), () => Object.assign([1], {2000: 2}),
  () => ({a: 1, b: [2], 0: "z", length: 2}), () => ({get a() { return meddle() }, set a(v) { meddle() }, toJSON: meddle}),
  () => new Map([[1, 2], ["a", {}]]), () => new Set([1, "a", 2n]), () => new WeakMap, () => new WeakSet,
  () => Uint8Array.of(9, 8, 7, 6), () => new Float64Array(resizable()), () => new BigInt64Array(resizable(), 8, 2), () => new Int32Array(new SharedArrayBuffer(16)),
  resizable, () => new DataView(resizable(), 4), () => new Date(1e12), () => /(?<n>a)|(\W)/dg, () => /\p{L}*?/uy, () => new RangeError("e"),
  () => Promise.resolve(1), () => [1, 2, 3].values().map(meddle), () => (function* () { try { yield* "ab" } finally { meddle() } })(),
  () => (async function* () { yield meddle() })(), () => "a a".matchAll(/a/g), () => new DisposableStack, () => new AsyncDisposableStack,
  () => new TextEncoder, () => new TextDecoder, () => "aΩb a😀" + "ab".repeat(20), () => "a line of Latin-1 that is long enough: é, 12".slice(1),
  () => 12.5, () => 7n ** 30n, () => Symbol("s"), () => meddle.bind(null), () => class { constructor(n) { return meddle() } },
];
const primitives = [undefined, null, true, 0, -0, 1, 2, 3, -1, 0.5, 17, 300, NaN, -Infinity, 2n, "", "a", "0", "length", "$1$`$<n>", '{"a":[1,"é"]}', "2020-01-02", "\ud800", Symbol.iterator];
const namespaces = [globalThis, Object, Reflect, JSON, Math, Array, String, Number, BigInt, Promise, Map, Iterator, Date, RegExp, Atomics, Uint8Array, Object.getPrototypeOf(Uint8Array), console];
const results = [0, 0, 0, 0, 0, 0];
let receiver, operands;
function resizable() { return new ArrayBuffer(32, {maxByteLength: 64}) }
function meddle() {
  tick();
  const o = pick([receiver, ...operands]);
  try {
    pick([
      () => o.length = 0, () => o.push({}, 1.5), () => delete o[1], () => o[3000] = 1, () => o.clear(), () => o.add({}), () => o.lastIndex = 1, () => o.compile("b"),
      () => (o.buffer ?? o).resize(8), () => (o.buffer ?? o).transfer(), () => o.next(), () => o.return(), () => delete o.a, () => o.c = [],
    ])();
  } catch {}
  return pick([0, 1, 2, -1, "a", [1]]);
}
function operand() {
  return pick([
    () => pick(primitives), () => pick(primitives), () => pick(makers)(), () => pick(results), () => receiver,
    () => meddle, () => ({valueOf: meddle, toString: meddle}), () => new Proxy(Object(pick(makers)()), {get: (t, k) => (meddle(), t[k])}),
  ])();
}
function methodsOf(holder) {
  return Reflect.ownKeys(holder).flatMap(key => {
    const {value, get, set} = Reflect.getOwnPropertyDescriptor(holder, key);
    return [value, get, set].filter(f => typeof f == "function" && (holder != globalThis || !(f.name in ours)));
  });
}
// What the collector decides, and what would derail the sweep, is left out.
const ours = {WeakRef, FinalizationRegistry, setInterval, tick, show, see, caught, cut, order, resizable, meddle, operand, methodsOf};
for (let family = 0; family < 6; family++) try {
  const make = pick(makers), isStatic = family % 3 == 0, methods = [];
  if (isStatic) methods.push(...methodsOf(pick(namespaces)));
  else for (let p = Object.getPrototypeOf(make()); p && (p != Object.prototype || !methods.length); p = Object.getPrototypeOf(p)) methods.push(...methodsOf(p));
  for (let i = 0; i < 25; i++) {
    steps = 0, operands = [];
    try {
      const method = pick(methods);
      see(method.name);
      receiver = i % 5 ? make() : operand();
      operands = Array.from({length: pick([0, 1, 1, 2, 2, 3])}, operand);
      const target = isStatic ? pick([Array, Promise, Uint8Array]) : receiver;
      if (isStatic) receiver = operands[0];
      results[i % 6] = see(/^[A-Z]/.test(method.name) && i % 2 ? new method(...operands) : method.apply(target, operands));
      if (typeof results[i % 6] == "function") results[i % 6] = 0;
    } catch (e) { see(e) }
  }
} catch (e) { see(e) } // an earlier call has broken something that the sweep uses
var last = () => results;
