// Integer and bit arithmetic on plain and typed arrays.
function countPrimes(limit) {
  const composite = new Uint8Array(limit);
  let count = 0;
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    count++;
    for (let multiple = n * 2; multiple < limit; multiple += n) composite[multiple] = 1;
  }
  return count;
}

function noise(length) {
  const bytes = [];
  for (let state = 1; bytes.length < length; bytes.push(state & 255)) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
  }
  return bytes;
}

function crc32(bytes) {
  const table = new Int32Array(256).map((_, c) => {
    for (let bit = 0; bit < 8; bit++) c = c & 1 ? 0xedb88320 ^ (c >>> 1) : c >>> 1;
    return c;
  });
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function commonSubsequence(a, b) {
  let above = new Array(b.length + 1).fill(0);
  for (let i = 0; i < a.length; i++) {
    const row = [0];
    for (let j = 0; j < b.length; j++) row[j + 1] = a[i] >> 5 === b[j] >> 5 ? above[j] + 1 : Math.max(row[j], above[j + 1]);
    above = row;
  }
  return above[b.length];
}

const data = noise(400000);
console.log(countPrimes(700000), crc32(data), commonSubsequence(data.slice(0, 700), data.slice(700, 1400)));
