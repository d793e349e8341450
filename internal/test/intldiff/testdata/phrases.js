const widths = words('long short narrow');
const make = (service, options) => `new Intl.${service}(${q(pick(locales))}, ${q(options)})`;
const method = () => pick(['format', 'format', 'formatToParts']);

kind('lists', () => {
  const items = Array.from({ length: int(0, 5) }, () => pick(words('apple Iris hielo hijo ocho Hora 8 11 110 אחד 猫 {0} Ω')));
  return `${make('ListFormat', some(0.7, { type: words('conjunction disjunction unit'), style: widths }))}.${method()}(${q(items)})`;
});

kind('relativeTimes', () => {
  const amount = pick([int(-2, 2), int(-30, 30), int(-300, 300) / 10, int(-20000, 20000), '-0']);
  const unit = pick(words('second minutes hour day days week month quarter year'));
  return `${make('RelativeTimeFormat', some(0.6, { style: widths, numeric: ['auto', 'always'] }))}.${method()}(${amount}, ${q(unit)})`;
});

const regions = words('US GB DE FR BR CN TW HK JP IN MM CI 419 001 ZA CH MX');
const scripts = words('Latn Cyrl Hans Hant Arab Deva');
const languages = words('en de fr es pt zh ja ar sr nl hi yue fil sw');
const maybe = (chance, choices) => (random() < chance ? `-${pick(choices)}` : '');
const base = () => pick(languages) + maybe(0.25, scripts) + maybe(0.5, regions);

const codes = {
  language: base,
  region: () => pick(regions),
  script: () => pick(scripts),
  currency: () => pick(Intl.supportedValuesOf('currency')),
  calendar: () => pick(words('gregory buddhist chinese hebrew islamic-civil japanese persian roc ethioaa iso8601')),
  dateTimeField: () => pick(words('era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName')),
};
kind('displayNames', () => {
  const type = pick(Object.keys(codes));
  const options = some(0.4, { style: widths, fallback: ['code', 'none'], languageDisplay: ['dialect', 'standard'] });
  return `${make('DisplayNames', { type, ...options })}.of(${q(codes[type]())})`;
});

kind('durations', () => {
  const sign = pick([1, 1, 1, -1]), amounts = [0, 1, 2, 5, 21, 59, 1234].map((n) => sign * n);
  const units = words('years months weeks days hours minutes seconds milliseconds microseconds nanoseconds');
  const duration = { seconds: pick(amounts), ...some(0.3, Object.fromEntries(units.map((unit) => [unit, amounts]))) };
  const options = {
    ...some(0.8, { style: [...widths, 'digital'] }),
    ...some(0.1, {
      days: widths, hours: [...widths, 'numeric', '2-digit'], minutes: [...widths, 'numeric'], milliseconds: ['numeric'],
      daysDisplay: ['always'], hoursDisplay: ['auto', 'always'], secondsDisplay: ['auto', 'always'], fractionalDigits: [0, 2, 9],
    }),
  };
  return `${make('DurationFormat', options)}.${method()}(${q(duration)})`;
});

kind('tags', () => {
  const tag = (random() < 0.3 ? pick(words('iw in sh tl mo und no cmn deu hy')) : pick(languages)) + maybe(0.2, scripts) +
    maybe(0.5, [...regions, ...words('su DD 840 uk')]) + maybe(0.1, words('1996 fonipa fonipa-1996')) +
    maybe(0.3, words('u-ca-islamicc u-nu-thai-ca-roc u-kn-true u-co-phonebk-kf-upper u-tz-eire t-EN-us-m0-names a-bc x-Mine u'));
  return pick([`Intl.getCanonicalLocales(${q(tag)})`, `new Intl.Locale(${q(tag)}).maximize()+""`, `new Intl.Locale(${q(tag)}).minimize()+""`]);
});
