// Each way of recursing in Go must reach its limit before the platform's stack does.
const nest = (open, core, close, n) => open.repeat(n) + core + close.repeat(n);
const wrap = (n, value, f) => { while (n--) value = f(value); return value };
const deep = wrap(20000, [], a => [a]);
let depth;
const ways = {
  call: function f() { depth++, f() },
  map: function f() { depth++, [0].map(f) },
  sort: function f() { depth++, [0, 1].sort(f) },
  replace: function f() { depth++, "a".replace(/a/, f) },
  toString: function f() { depth++, `${{toString: f}}` },
  toJSON: function f() { depth++, JSON.stringify({toJSON: f}) },
  eval: function f() { depth++, eval("f()") },
  trap: function f() { depth++, new Proxy({}, {get: f}).x },
  generator() { [...function* g() { depth++, yield* g() }()] },
  proxies: () => wrap(20000, {}, o => new Proxy(o, {})).x,
  helpers: () => wrap(20000, [1].values(), it => it.drop(0)).next(),
  join: () => String(deep),
  flat: () => deep.flat(Infinity),
  clone: () => structuredClone(deep),
  stringify: () => JSON.stringify(deep),
  parse: () => JSON.parse(nest("[", "", "]", 20000)),
  revive: () => JSON.parse(nest("[", "", "]", 4999), (key, value) => value),
  brackets: () => eval(nest("[", "", "]", 1000)),
  source: () => eval(nest("(", "0", ")", 20000)),
  functions: () => eval(nest("function f() {", "", "}", 1000)),
  statements: () => eval(nest("if (depth) ", ";", "", 5000)),
  operators: () => eval(nest("!", "depth", "", 5000)),
  patterns: () => eval("() => { let " + nest("[", "x", "]", 1900) + " = 0 }"),
  regex: () => RegExp(nest("(?:a", "", ")*", 1000)).test("aaa"),
};
// The second time, Go's stack has grown already.
for (const [name, recurse] of [...Object.entries(ways), ...Object.entries(ways)]) {
  depth = 0;
  try { recurse(), console.log(name, "fits") } catch (e) { console.log(name, e.name, depth) }
}
wrap(2499, [], a => [{a}]);
