// Prints the outcomes of seeded random calls of Buffer's methods, which must be the same in node.
let state = 1;
const int = n => (state = (Math.imul(state, 1103515245) + 12345) >>> 0, (state >>> 8) % n);
const pick = list => list[int(list.length)];
const bytes = () => Buffer.from(Array.from({ length: int(12) }, () => pick([0, 65, 66, 0x80, 0xc3, 0xa9, 0xff])));
const text = () => Array.from({ length: int(6) }, () => pick(["A", "B", "41", "é", "€", "😀", "\ud800", "-", "/", " "])).join("");
const codec = () => pick(["utf8", "latin1", "ascii", "hex", "base64", "base64url", "ucs2", undefined]);
const narrow = () => pick(["utf8", "latin1", undefined]);
const place = () => pick([undefined, 0, 0, 1, 2, 3, 5, 9, 20, -1, -3]);
const number = () => pick([0, 1, -1, 127, 128, 255, 256, -129, 65535, 2 ** 31, -(2 ** 31), 2 ** 40, 1.5, NaN]);
const accessors = Object.keys(Buffer.prototype).filter(name => /^(read|write)[A-Z]/.test(name)).sort();
const calls = [
  () => ["toString", codec(), place(), place()],
  () => ["write", text(), int(4), codec()],
  () => ["write", text(), 0, int(2), codec()],
  () => ["fill", pick([text, bytes, number])(), int(4), place(), narrow()],
  () => [pick(["indexOf", "lastIndexOf", "includes"]), pick(["A", "AB", "é", "", 65, 321, Buffer.of(0, 65)]), place()],
  () => [pick(["slice", "subarray"]), place(), place()],
  () => ["compare", bytes(), place(), place(), place(), place()],
  b => ["copy", pick([b, bytes()]), place(), place(), place()],
  () => [pick(["equals", "toJSON", "swap16", "swap32", "swap64"]), bytes()],
  () => {
    const name = pick(accessors), value = /Big/.test(name) ? pick([0n, -1n, 2n ** 63n]) : number();
    return [name, ...name[0] === "w" ? [value] : [], int(5), int(8)];
  },
];
const show = value => JSON.stringify(value, (_, v) => typeof v === "bigint" || typeof v === "number" ? String(v) : v?.type ? v.data.join(" ") : v);
console.log(accessors.join());
for (let i = 0; i < 20000; i++) {
  const b = bytes(), [name, ...args] = pick(calls)(b), before = show([b, name, args]), s = text(), encoding = codec();
  let outcome;
  try { outcome = show(b[name](...args)); } catch (e) { outcome = e.name; }
  console.log(before, outcome, show(b), show([s, encoding, Buffer.from(s, encoding)]));
}
