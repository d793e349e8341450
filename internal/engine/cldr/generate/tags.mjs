// Writes the sections about language tags: which exist, their aliases and their likely subtags.
import { locales, parentOf, read, root, supplemental, truncate, writeRootSection } from './frame.mjs';

const { likelySubtags } = supplemental('likelySubtags');

function parents() {
  const table = Object.fromEntries(locales.filter((locale) => locale !== root).map((locale) => [locale, parentOf(locale)]));
  for (const locale of read('cldr-core/defaultContent.json').defaultContent) {
    if (table[truncate(locale)]) table[locale] = truncate(locale);
  }
  // People write zh-TW for zh-Hant-TW.
  for (const locale of Object.keys(table)) {
    const [, language, script, region] = locale.match(/^(\w+)-(\w{4})-(\w\w)$/) ?? [];
    if (!script) continue;
    const likely = likelySubtags[`${language}-${region}`] ?? likelySubtags[language];
    if (likely.split('-')[1] === script) table[`${language}-${region}`] ??= locale;
  }
  return table;
}

function keywordAliases(files) {
  const table = {};
  for (const file of files) {
    for (const [key, types] of Object.values(read(`cldr-bcp47/bcp47/${file}.json`).keyword).flatMap(Object.entries)) {
      for (const [type, about] of Object.entries(types).filter(([name]) => !name.startsWith('_'))) {
        if (about._preferred) table[`${key}-${type}`] = about._preferred;
        for (const alias of about._alias?.toLowerCase().split(' ') ?? []) {
          if (/^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/.test(alias) && !types[alias]) table[`${key}-${alias}`] = about._preferred ?? type;
        }
      }
    }
  }
  return table;
}

const { alias } = supplemental('aliases').metadata;
const replacements = (aliases) => Object.fromEntries(Object.entries(aliases).map(([from, to]) => [from, to._replacement]));

writeRootSection('locales', parents());
writeRootSection('aliases', {
  language: replacements(alias.languageAlias),
  script: replacements(alias.scriptAlias),
  region: Object.fromEntries(Object.entries(replacements(alias.territoryAlias)).filter(([from]) => !/^[A-Z]{3}$/.test(from))),
  variant: replacements(alias.variantAlias),
  subdivision: replacements(alias.subdivisionAlias),
  keyword: keywordAliases(['calendar', 'collation', 'measure', 'number', 'timezone', 'transform', 'variant']),
});
// A language that stays as it is is left out of the value.
writeRootSection('likely', Object.fromEntries(Object.entries(likelySubtags).map(([from, to]) =>
  [from, to.replace(new RegExp(`^${from.split('-')[0]}-`), '-')])));
