// Combining classes, decompositions and compositions, as normalization.go reads them.
import { data, declareTrie, wrap, write } from './source.mjs';

const composesBackward = 0x100;
const firstRecord = 0x200;

const isHangulSyllable = (point) => point >= 0xac00 && point <= 0xd7a3;
const canonical = new Map([...await data('Decomposition_Mapping/Canonical/code-points')].filter(([point]) => !isHangulSyllable(point)));
const compatible = new Map(canonical);
for (const kind of 'Circle Compat Final Font Fraction Initial Isolated Medial Narrow Nobreak Small Square Sub Super Vertical Wide'.split(' ')) {
  for (const [point, parts] of await data(`Decomposition_Mapping/${kind}/code-points`)) compatible.set(point, parts);
}

// The npm package has no combining classes, but their order shows in how node sorts marks.
if (process.versions.unicode !== '17.0') throw new Error('the generator needs a node that has Unicode 17');
function sortsAfter(...pair) {
  const text = String.fromCodePoint(...pair);
  return text.normalize('NFD') !== text;
}
const [lowestMark, highestMark] = [0x334, 0x345];
const marks = (await data('General_Category/Mark/code-points'))
  .filter((point) => !canonical.has(point) && (sortsAfter(point, lowestMark) || sortsAfter(highestMark, point)))
  .sort((a, b) => sortsAfter(a, b) - sortsAfter(b, a));
const classes = new Map();
marks.forEach((mark, i) => classes.set(mark, i === 0 ? 1 : classes.get(marks[i - 1]) + sortsAfter(mark, marks[i - 1])));

const excluded = new Set(await data('Binary_Property/Full_Composition_Exclusion/code-points'));
const compositions = [...canonical].filter(([point]) => !excluded.has(point))
  .map(([point, pair]) => [...pair, point]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);

const values = new Map(classes);
const jamoVowelsAndTrails = [[0x1161, 21], [0x11a8, 27]].flatMap(([first, length]) => Array.from({ length }, (_, i) => first + i));
for (const second of compositions.map((triple) => triple[1]).concat(jamoVowelsAndTrails)) {
  values.set(second, (classes.get(second) ?? 0) | composesBackward);
}

const expand = (mappings, point) => mappings.get(point)?.flatMap((part) => expand(mappings, part)) ?? [point];
const decomposition = (mappings, point) => (mappings.has(point) ? String.fromCodePoint(...expand(mappings, point)) : '');
const quote = (text) => [...text].map((character) => character.codePointAt(0))
  .map((point) => (point > 0xffff ? `\\U${point.toString(16).padStart(8, '0')}` : `\\u${point.toString(16).padStart(4, '0')}`)).join('');

const offsets = new Map();
let size = 0;
for (const point of [...compatible.keys()].sort((a, b) => a - b)) {
  const short = decomposition(canonical, point);
  const long = decomposition(compatible, point);
  const texts = [short, long === short ? '' : long];
  const header = [classes.get(short.codePointAt(0)) ?? 0, ...texts.map((text) => Buffer.byteLength(text))];
  const record = header.map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('') + quote(texts.join(''));
  if (!offsets.has(record)) {
    offsets.set(record, size);
    size += header.length + header[1] + header[2];
  }
  values.set(point, firstRecord + offsets.get(record));
}

const records = [...offsets.keys()];
const lines = Array.from({ length: Math.ceil(records.length / 8) }, (_, i) => `"${records.slice(8 * i, 8 * i + 8).join('')}"`);
write('normalization_tables.go', [
  declareTrie('normalizations', 'Normalization', values),
  `const decompositions = ${lines.join(' +\n')}`,
  `var compositions = []composition${wrap(compositions.map((triple) => `{${triple.join(', ')}}`))}`,
]);
