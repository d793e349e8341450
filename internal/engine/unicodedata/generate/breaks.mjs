// The classes by which text is cut into graphemes, words and sentences, as breaks.go names them.
import { data, declareTrie, write } from './source.mjs';

const classes = new Map();

// A later call overrides an earlier one, where its condition holds.
async function assign(field, name, path, applies = () => true) {
  for (const point of await data(`${path}/code-points`)) {
    const known = classes.get(point) ?? {};
    if (applies(known[field], point)) classes.set(point, { ...known, [field]: name });
  }
}

async function assignProperty(field, property, values) {
  for (const value of values.split(' ')) await assign(field, field + value.replaceAll('_', ''), `${property}/${value}`);
}

await assignProperty('Grapheme', 'Grapheme_Cluster_Break', 'CR LF Control Extend ZWJ Regional_Indicator Prepend SpacingMark L V T LV LVT');
await assign('Grapheme', 'GraphemePictograph', 'Binary_Property/Extended_Pictographic');
await assign('Grapheme', 'GraphemeConsonant', 'Indic_Conjunct_Break/Consonant');
await assign('Grapheme', 'GraphemeLinker', 'Indic_Conjunct_Break/Linker');
await assign('Grapheme', 'GraphemeConjunctExtend', 'Indic_Conjunct_Break/Extend', (known) => known === 'GraphemeExtend');

await assignProperty('Word', 'Word_Break', 'CR LF Newline Extend Format ZWJ Regional_Indicator WSegSpace ALetter Hebrew_Letter Numeric'
  + ' Katakana ExtendNumLet MidLetter MidNum MidNumLet Single_Quote Double_Quote');
await assign('Word', 'WordUnspaced', 'Line_Break/Complex_Context', (known) => !known);
await assign('Word', 'WordHangul', 'Script/Hangul', (_, point) => point >= 0xac00 && point <= 0xd7a3);
await assign('Word', 'WordHanOrHiragana', 'Script/Han');
await assign('Word', 'WordHanOrHiragana', 'Script/Hiragana');
await assign('Word', 'WordIdeograph', 'Binary_Property/Ideographic', (known) => !known);

await assignProperty('Sentence', 'Sentence_Break', 'CR LF Sep Extend Format Sp Lower Upper OLetter Numeric ATerm STerm Close SContinue');

const palette = new Map([['{}', 0]]);
const values = new Map();
for (const point of [...classes.keys()].sort((a, b) => a - b)) {
  const literal = `{${Object.entries(classes.get(point)).map((entry) => entry.join(': ')).join(', ')}}`;
  if (!palette.has(literal)) palette.set(literal, palette.size);
  values.set(point, palette.get(literal));
}
write('break_tables.go', [
  `var breakClasses = [...]Breaks{\n${[...palette.keys()].join(',\n')},\n}`,
  declareTrie('breakClassIndexes', 'uint8', values),
]);
