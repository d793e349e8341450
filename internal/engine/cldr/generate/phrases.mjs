// Writes the sections for ListFormat, RelativeTimeFormat and DisplayNames.
import assert from 'node:assert';
import { main, pluralForms, writeSection } from './frame.mjs';

const widths = { long: '', short: '-short', narrow: '-narrow' };
const each = (object, convert) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));

writeSection('lists', (locale) => {
  const { listPatterns } = main('misc', locale, 'listPatterns');
  return each({ conjunction: 'standard', disjunction: 'or', unit: 'unit' }, (type) => each(widths, (width) =>
    each(listPatterns[`listPattern-type-${type}${width}`], (pattern) => {
      assert.match(pattern, /\{0\}.*\{1\}/, 'lists are written from their first element to their last');
      return pattern;
    })));
});

const fieldsOf = (locale) => main('dates', locale, 'dateFields').dates.fields;

writeSection('relative', (locale) => {
  const fields = fieldsOf(locale), table = {};
  for (const unit of ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second']) {
    table[unit] = each(widths, (width) => {
      const field = fields[unit + width];
      const words = Object.fromEntries([-2, -1, 0, 1, 2].map((offset) => [offset, field[`relative-type-${offset}`]]));
      const forms = (tense) => pluralForms(field[`relativeTime-type-${tense}`], 'relativeTimePattern-count-');
      return { ...words, past: forms('past'), future: forms('future') };
    });
  }
  return table;
});

const fieldNames = {
  era: 'era', year: 'year', quarter: 'quarter', month: 'month', weekOfYear: 'week', weekday: 'weekday', day: 'day',
  dayPeriod: 'dayperiod', hour: 'hour', minute: 'minute', second: 'second', timeZoneName: 'zone',
};
const calendarCodes = { gregorian: 'gregory', 'ethiopic-amete-alem': 'ethioaa' };

// Of a code's other names, only the short one is kept.
const names = (entries = {}, rename = {}) => Object.fromEntries(Object.entries(entries)
  .map(([code, name]) => [rename[code] ?? code.replace('-alt-short', '/short'), name])
  .filter(([code]) => !/-alt-|-menu-|^core$/.test(code)));

writeSection('names', (locale) => {
  const file = (name) => main('localenames', locale, name)?.localeDisplayNames;
  const { localeDisplayPattern, types } = file('localeDisplayNames'), fields = fieldsOf(locale);
  return {
    pattern: localeDisplayPattern.localePattern,
    separator: localeDisplayPattern.localeSeparator,
    language: names(file('languages')?.languages),
    script: names(file('scripts')?.scripts),
    region: names(file('territories')?.territories),
    variant: names(file('variants')?.variants),
    calendar: names(types?.calendar, calendarCodes),
    dateTimeField: each(fieldNames, (field) => each(widths, (width) => fields[field + width]?.displayName)),
  };
});
