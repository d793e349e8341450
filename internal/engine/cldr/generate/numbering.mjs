// Writes the section of numbering systems and their symbols.
import { main, supplemental, writeSection } from './frame.mjs';

const digits = Object.fromEntries(Object.entries(supplemental('numberingSystems').numberingSystems)
  .filter(([, system]) => system._type === 'numeric').map(([name, system]) => [name, system._digits]));

// The root's symbols for Arabic digits. The packages have a system's symbols only in locales that use it.
const arabic = {
  arab: {
    decimal: '٫', group: '٬', percentSign: '٪\u061c', plusSign: '\u061c+', minusSign: '\u061c-', approximatelySign: '~',
    exponential: 'اس', infinity: '∞', nan: 'NaN', timeSeparator: ':',
  },
  arabext: {
    decimal: '٫', group: '٬', percentSign: '٪', plusSign: '\u200e+\u200e', minusSign: '\u200e-\u200e', approximatelySign: '~',
    exponential: '×۱۰^', infinity: '∞', nan: 'NaN', timeSeparator: '٫',
  },
};

writeSection('numbering', (locale) => {
  const { numbers } = main('numbers', locale, 'numbers');
  const table = { digits, default: numbers.defaultNumberingSystem, ...arabic };
  for (const system of Object.keys(digits)) {
    const symbols = numbers[`symbols-numberSystem-${system}`];
    if (symbols) table[system] = { ...symbols, list: undefined, perMille: undefined, superscriptingExponent: undefined };
  }
  return table;
});
