// Map and Set with number, string and object keys.
function main() {
  let seed = 1;
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;

  const counts = new Map();
  for (let i = 0; i < 200000; i++) {
    const key = "key" + random(5000);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  let weighted = 0;
  for (const [key, count] of counts) weighted += key.length * count;

  const cache = new Map();
  let hits = 0;
  for (let i = 0; i < 150000; i++) {
    const key = random(300);
    if (cache.delete(key)) hits++;
    cache.set(key, i);
    if (cache.size > 200) cache.delete(cache.keys().next().value);
  }

  const nodes = Array.from({ length: 50000 }, () => ({ edges: [] }));
  for (const node of nodes) node.edges.push(nodes[random(50000)], nodes[random(50000)], nodes[random(50000)]);
  const reached = new Set([nodes[0]]);
  for (const node of reached) node.edges.forEach((next) => reached.add(next));

  console.log(counts.size, weighted, hits, reached.size);
}
main();
