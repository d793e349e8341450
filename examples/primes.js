// Prints the first ten primes.
function* primes() {
  const found = [];
  for (let n = 2; ; n++) {
    if (found.every((p) => n % p !== 0)) {
      found.push(n);
      yield n;
    }
  }
}

console.log(primes().take(10).toArray().join(" "));
