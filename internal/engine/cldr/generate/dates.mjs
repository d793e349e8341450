// Writes the section of calendars' names and patterns, which package datefmt reads.
import { flatten, main, supplemental, truncate, writeSection } from './frame.mjs';
import { ldml, regionOf, row } from './ldml.mjs';

function newerCalendars(locale) {
  const tree = Object.fromEntries(['gregorian', 'generic'].map((name) => [name, main('dates', locale, `ca-${name}`).dates.calendars[name]]));
  return Object.entries(flatten(tree)).filter(([path]) => !/-alt-|-count-|-relative|Skeletons|\/_/.test(path)).map(([path, value]) => [
    path.replace(/\/(date|time)Formats\/\w+$/, '$&/$1Format/pattern')
      .replace(/dateTimeFormats\/(full|long|medium|short)$/, '$&/standard/pattern')
      .replace(/-atTime\/standard\/(\w+)$/, '/$1/atTime/pattern'),
    value,
  ]);
}

const xml = ldml('calendars', newerCalendars), fields = ldml('fields');

const christian = { bce: 'gregorian/0', ce: 'gregorian/1' };
const hijri = { ah: 0, bh: 1 };

// Each calendar's name in CLDR, the earlier one that it is most like, and where its eras are.
const calendars = {
  gregory: ['gregorian', '', christian],
  iso8601: ['iso8601', 'gregory', christian],
  buddhist: ['buddhist', 'gregory', { be: 0 }],
  japanese: ['japanese', 'buddhist', { reiwa: 236, heisei: 235, showa: 234, taisho: 233, meiji: 232, ...christian }],
  roc: ['roc', 'buddhist', { broc: 0, roc: 1 }],
  coptic: ['coptic', 'buddhist', { am: 1 }],
  ethiopic: ['ethiopic', 'coptic', { aa: 0, am: 1 }],
  ethioaa: ['ethiopic-amete-alem', 'ethiopic', { aa: 0 }],
  hebrew: ['hebrew', 'coptic', { am: 0 }],
  indian: ['indian', 'coptic', { shaka: 0 }],
  persian: ['persian', 'coptic', { ap: 0 }],
  'islamic-civil': ['islamic-civil', 'coptic', hijri],
  'islamic-tbla': ['islamic-tbla', 'islamic-civil', hijri],
  'islamic-umalqura': ['islamic-umalqura', 'islamic-civil', hijri],
  chinese: ['chinese', 'gregory', {}],
  dangi: ['dangi', 'chinese', {}],
};

const count = (n) => Array.from({ length: n }, (_, i) => i + 1);
const widths = ['abbreviated', 'wide', 'narrow'];
const styles = ['full', 'long', 'medium', 'short'];
const weekdays = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const periods = ['am', 'pm', 'noon', ...['morning', 'afternoon', 'evening', 'night'].flatMap((name) => [name + 1, name + 2])];
// These two are in the order of datefmt's fields.
const appendItems = ['Era', 'Year', 'Month', 'Day-Of-Week', 'Day', 'DayPeriod', 'Hour', 'Minute', 'Second', 'Fraction', 'Timezone'];
const fieldNames = ['era', 'year', 'month', 'weekday', 'day', 'dayperiod', 'hour', 'minute', 'second', 'fraction', 'zone'];

