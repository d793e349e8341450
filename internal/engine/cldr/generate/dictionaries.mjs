// Writes the dictionaries by which package segment finds words, and their licences. They come
// from an installation of ICU 78, such as conda-forge's:
//
//   node dictionaries.mjs DIR ICU_PREFIX
//
// A dictionary is a trie in breadth-first order: the number of its nodes, how many children
// each has, each child's character less its elder sibling's, all as varints, and a byte for
// each node's cost.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toVarints } from '../../collation/generate/encode.mjs';
import { writeBlobs } from './frame.mjs';
import { readWords } from './icudata.mjs';

const prefix = process.argv[3];
const library = readFileSync(join(prefix, 'lib/libicudata.so.78'));

function encode(words) {
  const newNode = () => ({ cost: 0, children: new Map() });
  const nodes = [newNode()];
  for (const [word, cost] of words) {
    let [node] = nodes;
    for (const character of word) {
      const label = character.codePointAt(0);
      if (!node.children.has(label)) node.children.set(label, newNode());
      node = node.children.get(label);
    }
    node.cost = Math.max(cost, 1);
  }
  const steps = [];
  for (const { children } of nodes) {
    [...children.keys()].sort((a, b) => a - b).forEach((label, i, labels) => {
      steps.push(label - (labels[i - 1] ?? 0));
      nodes.push(children.get(label));
    });
  }
  return Buffer.concat([toVarints([nodes.length].concat(nodes.map((node) => node.children.size), steps)), Buffer.from(nodes.map((node) => node.cost))]);
}

const sources = { Hani: 'cjdict', Thai: 'thaidict', Laoo: 'laodict', Mymr: 'burmesedict', Khmr: 'khmerdict' };
writeBlobs('dictionaries', [], Object.entries(sources).map(([script, name]) => [script, encode(readWords(library, name))]));

const rule = /^(?=-{70})/m;
const [own, ...others] = readFileSync(join(prefix, 'share/icu/78.3/LICENSE'), 'utf8').split(rule);
const licences = [own, ...others.filter((section) => /^-+\s+(ICU License|.* Dictionary Data)/.test(section))];
writeFileSync(new URL('../../../../locales/LICENSE-dictionaries', import.meta.url), licences.join(''));
