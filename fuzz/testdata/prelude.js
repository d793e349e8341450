// What a generated program starts with. It reports values with see, which runs no
// getter and leaves out what engines may word differently.
const seen = [];
let steps = 0;
function tick() { if (++steps > 60) throw "tired" }
function show(v, depth) {
  if (typeof v == "string") return v.length > 60 ? v.length + JSON.stringify(v.slice(0, 30) + v.slice(-30)) : JSON.stringify(v);
  if (typeof v == "function") return "function";
  if (typeof v != "object" || v === null) return Object.is(v, -0) ? "-0" : typeof v == "bigint" ? v + "n" : String(v);
  if (v instanceof Error) return v.name;
  if (depth > 1) return "object";
  let text = Array.isArray(v) ? "[" + v.length + " " : "{";
  const keys = Reflect.ownKeys(v);
  for (let i = 0; i < keys.length; i++) {
    if (i == 8 && keys.length > 12) i = keys.length - 4;
    const d = Reflect.getOwnPropertyDescriptor(v, keys[i]);
    if (d) text += String(keys[i]) + (d.enumerable ? ":" : "~") + ("value" in d ? show(d.value, depth + 1) : "accessor") + ",";
  }
  return text + "}";
}
function see(v) { seen[seen.length] = show(v, 0); return v }
function caught(e) { return e instanceof Error ? e.name : e }
function cut(s) { return s.length > 3000 ? s.slice(-700) : s }
function order(a, b) { return (typeof a == "number" && a == a ? a % 7 || 0 : 9) - (typeof b == "number" && b == b ? b % 7 || 0 : 9) || 0 }
const tag = Symbol("tag");
