// Reads CLDR's root order, and gives it the weights of element.go.
//
// An element is { weights: [letter, accent, variant], letterCase }. Mappings are kept by their
// first character, and then by `prefix|text`, all in NFD.
import { readFileSync } from 'node:fs';

export const plainAccent = 0x100;
export const plainVariant = 0x500;
export const firstHan = 0x6000_0000;
export const hanStep = 0x100;
// The room after each root weight, by level, in which tailorings put theirs.
export const steps = [0x4000, 0x80, 0x100];

// Groups of letters whose weights start at a fixed value, by the marker before their first.
const fixedStarts = {
  '\ufffe': 0x4000, '\ufdd1\u00a0': 0x1_0000, '\ufdd1\u263a': 0x0200_0000, '\ufdd14': 0x1000_0000,
  '\ufdd0\uff21': 0x2000_0000, '\ufdd1\u5b57': 0x5000_0000, '\ufdd1\ufdd0': 0x6800_0000, '\ufffd': 0xf000_0000,
};

const fromHex = (codes) => String.fromCodePoint(...codes.trim().split(' ').filter(Boolean).map((code) => parseInt(code, 16)));
export const pointsOf = (text) => Array.from(text, (character) => character.codePointAt(0));

// Turns a-d, at the places that isDash picks, into abcd.
export function expandRanges(points, isDash = (i) => points[i] === 0x2d) {
  return points.flatMap((point, i) => (isDash(i)
    ? Array.from({ length: points[i + 1] - points[i - 1] - 1 }, (_, n) => points[i - 1] + 1 + n) : point));
}

function readRows(source) {
  return [...source.matchAll(/^(?:([0-9A-F ]+)\|)?([0-9A-F ]+);\s*(\S.*\])/gm)].map(([, prefix = '', text, elements]) => ({
    prefix: fromHex(prefix),
    text: fromHex(text),
    fields: [...elements.matchAll(/\[(.*?)\]/g)].map(([, inside]) => inside.split(',').map((field) => field.trim())),
  }));
}

// The file's weights are byte strings, which sort as their hex digits do.
function rankWeights(rows) {
  const fields = rows.flatMap((row) => row.fields).filter(([letter]) => !letter.startsWith('U+'));
  const distinct = (level) => [...new Set(fields.map((field) => field[level]))].filter(Boolean).sort();
  const starts = new Map(rows.filter((row) => Object.hasOwn(fixedStarts, row.text)).map((row) => [row.fields[0][0], fixedStarts[row.text]]));
  const letters = new Map([['', 0]]);
  let next = 0;
  for (const letter of distinct(0)) {
    if (starts.get(letter) < next) throw new Error(`no room before the letter weight ${letter}`);
    next = starts.get(letter) ?? next;
    letters.set(letter, next);
    next += steps[0];
  }
  const accents = new Map(distinct(1).map((accent, i) => [accent, i === 0 ? plainAccent : 0x1000 + i * steps[1]]));
  return { letters, accents: accents.set('', 0) };
}

export function readRoot(path) {
  const source = readFileSync(path, 'utf8');
  const han = [...source.matchAll(/^\[radical .*:(.*)\]$/gm)].flatMap(([, list]) => expandRanges(pointsOf(list)));
  const hanWeights = new Map(han.map((point, rank) => [point, firstHan + rank * hanStep]));
  const implicit = (point) => ({ weights: [hanWeights.get(point) ?? 0x7000_0000 + point * hanStep, plainAccent, plainVariant], letterCase: 0 });
  const rows = readRows(source);
  const { letters, accents } = rankWeights(rows);

  function toElement([letter, ...rest]) {
    const isHan = letter.startsWith('U+');
    const [accent, variant] = ['05', '05', ...rest].slice(-2).map((field, i) => (isHan && rest.length === 1 && i === 0 ? '05' : field));
    const variantByte = parseInt(variant || '0', 16);
    return {
      weights: [isHan ? hanWeights.get(parseInt(letter.slice(2), 16)) : letters.get(letter), accents.get(accent), (variantByte & 0x3f) * steps[2]],
      letterCase: variantByte >> 6,
    };
  }

  const mappings = new Map();
  const markers = [];
  for (const { prefix, text, fields } of rows) {
    const elements = fields.map(toElement).filter((element) => element.weights.some(Boolean));
    if (/^\ufdd1./u.test(text)) markers.push({ sample: text.slice(1), weight: elements[0].weights[0] });
    // What starts with U+FDD0 only reserves a weight.
    if (text === text.normalize('NFD') && !text.startsWith('\ufdd0')) {
      const first = text.codePointAt(0);
      mappings.set(first, (mappings.get(first) ?? new Map()).set(`${prefix}|${text}`, { prefix, text, elements }));
    }
  }

  // U+FDD1 starts the markers of groups, but is itself unassigned.
  mappings.get(0xfdd1).set('|\ufdd1', { prefix: '', text: '\ufdd1', elements: [implicit(0xfdd1)] });

  const positions = new Map([...source.matchAll(/^\[((?:first|last) \w+ ignorable) \[(.*?)\]\]/gm)]
    .map(([, name, inside]) => [name, toElement(inside.split(',').map((field) => field.trim()))]));
  // Letters that are put after all the others count as Han when scripts are reordered.
  positions.set('last regular', mappings.get(0xfdd1).get('|\ufdd1\u5b57').elements[0]);

  return {
    han,
    mappings,
    positions,
    implicit,
    // The letter weights of a script, from start up to end.
    scriptRange(code) {
      const start = markers.find(({ sample }) => new RegExp(`\\p{Script=${code}}`, 'u').test(sample)).weight;
      return [start, Math.min(...markers.map(({ weight }) => weight).filter((weight) => weight > start))];
    },
  };
}
