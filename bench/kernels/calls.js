// Plain, mutual and many-argument recursion.
function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
function tak(x, y, z) {
  return y < x ? tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y)) : z;
}
const isEven = (n) => n === 0 || isOdd(n - 1);
const isOdd = (n) => n !== 0 && isEven(n - 1);

let evens = 0;
for (let n = 0; n < 1500; n++) if (isEven(n % 500)) evens++;
console.log(fib(30), tak(22, 16, 8), evens);
