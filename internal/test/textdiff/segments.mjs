// Cuts random strings of awkward characters, and CLDR's own names and phrases in ten languages.
import { characters, pick, printCheck, random, readCLDR, repeat } from './frame.mjs';

const awkward = [...'aAbZ19 \t\r\n.,;:!?\'"()_-אב\u0301\u200d\u200c\u00ad\u2028\u0600😀🏽🇳🇴ℹ\u1100\u1161\u11a8가각कष्\u093e。$\ud800'];
const jumble = () => {
  const few = repeat(2 + random(6), () => pick(awkward));
  return repeat(1 + random(9), () => pick(few)).join('');
};
const inContexts = characters(0x20000).filter((c, i) => !/\p{Cn}|\p{Co}/u.test(c) && (i % 50 === 0 || !/\p{Ideographic}|[가-힣]/u.test(c)))
  .map((c) => `a${c}a. ${c}1${c}1 ${c}`);

const groups = ['grapheme', 'word', 'sentence'].map((granularity) => (
  { kind: `${granularity} boundaries`, least: 1, setup: { locale: 'en', granularity }, inputs: repeat(6000, jumble).concat(inContexts) }));
groups.push({ kind: 'sentence boundaries', least: 1, setup: { locale: 'el', granularity: 'sentence' }, inputs: repeat(2000, jumble) });
for (const locale of ['zh', 'zh-Hant', 'ja', 'th', 'lo', 'km', 'my', 'ko', 'hi', 'de']) {
  const xml = ['annotations', 'main'].map((folder) => readCLDR(`${folder}/${locale.replace('-', '_')}.xml`)).join();
  const phrases = [...new Set(xml.match(/(?<=>)[^<>|[\n\t]{5,}(?=<)/g))].slice(0, 2000);
  const runs = repeat(200, () => repeat(8, () => pick(phrases)).join('').replaceAll(' ', ''));
  groups.push({ kind: `words in ${locale}`, least: 0.99, setup: { locale, granularity: 'word', flagged: true }, inputs: phrases.concat(runs) });
}

printCheck(({ locale, granularity, flagged }, texts) => {
  const segmenter = new Intl.Segmenter(locale, { granularity });
  return texts.map((text) => Array.from(segmenter.segment(text), ({ index, isWordLike }) => (flagged && isWordLike ? `+${index}` : index)).join());
}, groups);
