// Sorts lists with node, and compares each text with the next: in the root order, and in every tailoring.
import { openCollations } from '../../engine/collation/generate/collations.mjs';
import { parseRules } from '../../engine/collation/generate/rules.mjs';
import { characters, pick, printCheck, random, readCLDR, repeat } from './frame.mjs';

const { locales, findRules } = openCollations(process.argv[2]);
const groups = [];
const add = (kind, least, locale, options, texts) => groups.push({ kind, least, setup: [locale, options], inputs: texts.toSorted(new Intl.Collator(locale, options).compare) });

const conformance = readCLDR('uca/CollationTest_CLDR_NON_IGNORABLE_SHORT.txt').match(/^[0-9A-F ]+$/gm)
  .map((line) => String.fromCodePoint(...line.split(' ').map((code) => parseInt(code, 16))));
for (const texts of [characters(0x34000), conformance]) add('root order', 1, 'en', {}, texts);

const textsIn = (rules) => parseRules(rules).flatMap(({ setting, reset, prefix, text }) => {
  if (setting) return setting[0] === 'import' ? textsIn(findRules(setting[1])) : [];
  return reset?.position ? [] : reset ?? prefix + text;
});
const everyday = [...'aAbzZ019 -.éÉñαЯяאاकก가あア中文😀$\u0301\u0323\u0308'];
const variations = [{ sensitivity: 'case' }, { sensitivity: 'accent', numeric: true }, { caseFirst: 'upper' }, { caseFirst: 'lower', ignorePunctuation: true }];

for (const [name, { types }] of locales) {
  for (const [type, rules] of types) {
    if (type.startsWith('private-') || name.endsWith('POSIX')) continue;
    const locale = name === 'und' ? 'en' : name;
    const options = type === 'search' ? { usage: type } : { collation: type };
    const own = [...new Set(textsIn(rules)), 'a'];
    const word = (near = random(own.length)) => repeat(1 + random(3), () => (random(4) ? own[(near + random(6)) % own.length] : pick(everyday))).join('');
    add('tailorings', 0.9999, locale, options, own.flatMap((text) => [...new Set([text, text.toUpperCase(), text.normalize('NFD')])]).concat(repeat(300, () => word())));
    for (const variation of variations) add('tailorings with options', 0.9999, locale, { ...options, ...variation }, repeat(200, () => word()));
  }
}

printCheck(([locale, options], texts) => {
  const { compare } = new Intl.Collator(locale, options);
  const isAvailable = new Intl.Collator(locale).resolvedOptions().locale === locale;
  return isAvailable ? texts.slice(1).map((text, i) => compare(texts[i], text)) : undefined;
}, groups);
