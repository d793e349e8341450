// Pipelines of generators, delegation, and values sent back in.
function* range(count) {
  for (let i = 0; i < count; i++) yield i;
}
function* map(source, f) {
  for (const value of source) yield f(value);
}
function* filter(source, keep) {
  for (const value of source) if (keep(value)) yield value;
}
function* leaves(depth, label) {
  if (depth === 0) return yield label;
  yield* leaves(depth - 1, label * 2);
  yield* leaves(depth - 1, label * 2 + 1);
}
function* runningTotal() {
  for (let total = 0; ; ) total += yield total;
}

function main() {
  const total = runningTotal();
  total.next();
  for (const n of filter(map(range(350000), (n) => n * 3), (n) => n % 2 === 0)) total.next(n);
  console.log(total.next(0).value, [...leaves(15, 1)].length);
}
main();
