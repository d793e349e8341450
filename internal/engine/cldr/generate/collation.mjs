// Writes each locale's types of collation, and the tailorings that they name. It needs the
// npm package cldr@8.0.0 too.
import { openCollations } from '../../collation/generate/collations.mjs';
import { locales, root, truncate, writeBlobs, writeSection } from './frame.mjs';

const collations = openCollations(process.argv[2]);

// Collation inherits by truncation, but for these.
const parents = { nb: 'no', nn: 'no', yue: 'zh-Hant', 'yue-Hans': 'zh', 'zh-TW': 'zh-Hant', 'zh-HK': 'zh-Hant', 'zh-MO': 'zh-Hant', 'sr-ME': 'sr-Latn' };
const ancestry = (locale) => (locale === root ? [root] : [...ancestry(parents[locale] ?? truncate(locale)), locale]);

const [builtIn, others] = [new Map(), new Map()];

// Returns the name of a tailoring, which is '' if it changes nothing.
function store(locale, type, rules) {
  const name = `${locale}/${type}`;
  const blobs = locale === root ? builtIn : others;
  const bytes = blobs.get(name) ?? collations.compile(rules);
  if (!bytes.some(Boolean)) return '';
  blobs.set(name, bytes);
  return name;
}

function describe(locale) {
  const tree = { types: {} };
  for (const ancestor of ancestry(locale)) {
    const { types = [], defaultType = tree.default } = collations.locales.get(ancestor) ?? {};
    tree.default = defaultType;
    for (const [type, rules] of types) if (!type.startsWith('private-')) tree.types[type] = store(ancestor, type, rules);
  }
  return tree;
}

const trees = new Map(locales.map((locale) => [locale, describe(locale)]));
// A locale for each type that the root lacks.
trees.get(root).owners = Object.fromEntries([...trees].reverse()
  .flatMap(([locale, { types }]) => Object.keys(types).filter((type) => !(type in trees.get(root).types)).map((type) => [type, locale])));
writeSection('collation', (locale) => ({ ...trees.get(locale), owners: trees.get(root).owners }));
writeBlobs('tailorings', builtIn, others);
