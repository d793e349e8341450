// Reshaping plain data: destructuring, spread, computed keys and JSON.
function main() {
  const users = Array.from({ length: 1000 }, (_, id) => ({ id, name: "user" + id, score: id / 8, tags: ["a", "b"], address: { city: "city" + (id % 40) } }));
  let total = 0;
  for (let round = 0; round < 40; round++) {
    const byCity = {};
    for (const { address: { city }, tags: [first], ...rest } of JSON.parse(JSON.stringify(users))) {
      (byCity[city] = byCity[city] || []).push({ ...rest, [first]: round });
    }
    for (const city in byCity) {
      for (const [key, value] of Object.entries(byCity[city][round % 25])) total += typeof value === "number" ? value : key.length;
    }
  }
  return total;
}
console.log(main());
