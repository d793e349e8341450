// Writes the sections for NumberFormat and PluralRules.
import { main, pluralForms, supplemental, writeRootSection, writeSection } from './frame.mjs';

// A pattern is stored without its quotes, and with the marks of numformat/pattern.go.
const marks = { '-': '\x02', '¤': '\x03', '%': '\x04', ';': '\x05' };
const pattern = (text) => text?.replace(/'([^']*)'|([#0][#0,.]*)|[-¤%;]/g,
  (all, quoted, number) => (number ? '\x01' : marks[all] ?? (quoted || "'")));

// The sizes of the last group of digits, and of those before it.
function groups(text) {
  const sizes = text.match(/[#0,]+/)[0].split(',').slice(1).map((group) => group.length);
  return `${sizes.at(-1) ?? 0}${sizes.at(-2) ?? sizes.at(-1) ?? 0}`;
}
const grouped = (text) => text && groups(text) + pattern(text);

// For each power of ten that is shortened: the exponent that it takes, and its patterns.
function compact(entries) {
  const table = {};
  for (let power = 3; entries?.[`1${'0'.repeat(power)}-count-other`]; power++) {
    const prefix = `1${'0'.repeat(power)}-count-`, other = entries[`${prefix}other`];
    table.most = power;
    if (other !== '0') table[power] = { exponent: power + 1 - other.match(/0+/)[0].length, ...pluralForms(entries, prefix, pattern) };
  }
  return table;
}

function systemPatterns(numbers, system) {
  const [decimal, percent, currency, misc] = ['decimalFormats', 'percentFormats', 'currencyFormats', 'miscPatterns']
    .map((name) => numbers[`${name}-numberSystem-${system}`]);
  return {
    decimal: grouped(decimal.standard),
    percent: grouped(percent?.standard),
    standard: grouped(currency?.standard),
    accounting: grouped(currency?.accounting),
    range: misc?.range.match(/^\{0\}(.*)\{1\}$/)[1],
    short: compact(decimal.short?.decimalFormat),
    long: compact(decimal.long?.decimalFormat),
    money: compact(currency?.short?.standard),
  };
}

writeSection('numbers', (locale) => {
  const { numbers } = main('numbers', locale, 'numbers');
  const table = {
    minimumGrouping: numbers.minimumGroupingDigits,
    named: pluralForms(numbers['currencyFormats-numberSystem-latn'], 'unitPattern-count-'),
    // The root's patterns for Arabic digits, which the packages have only in locales that use them.
    arab: { percent: grouped('#,##0%'), standard: grouped('#,##0.00\xa0¤'), accounting: grouped('#,##0.00\xa0¤') },
  };
  for (const key of Object.keys(numbers)) {
    const system = key.match(/^decimalFormats-numberSystem-(\w+)$/)?.[1];
    if (system) table[system] = systemPatterns(numbers, system);
  }
  return table;
});

const { fractions } = supplemental('currencyData').currencyData;

writeSection('currencies', (locale) => {
  const table = {};
  for (const [code, about] of Object.entries(main('numbers', locale, 'currencies').numbers.currencies)) {
    const forms = pluralForms(about, 'displayName-count-');
    if (forms.other === about.displayName) delete forms.other;
    table[code] = {
      ...forms,
      name: about.displayName,
      symbol: about.symbol === code ? undefined : about.symbol,
      narrow: about['symbol-alt-narrow'],
      pattern: grouped(about.pattern),
      decimal: about.decimal,
      group: about.group,
    };
  }
  for (const [code, { _digits }] of Object.entries(fractions)) if (_digits !== '2') (table[code] ??= {}).digits = _digits;
  return table;
});

const simpleUnits = `acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram
  hectare hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian
  milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit terabyte
  week yard year`.split(/\s+/);

writeSection('units', (locale) => {
  const { units } = main('units', locale, 'units');
  const table = { simple: simpleUnits.join(' ') };
  for (const width of ['long', 'short', 'narrow']) {
    table[width] = { per: units[width].per.compoundUnitPattern };
    for (const [key, about] of Object.entries(units[width])) {
      const unit = key.slice(key.indexOf('-') + 1);
      if (!unit.split('-per-').every((part) => simpleUnits.includes(part))) continue;
      table[width][unit] = { ...pluralForms(about, 'unitPattern-count-'), per: about.perUnitPattern };
    }
  }
  return table;
});

const rules = (table = {}) => Object.fromEntries(Object.entries(table)
  .map(([key, rule]) => [key.replace('pluralRule-count-', ''), rule.split('@')[0].trim()]).filter(([, rule]) => rule));
const ordinals = supplemental('ordinals')['plurals-type-ordinal'];
const ranges = supplemental('pluralRanges').plurals;

// Rules exist for more languages than have other data, so the root has them all, by language.
writeRootSection('plurals', Object.fromEntries(Object.entries(supplemental('plurals')['plurals-type-cardinal']).map(([tag, cardinal]) => {
  const language = tag.split('-')[0];
  return [tag, {
    known: '',
    cardinal: rules(cardinal),
    ordinal: rules(ordinals[language]),
    range: Object.fromEntries(Object.entries(ranges[tag] ?? ranges[language] ?? {}).filter(([, form]) => form !== 'other')
      .map(([key, form]) => [key.replace(/pluralRange-start-(\w+)-end-/, '$1/'), form])),
  }];
})));
