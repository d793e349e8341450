// Writes the lists of varints that data.go and tailoring.go read.
import { pointsOf } from './root.mjs';

export function toVarints(numbers) {
  const bytes = [];
  for (let n of numbers) {
    for (; n >= 0x80; n = Math.floor(n / 0x80)) bytes.push(0x80 + (n % 0x80));
    bytes.push(n);
  }
  return Buffer.from(bytes);
}

// Returns a function that gives each number's signed difference from the one before.
function differences() {
  let last = 0;
  return (n) => {
    const difference = n - last;
    last = n;
    return difference < 0 ? -2 * difference - 1 : 2 * difference;
  };
}

function mappingNumbers(mappings) {
  const [firstDifference, letterDifference] = [differences(), differences()];
  // In their own order the weights rise evenly, which packs well.
  const weight = (mapping, level) => mapping.elements[0]?.weights[level] ?? 0;
  return mappings.toSorted((a, b) => weight(a, 0) - weight(b, 0) || weight(a, 1) - weight(b, 1)).flatMap(({ prefix, text, elements }) => {
    const behind = pointsOf(prefix).reverse();
    const [first, ...suffix] = pointsOf(text);
    if (behind.length > 2 || suffix.length > 31 || elements.length > 31) throw new Error(`the mapping of ${prefix}|${text} is too long`);
    return [firstDifference(first), behind.length << 10 | suffix.length << 5 | elements.length, ...behind, ...suffix,
      ...elements.flatMap(({ weights: [letter, accent, variant], letterCase }) => {
        const lower = 2 * (accent * 0x10000 + letterCase * 0x4000 + variant);
        return letter ? [lower + 1, letterDifference(letter)] : [lower];
      })];
  });
}

export const encodeRoot = (root) => toVarints(mappingNumbers([...root.mappings.values()].flatMap((own) => [...own.values()])));

export function encodeHan(han) {
  const sizes = [];
  const groups = new Map();
  han.forEach((point, i) => {
    if (!(point > han[i - 1])) sizes.push(0);
    sizes[sizes.length - 1]++;
    groups.set(point, sizes.length - 1);
  });
  const groupDifference = differences();
  const numbers = [sizes.length, ...sizes];
  let end = 0;
  let lengthAt;
  for (const point of han.toSorted((a, b) => a - b)) {
    if (point !== end) lengthAt = numbers.push(point - end, 0) - 1;
    numbers[lengthAt]++;
    numbers.push(groupDifference(groups.get(point)));
    end = point + 1;
  }
  return toVarints(numbers);
}

export function encodeTailoring(root, { settings, mappings }) {
  // Every order normalizes, and Intl.Collator sets the strength.
  const { alternate, caseFirst, backwards, reorder = [], normalization, strength, optimize, ...unknown } = settings;
  if (Object.keys(unknown).length > 0) throw new Error(`unsupported settings: ${Object.keys(unknown)}`);
  const flags = (alternate?.[0] === 'shifted') | (caseFirst?.[0] === 'upper') << 1 | (backwards !== undefined) << 2;
  const scripts = (reorder.at(-1) === 'others' ? reorder.slice(0, -1) : reorder).map(root.scriptRange);
  return toVarints([flags, scripts.length, ...scripts.flat()].concat(mappingNumbers(mappings)));
}
