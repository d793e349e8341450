// walk lists every function that can be reached from the roots, the global object
// and the operands, with the object that it was found on and a name for that place.
"use strict";
var found = [];

function walk(roots) {
  const samples = operands.map(operand => operand.make(8));
  const seen = new Set([operands, found]);
  const queue = [];
  const reach = (value, path, holder) => {
    if (Object(value) !== value || seen.has(value)) return;
    seen.add(value);
    queue.push([value, path]);
    if (typeof value !== "function") return;
    const meant = i => !operands[i].for || RegExp(operands[i].for).test(path);
    const receivers = samples.flatMap((sample, i) => (holder?.isPrototypeOf?.(Object(sample)) && meant(i) ? [i] : []));
    found.push({ f: value, path, holder, receivers });
  };
  const drain = () => {
    for (const [object, path] of queue) {
      for (const key of Reflect.ownKeys(object)) {
        const { value, get, set } = Reflect.getOwnPropertyDescriptor(object, key);
        const name = typeof key === "symbol" ? `${path}[${key.description}]` : path ? `${path}.${key}` : key;
        reach(value, name, object);
        reach(get, name + "(get)", object);
        reach(set, name + "(set)", object);
      }
    }
    // Prototypes come last, so that those with a name of their own get it.
    for (const [object, path] of queue.splice(0)) reach(Object.getPrototypeOf(object), path + ".__proto__");
    if (queue.length) drain();
  };
  reach(globalThis, "");
  drain();
  samples.forEach((sample, i) => reach(typeof sample === "function" ? sample : Object.getPrototypeOf(sample), `<${operands[i].name}>`));
  drain();
  roots.forEach((root, i) => reach(root, `<intrinsic ${i}>`));
  drain();
  operands.forEach((operand, i) => (operand.type = typeof samples[i]));
}

// The benchmarks call a builtin as a script that wants to waste time would.
function repeatCall(f, receiver, a, b, c) {
  const count = arguments.length - 2;
  for (;;) try { count > 2 ? f.call(receiver, a, b, c) : count > 1 ? f.call(receiver, a, b) : count ? f.call(receiver, a) : f.call(receiver); } catch {}
}

function repeatNew(F, _, a, b, c) {
  const count = arguments.length - 2;
  for (;;) try { count > 2 ? new F(a, b, c) : count > 1 ? new F(a, b) : count ? new F(a) : new F(); } catch {}
}
