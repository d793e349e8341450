// Writes labels.txt and tables/ from a checkout of github.com/whatwg/encoding:
//
//   node generate.mjs DIR
//
// A table is a list of numbers, each as the signed varint of its difference from the
// one before, deflated. A gap in an index is a zero.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';

const read = (name) => JSON.parse(readFileSync(join(process.argv[2], name), 'utf8'));
const indexes = read('indexes.json');

function write(name, numbers) {
  const bytes = [];
  let last = 0;
  for (const number of numbers.map((n) => n ?? 0)) {
    let rest = number < last ? 2 * (last - number) - 1 : 2 * (number - last);
    for (; rest > 127; rest >>= 7) bytes.push(rest & 127 | 128);
    bytes.push(rest);
    last = number;
  }
  writeFileSync(join('tables', name), deflateRawSync(Uint8Array.from(bytes), { level: 9 }));
}

// The encodings of one byte come first, in the order of their rows in one table.
const all = read('encodings.json').flatMap((group) => group.encodings)
  .map(({ name, labels }) => ({ name: name.toLowerCase(), labels })).filter(({ name }) => name !== 'replacement');
indexes['iso-8859-8-i'] = indexes['iso-8859-8'];
indexes['x-user-defined'] = Array.from({ length: 128 }, (_, i) => 0xF780 + i);
const single = all.filter(({ name }) => indexes[name]?.length === 128);

mkdirSync('tables', { recursive: true });
write('single', single.flatMap(({ name }) => indexes[name]));
write('gb18030-ranges', indexes['gb18030-ranges'].flat());
for (const name of ['big5', 'euc-kr', 'gb18030', 'jis0208', 'jis0212']) write(name, indexes[name]);
writeFileSync('labels.txt', [...new Set([...single, ...all])]
  .map(({ name, labels }) => [...new Set([name, ...labels])].join(' ') + '\n').join(''));
