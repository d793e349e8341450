// Each script here asks node many seeded questions about text, and prints a program that asks
// them again and throws if too many answers differ:
//
//   npm install --prefix DIR cldr@8.0.0
//   node collation.mjs DIR > check.js && djs run --memory 1GiB check.js
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const readCLDR = (file) => readFileSync(join(process.argv[2], 'node_modules/cldr/3rdparty/cldr/common', file), 'utf8');

let seed = 1;
export const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
export const pick = (items) => items[random(items.length)];
export const repeat = (length, make) => Array.from({ length }, make);
export const characters = (end) => repeat(end, (_, point) => String.fromCodePoint(point));

function check(answer, groups) {
  const totals = new Map();
  for (const { kind, least, setup, inputs, expected } of groups) {
    const answers = answer(setup, inputs);
    if (!answers) continue;
    const total = totals.get(kind) ?? totals.set(kind, { least, asked: 0, differ: [] }).get(kind);
    total.asked += expected.length;
    expected.forEach((want, i) => answers[i] === want || total.differ.push([setup, inputs[i], want, answers[i]]));
  }
  for (const kind of new Set(groups.map((group) => group.kind))) {
    const { least, asked, differ } = totals.get(kind);
    console.log(`${kind}: ${asked - differ.length} of ${asked} agree`);
    if (1 - differ.length / asked < least) throw new Error(`${kind} differs, as in ${JSON.stringify(differ.slice(0, 5))}`);
  }
}

// A group is { kind, least, setup, inputs }, where least is the share of its kind that must agree.
// answer(setup, inputs) gives a list of primitives, or nothing for a locale that is not available.
export function printCheck(answer, groups) {
  const answered = groups.map((group) => ({ ...group, expected: answer(group.setup, group.inputs) })).filter((group) => group.expected);
  console.log(`(${check})(${answer}, ${JSON.stringify(answered)});`);
}
