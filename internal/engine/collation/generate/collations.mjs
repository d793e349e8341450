// Finds CLDR's collation data in the npm package cldr, which carries its XML.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { encodeTailoring } from './encode.mjs';
import { readRoot } from './root.mjs';
import { tailor } from './tailor.mjs';

if (process.versions.unicode !== '17.0') throw new Error('the generator normalizes with node, which must have Unicode 17');

// The names that types have in a locale's tag.
const shortNames = { phonebook: 'phonebk', traditional: 'trad', dictionary: 'dict' };

function readLocale(path) {
  const xml = readFileSync(path, 'utf8').replace(/<!--.*?-->/gs, '');
  const types = new Map();
  for (const [, attributes, body] of xml.matchAll(/<collation\s([^>]*)>(.*?)<\/collation\s*>/gs)) {
    // The short forms of the Chinese orders, which replace the long ones here, are what browsers have.
    if (/alt=.proposed|draft=.(unconfirmed|provisional)/.test(attributes)) continue;
    const [, type] = attributes.match(/type=["']([\w-]+)/);
    types.set(shortNames[type] ?? type, body.match(/<!\[CDATA\[(.*)\]\]>/s)?.[1] ?? '');
  }
  return { types, defaultType: xml.match(/<defaultCollation>(\w+)/)?.[1] };
}

// Returns the root order, each locale's rules by type, and functions that find and compile rules.
export function openCollations(prefix) {
  const common = join(prefix, 'node_modules/cldr/3rdparty/cldr/common');
  const root = readRoot(join(common, 'uca/FractionalUCA_SHORT.txt'));
  const locales = new Map(readdirSync(join(common, 'collation'))
    .map((file) => [file.replace('.xml', '').replaceAll('_', '-').replace('root', 'und'), readLocale(join(common, 'collation', file))]));

  function findRules(tag) {
    const [locale, type = 'standard'] = tag.split('-u-co-');
    return locales.get(locale).types.get(type);
  }

  return { root, locales, findRules, compile: (rules) => encodeTailoring(root, tailor(root, rules, findRules)) };
}
