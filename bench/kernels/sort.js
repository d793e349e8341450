// The built-in sort on numbers, strings and records, and a quicksort in JavaScript.
function quicksort(list, low, high) {
  if (low >= high) return list;
  const pivot = list[(low + high) >> 1];
  let i = low, j = high;
  while (i <= j) {
    while (list[i] < pivot) i++;
    while (list[j] > pivot) j--;
    if (i <= j) {
      [list[i], list[j]] = [list[j], list[i]];
      i++;
      j--;
    }
  }
  quicksort(list, low, j);
  return quicksort(list, i, high);
}

let seed = 3;
const numbers = Array.from({ length: 40000 }, () => (seed = (seed * 48271) % 2147483647) % 1000000);
const ascending = numbers.slice().sort((a, b) => a - b);
const names = numbers.map((n) => n.toString(36)).sort();
const records = numbers.map((n, id) => ({ id, group: n % 50, score: n % 997 })).sort((a, b) => a.group - b.group || b.score - a.score);
const byHand = quicksort(numbers.slice(), 0, numbers.length - 1);
console.log(ascending[20000], names[20000], records[20000].id, byHand[20000]);
