// What the generators of this directory share. Each writes the sections of one topic:
//
//   npm install --prefix DIR cldr-core@48.2.0 cldr-bcp47@48.2.0 cldr-numbers-full@48.2.0 ...
//   node numbers.mjs DIR
//
// A section is a file for English and the root, in ../data, and one for the other
// languages, in the package locales. A file is two bytes of length and then raw deflate
// streams: a list of "name:length" for the streams that follow, the sorted keys, and
// for each locale a value for each key, left blank where the parent's holds.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { deflateRawSync } from 'node:zlib';

export const root = 'und';

const pathOf = (file) => resolve(process.argv[2], 'node_modules', file);

// read parses a JSON file of an installed package, as in read('cldr-core/defaultContent.json').
export const read = (file) => JSON.parse(readFileSync(pathOf(file), 'utf8'));

// supplemental('plurals') is the content of that file of cldr-core.
export const supplemental = (name) => read(`cldr-core/supplemental/${name}.json`).supplemental;

// main('numbers', 'de', 'currencies') is the content of a locale's file in cldr-numbers-full, if it has one.
export function main(pack, locale, name) {
  const file = `cldr-${pack}-full/main/${locale}/${name}.json`;
  return existsSync(pathOf(file)) ? read(file).main[locale] : undefined;
}

// flatten turns nested objects into one, with keys such as "a/b/c".
export function flatten(tree, prefix = '', into = {}) {
  for (const [key, value] of Object.entries(tree)) {
    if (typeof value === 'object') flatten(value, `${prefix}${key}/`, into);
    else if (value !== undefined) into[prefix + key] = String(value);
  }
  return into;
}

// pluralForms gathers the entries "PREFIXone", "PREFIXother" and so on. Those that are like "other" are left out.
export function pluralForms(entries, prefix, convert = (text) => text) {
  const forms = {};
  for (const [key, text] of Object.entries(entries ?? {})) {
    const form = key.startsWith(prefix) && key.slice(prefix.length);
    if (form && !form.includes('-') && (form === 'other' || text !== entries[`${prefix}other`])) forms[form] = convert(text);
  }
  return forms;
}

// The locales of modern coverage, which have files of their own.
export const locales = Object.entries(read('cldr-core/coverageLevels.json').effectiveCoverageLevels)
  .filter(([, level]) => level === 'modern').map(([locale]) => locale);

const irregularParents = supplemental('parentLocales').parentLocales.parentLocale;

export const truncate = (locale) => locale.split('-').slice(0, -1).join('-') || root;

export function parentOf(locale) {
  const parent = irregularParents[locale] ?? truncate(locale);
  return locales.includes(parent) ? parent : parentOf(parent);
}

const [end, removed, empty] = [0xff, 0xfe, 0xfd].map((byte) => Buffer.of(byte));
const deflate = (bytes) => deflateRawSync(bytes, { level: 9, memLevel: 9 });
const join = (items) => Buffer.concat(items.flatMap((item) => [end, Buffer.from(item)]).slice(1));

function writeArchive(url, changes) {
  if (changes.length === 0) return rmSync(url, { force: true });
  const keys = [...new Set(changes.flatMap(([, own]) => [...own.keys()]))]
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const members = [['keys', deflate(join(keys))]];
  for (const [locale, own] of changes) {
    const used = keys.slice(0, keys.findLastIndex((key) => own.has(key)) + 1);
    members.push([locale, deflate(join(used.map((key) => own.get(key) ?? '')))]);
  }
  writeMembers(url, members);
}

function writeMembers(url, members) {
  const list = deflate(members.map(([name, bytes]) => `${name}:${bytes.length}`).join(' '));
  const file = Buffer.concat([Buffer.of(list.length & 0xff, list.length >> 8), list, ...members.map(([, bytes]) => bytes)]);
  writeFileSync(url, file);
  console.log(url.pathname.split('/').slice(-3).join('/'), file.length);
}

// writeSection stores extract(locale) for the root and every locale: a tree of strings,
// whole, or undefined for the same as the parent's.
export function writeSection(name, extract) {
  const tables = new Map();
  const tableOf = (locale) => {
    if (!tables.has(locale)) {
      const tree = extract(locale);
      tables.set(locale, tree ? new Map(Object.entries(flatten(tree))) : inheritedBy(locale));
    }
    return tables.get(locale);
  };
  const inheritedBy = (locale) => (locale === root ? new Map() : tableOf(parentOf(locale)));
  const changes = locales.map((locale) => {
    const table = tableOf(locale), inherited = inheritedBy(locale), own = new Map();
    for (const [key, value] of table) if (inherited.get(key) !== value) own.set(key, value || empty);
    for (const key of inherited.keys()) if (!table.has(key)) own.set(key, removed);
    return [locale, own];
  }).filter(([, own]) => own.size > 0);
  const builtIn = ([locale]) => locale === root || locale.split('-')[0] === 'en';
  writeArchive(new URL(`../data/${name}.bin`, import.meta.url), changes.filter(builtIn));
  writeArchive(new URL(`../../../../locales/data/${name}.bin`, import.meta.url), changes.filter((change) => !builtIn(change)));
}

// writeRootSection stores a tree that is the same for every locale.
export const writeRootSection = (name, tree) => writeSection(name, (locale) => (locale === root ? tree : undefined));

// writeBlobs stores byte strings by name, for cldr.Blobs: those that are built in, and the others.
export function writeBlobs(name, builtIn, others) {
  const pack = (blobs) => [...blobs].map(([member, bytes]) => [member, deflate(bytes)]);
  writeMembers(new URL(`../data/${name}.bin`, import.meta.url), pack(builtIn));
  writeMembers(new URL(`../../../../locales/data/${name}.bin`, import.meta.url), pack(others));
}