// Intl has no quarters or weeks, so patterns that need them are left out.
const isSupported = (pattern) => !/[^GyYurUMLEecdabBhKHkmsSzOv]/.test(pattern.replace(/'[^']*'|[^a-z]/gi, ''));

function intervals(locale, path) {
  const bySkeleton = Map.groupBy(xml.under(locale, path), ([key]) => key.split('/')[0]);
  return [...bySkeleton].filter(([skeleton]) => isSupported(skeleton)).map(([skeleton, entries]) => {
    const pattern = (letters) => entries.find(([key]) => letters.includes(key.at(-1)))?.[1];
    return row([skeleton, ...['G', 'y', 'M', 'E', 'd', 'aB', 'hH', 'm'].map(pattern)]);
  }).join('\n');
}

// ICU inherits a calendar's styles as one, so its times are those of the locale that its dates come from.
function styleSource(locale, name) {
  const owners = xml.places(`${name}/dateFormats`).map((path) => path.split('/')[0]);
  const paths = (owner) => styles.flatMap((style) => [
    `${owner}/dateFormats/${style}/dateFormat/pattern`,
    `${owner}/timeFormats/${style}/timeFormat/pattern`,
    `${owner}/dateTimeFormats/${style}/standard/pattern`,
  ]);
  return owners.map((owner) => xml.sourceOf(locale, paths(owner))).find(Boolean);
}

function calendar(locale, name, eras) {
  const get = (path) => xml.get(locale, `${name}/${path}`);
  const names = (kind, contexts, keys) =>
    contexts.flatMap((context) => widths.map((width) => row(keys(`${kind}/${context}/${width}`).map(get)))).join('\n').trimEnd();
  const each = (keys) => (path) => keys.map((key) => `${path}/${key}`);
  const both = ['format', 'stand-alone'];
  const eraName = (width, place) => {
    const [owner, number] = typeof place === 'string' ? place.split('/') : [name, place];
    return xml.get(locale, `${owner}/eras/${width}/${number}`);
  };
  // A calendar that has no words for "at" takes the Gregorian ones.
  const joiner = (owner, style) => `${owner}/dateTimeFormats/${style}/atTime/pattern`;
  const withJoiners = [name, 'gregorian'].find((owner) => xml.sourceOf(locale, styles.map((style) => joiner(owner, style))));
  return {
    months: names('months', both, each([...count(13), '7leap'])),
    leapMonths: names('monthPatterns', both, (path) => [`${path}/leap`, 'monthPatterns/numeric/all/leap']),
    weekdays: names('days', both, each(weekdays)),
    dayPeriods: names('dayPeriods', ['format'], each(periods)),
    eraCodes: row(Object.keys(eras)),
    eras: ['eraAbbr', 'eraNames', 'eraNarrow'].map((width) => row(Object.values(eras).map((place) => eraName(width, place)))).join('\n'),
    yearNames: row(count(60).map((n) => get(`cyclicNameSets/years/format/abbreviated/${n}`))),
    dateStyles: row(styles.map((style) => get(`dateFormats/${style}/dateFormat/pattern`))),
    dateNumerals: row(styles.map((style) => get(`dateFormats/${style}/dateFormat/pattern@numbers`))),
    timeStyles: row(styles.map((style) => xml.get(styleSource(locale, name), `${name}/timeFormats/${style}/timeFormat/pattern`))),
    joiners: row(styles.map((style) => (withJoiners ? xml.get(locale, joiner(withJoiners, style)) : get(`dateTimeFormats/${style}/standard/pattern`)))),
    appenders: row(appendItems.map((item) => get(`dateTimeFormats/appendItems/${item}`) ?? '{0} {1}')),
    formats: [...xml.under(locale, `${name}/dateTimeFormats/availableFormats`)].filter((pair) => pair.every(isSupported)).map(row).join('\n'),
    intervals: intervals(locale, `${name}/dateTimeFormats/intervalFormats`),
    rangeFallback: row([get('dateTimeFormats/intervalFormats/intervalFormatFallback')]),
  };
}

const { timeData } = supplemental('timeData');
const preferences = supplemental('calendarPreferenceData').calendarPreferenceData;
const periodRules = supplemental('dayPeriods').dayPeriodRuleSet;

function hourCycles(locale) {
  const region = regionOf(locale);
  const { _preferred, _allowed } = timeData[`${locale.split('-')[0]}-${region}`] ?? timeData[region] ?? timeData['001'];
  return _preferred + (_allowed.match(/[hK]/)?.[0] ?? 'h');
}

function periodOfHour(locale) {
  const rules = periodRules[locale];
  if (!rules) return periodOfHour(truncate(locale));
  const covers = ({ _from, _before }, hour) => {
    const from = parseInt(_from), before = parseInt(_before);
    return from < before ? from <= hour && hour < before : from <= hour || hour < before;
  };
  const letter = (hour) => String.fromCharCode(97 + periods.findIndex((period) => rules[period] && covers(rules[period], hour)));
  return count(24).map((n) => letter(n - 1)).join('') + (rules.noon ? 'n' : '');
}

writeSection('dates', (locale) => {
  const usual = (preferences[regionOf(locale)] ?? preferences['001'])[0];
  const table = {
    calendar: usual === 'gregorian' ? 'gregory' : usual,
    hourCycles: hourCycles(locale),
    periodOfHour: periodOfHour(locale),
    fieldNames: row(fieldNames.map((name) => fields.get(locale, `${name}/displayName`)?.replaceAll("'", "''"))),
    rangeJoiner: row([xml.get(locale, 'gregorian/dateTimeFormats/medium/standard/pattern')]),
  };
  const whole = {};
  for (const [id, [name, like, eras]] of Object.entries(calendars)) {
    whole[id] = calendar(locale, name, eras);
    table[id] = { like, ...Object.fromEntries(Object.entries(whole[id]).filter(([key, value]) => value !== (whole[like]?.[key] ?? ''))) };
  }
  return table;
});
