// Closures that are made, composed, called and given to array methods.
function counter(step) {
  let count = 0;
  return { next: () => (count += step), reset() { count = 0; } };
}
const compose = (...steps) => (x) => steps.reduce((value, step) => step(value), x);

function main() {
  let total = 0;
  for (let i = 0; i < 60000; i++) {
    const c = counter(i % 7);
    for (let j = 0; j < 8; j++) total += c.next();
    c.reset();
    total += compose((x) => x + i, (x) => x * 3, (x) => x % 1009)(c.next());
  }
  const numbers = Array.from({ length: 1000 }, (_, i) => i);
  for (let k = 2; k < 300; k++) {
    total += numbers.map((n) => n * k).filter((n) => n % 3 !== 0).reduce((a, b) => a + b, 0);
  }
  return total;
}
console.log(main());
