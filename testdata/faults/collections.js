const map = new Map, key = {}, weak = new WeakMap([[key, 1]]);
for (let i = 0; i < 12; i++) map.set("k" + i, {i});
for (const [k, {i}] of map) if (i % 3) map.delete(k); else if (i < 6) map.set(i, {i: 7});
const set = new Set(map.keys()).union(new Set([1n << 70n, key]));
[[...set], weak.get(new WeakRef(key).deref()), [...Map.groupBy([1, 2, 3], n => n % 2)]].join("|");
