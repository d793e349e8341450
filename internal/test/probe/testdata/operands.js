// The operands of the table probe. Each is made at a scale n, and says how many
// elements it claims (own) and how many a walk of it meets (tree). A builtin's
// receivers are the operands that inherit from the object on which it was found.
// Every receiver meets the `core` arguments, and the first one meets them all.
//
// A family adds its own in a file operands-NAME.js, with addOperand. There `for` is a
// pattern of the paths of the builtins that are to get the operand.
"use strict";
var alwaysThrow = ["Iterator", "Int8Array.__proto__", "Atomics.wait", "Function.prototype.arguments(get)", "<generator>.__proto__.throw"];
var addOperand;
var hooks = 0; // how often a builtin has called into an operand
var conversions = 0; // how often it has turned an array into text, which is no part of its class

function countConversions() {
  for (const { prototype } of [Array, Object.getPrototypeOf(Int8Array)]) {
    Object.defineProperty(prototype, Symbol.toPrimitive, { get: () => void conversions++ });
  }
}

var operands = (() => {
  const list = [];
  const add = (name, make, { own = n => n, tree = own, ...flags } = {}) => list.push({ name, make, own, tree, ...flags });
  addOperand = add;
  const fixed = own => ({ own: () => own });
  const small = fixed(8), endless = fixed(2 ** 53), long = { own: n => 32 * n };
  const core = { core: true }, receiver = { receiverOnly: true };
  const range = (n, f) => Array.from({ length: n }, (_, i) => f(i));
  const scrambled = i => (i * 7919) % 10007;
  const flat = s => (s.charCodeAt(0), s.indexOf("\0"), s);
  const nest = (depth, wrap) => range(depth, i => i).reduce(wrap, []);
  const traps = () => Object.fromEntries(Object.getOwnPropertyNames(Reflect).map(trap => [trap, (...args) => (hooks++, Reflect[trap](...args))]));

  add("1", () => 1, { ...small, ...core });
  add("n", n => n, core);
  add("2**28", () => 2 ** 28, fixed(2 ** 28));
  add("2**53-1", () => 2 ** 53 - 1, { ...endless, ...core });
  add("36", () => 36, fixed(36));
  add("tiny fraction", () => 1.2345678901234567e-300, { ...fixed(1100), indivisible: true });
  add("huge float", () => 1.2345678901234567e300, { ...fixed(1e300), indivisible: true });
  add("true", () => true, small);
  add("symbol", n => Symbol("s".repeat(n)));
  add("bigint", n => (1n << BigInt(8 * n)) / 7n, { own: n => 8 * n, indivisible: true });

  // A `marked` operand is uniform but for one element, at the position given.
  add("long string", (n, at = 0.9) => flat("a".repeat(32 * n * at) + "b" + "a".repeat(32 * n - Math.floor(32 * n * at) - 1)), { ...long, ...core, marked: true });
  add("'b'", () => "b", { ...small, ...core });
  add("''", () => "", { ...small, ...core });
  add("'number'", () => "number", small);
  add("near miss", n => flat("a".repeat(n) + "c"), core);
  add("wide text", n => flat("Σé ßİ\u0301\u0323😀\ufdfa<\"%".repeat(n / 4)), { own: n => 4 * n });
  add("digits", n => flat("1".repeat(4 * n)), { own: n => 4 * n, indivisible: true });
  add("spaces", n => flat(" ".repeat(32 * n)), long);
  add("JSON text", n => flat(JSON.stringify(range(n / 8, i => ({ ["k" + i]: [i + 0.1, "é\n"] })))), { own: n => 4 * n });
  add("template", n => flat("$'$`".repeat(n / 4)), core);
  add("rope", n => range(n, i => i).reduce(s => "ab" + s, "c".repeat(32)), { own: n => 2 * n + 32, converted: true });

  add("callback", () => () => void hooks++, { ...small, ...core });
  add("truthy callback", () => x => (hooks++, x ?? 1), { ...small, ...core });
  add("bound chain", n => range(Math.min(n, 500), i => i).reduce(f => Object.defineProperty(f.bind(null, 1), "name", { value: "" }), function () { hooks++; }), { converted: true });
  add("builtin callback", () => Number.isNaN, small);
  add("constructor", () => Float64Array, small);
  add("resolver", () => Promise.withResolvers().resolve, { ...small, ...receiver });
  add("revoker", () => Proxy.revocable({}, {}).revoke, { ...small, ...receiver });

  add("array", n => range(n, scrambled), core);
  add("marked array", (n, at = 0.9) => range(n, i => +(i === Math.floor(n * at))), { ...receiver, marked: true });
  add("strings", n => range(n, i => "key" + scrambled(i)), { tree: n => 8 * n });
  add("pairs", n => range(n / 4, i => [{}, i + 0.1]), { tree: n => 8 * n });
  add("holes", n => new Array(n));
  add("sparse array", () => Object.assign([], { 5: 1, [2 ** 32 - 2]: 2 }), fixed(2 ** 32));
  add("endless array-like", () => ({ __proto__: Array.prototype, length: 2 ** 53 - 1 }), { ...endless, converted: true });
  add("deep array", n => nest(n, inner => [inner]), { ...small, tree: n => 64 * n });
  add("shared nesting", () => nest(40, inner => [inner, inner]), { ...small, tree: () => 2 ** 41 });
  add("proxy", n => new Proxy(range(n, scrambled), traps()));
  add("proxy chain", n => range(Math.min(n, 500), i => i).reduce(inner => new Proxy(inner, {}), [1, 2]), { own: n => 16 * Math.min(n, 500), converted: true });
  add("object", n => Object.fromEntries(range(n / 4, i => ["key" + i, { value: i }])), { tree: n => 8 * n });
  add("template object", n => ({ raw: range(n, () => "ab") }));
  add("prototype chain", n => range(n / 4, i => i).reduce(proto => Object.create(proto), {}));
  add("changing valueOf", () => {
    let asked = 0;
    const answer = () => (hooks++, asked++ ? 2 ** 28 : 2);
    return { valueOf: answer, toString: answer };
  }, { ...small, coerces: true });
  add("changing length", () => {
    let asked = 0;
    return { __proto__: Array.prototype, get length() { return hooks++, asked++ ? 2 ** 53 - 1 : 2; } };
  }, endless);
  add("endless iterator", () => ({ __proto__: Iterator.prototype, next: () => (hooks++, { value: [hooks, 1] }) }), endless);

  add("bytes", (n, at = 0.9) => { const bytes = new Uint8Array(32 * n); bytes[Math.floor(32 * n * at)] = 1; return bytes; }, { ...long, marked: true });
  add("floats", n => Float64Array.from(range(n, scrambled), x => x / 7), { own: n => 8 * n });
  add("halves", n => Float16Array.from(range(n, scrambled)), { own: n => 2 * n, ...receiver });
  add("big integers", n => BigInt64Array.from(range(n / 4, scrambled), BigInt), { own: n => 2 * n, ...receiver });
  add("shared integers", n => new Int32Array(new SharedArrayBuffer(4 * n)), { own: n => 4 * n });
  add("buffer", n => new ArrayBuffer(32 * n, { maxByteLength: 2 ** 28 }), long);
  add("shared buffer", n => new SharedArrayBuffer(n, { maxByteLength: 2 ** 28 }), receiver);
  add("set", n => new Set(range(n / 2, scrambled)));
  add("map", n => new Map(range(n / 2, i => ["key" + i, i])), { tree: n => 8 * n });
  add("global regex", () => /(a)|\s/dg, small);
  add("backtracking regex", () => /(a*)*\1c/, small);
  add("long regex", n => new RegExp(range(n / 8, i => "w" + i).join("|"), "iu"), receiver);

  const instance = (name, make, sizes = small) => add(name, make, { ...sizes, ...receiver });
  const linear = { own: n => 8 * n };
  instance("view", n => new DataView(new ArrayBuffer(32 * n)), long);
  instance("weak map", () => new WeakMap());
  instance("weak set", () => new WeakSet());
  instance("weak reference", () => new WeakRef(globalThis));
  instance("registry", () => new FinalizationRegistry(() => {}));
  instance("date", () => new Date(1e12));
  instance("error", n => new Error("m".repeat(n)), linear);
  instance("promise", () => Promise.resolve(1));
  instance("generator", () => (function* () { for (;;) yield hooks++; })(), endless);
  instance("async generator", () => (async function* () { for (;;) yield hooks++; })());
  instance("array iterator", n => range(n, scrambled).values(), linear);
  instance("string iterator", n => "é😀".repeat(n)[Symbol.iterator](), linear);
  instance("match iterator", n => "a".repeat(n).matchAll(/a/g), linear);
  instance("map iterator", n => new Map(range(n / 8, i => [i, i])).entries(), linear);
  instance("set iterator", n => new Set(range(n / 8, i => i)).values(), linear);
  instance("iterator helper", n => range(n, scrambled).values().drop(n - 1), linear);
  instance("wrapped iterator", () => Iterator.from({ next: () => ({ done: true }) }));
  for (const Stack of [DisposableStack, AsyncDisposableStack]) {
    instance(Stack.name, n => range(n / 8, i => i).reduce(stack => (stack.defer(Number), stack), new Stack()), linear);
  }
  instance("encoder", () => new TextEncoder());
  instance("decoder", () => new TextDecoder());
  return list;
})();
