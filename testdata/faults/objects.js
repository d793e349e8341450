class Base { #id = 1; static made = 0; constructor() { Base.made++ } get id() { return this.#id } }
class Row extends Base { tags = [1, , 3]; label(...parts) { return `${super.id}:${parts}` } }
const row = new Row, proxy = new Proxy(row, {get: (t, k) => t[k], ownKeys: Reflect.ownKeys}), keys = [];
for (let i = 0; i < 10; i++) row["p" + i] = "x".repeat(i * 5) + i;
delete row.p3, row.tags[5000] = 1, Object.defineProperty(row, "late", {get() { return arguments.length }});
for (const k in proxy) keys.push(k);
const {tags, ...others} = Object.freeze(row);
[keys, Object.keys(tags), Object.values(others), row.label.bind(row, 1)(2), new RangeError("made").stack.length > 0].join("|");
