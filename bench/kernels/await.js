// Async calls, promise chains, fan-out and rejections.
async function lookup(n) {
  await null;
  if (n % 100 === 99) throw new Error("missing " + n);
  return n * 2;
}

async function main() {
  let total = 0, failures = 0;
  for (let i = 0; i < 100000; i++) {
    try {
      total += await lookup(i);
    } catch {
      failures++;
    }
  }
  for (let batch = 0; batch < 1000; batch++) {
    const values = await Promise.all(Array.from({ length: 50 }, (_, i) => lookup(i).then((n) => n + batch)));
    total += await new Promise((resolve) => resolve(values[batch % 50]));
  }
  console.log(total, failures);
}
main();
