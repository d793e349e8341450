const zones = words(`UTC America/New_York America/Los_Angeles America/Phoenix America/Sao_Paulo America/Mexico_City America/St_Johns
  America/Argentina/Buenos_Aires Europe/London Europe/Dublin Europe/Berlin Europe/Moscow Europe/Lisbon Europe/Kyiv Europe/Istanbul
  Africa/Cairo Africa/Casablanca Africa/Lagos Africa/Windhoek Asia/Kolkata Asia/Kathmandu Asia/Tokyo Asia/Shanghai Asia/Tehran
  Australia/Sydney Australia/Brisbane Australia/Lord_Howe Pacific/Auckland Pacific/Honolulu Pacific/Apia Etc/GMT+5 +05:30`);
const calendars = words(`buddhist chinese coptic dangi ethioaa ethiopic gregory hebrew indian islamic-civil islamic-tbla
  islamic-umalqura japanese persian roc`);
const numbers = words('numeric 2-digit'), names = words('narrow short long'), lengths = words('full long medium short');
const fields = {
  weekday: names, era: names, year: numbers, month: [...numbers, ...names], day: numbers, dayPeriod: names,
  hour: numbers, minute: numbers, second: numbers, fractionalSecondDigits: [1, 2, 3],
  timeZoneName: words('short long shortOffset longOffset shortGeneric longGeneric'),
};
const dates = ['', 'year month day', 'year month day', 'weekday year month day', 'month day', 'year month', 'weekday month day',
  'month', 'weekday', 'year', 'day', 'era year', 'era year month day'];
const times = ['', '', '', 'hour minute', 'hour minute', 'hour minute second', 'hour', 'hour minute timeZoneName', 'hour dayPeriod',
  'minute second', 'hour minute second fractionalSecondDigits'];

const choose = (list) => Object.fromEntries(list.filter(Boolean).map((name) => [name, pick(fields[name])]));
const byFields = () => choose(words(`${pick(dates)} ${pick(times)}`));
const byStyles = () => some(0.7, { dateStyle: lengths, timeStyle: lengths });
const either = () => pick([byFields, byStyles])();

const hour = 3600e3, day = 24 * hour;
// From 1925 to 2045, and on the hour in a quarter of the cases.
const moment = () => int(-16000, 27500) * day + (random() < 0.25 ? int(0, 23) * hour : int(0, day - 1));
const operands = (options) => `${q(pick(locales))}, ${q({
  timeZone: pick(zones),
  ...some(0.1, { hour12: [true, false], hourCycle: words('h11 h12 h23 h24'), numberingSystem: words('arab deva latn hanidec') }),
  ...options,
})}`;
const make = (options) => `new Intl.DateTimeFormat(${operands(options)})`;

kind('styles', () => `${make(byStyles())}.format(${moment()})`);
kind('fields', () => `${make(byFields())}.format(${moment()})`);
kind('parts', () => `${make(either())}.formatToParts(${moment()})`);
kind('zoneNames', () => `${make(choose(['hour', 'timeZoneName']))}.format(${moment()})`);
kind('calendars', () => `${make({ calendar: pick(calendars), ...either() })}.format(${moment()})`);
kind('methodsOfDate', () => `new Date(${moment()}).toLocale${pick(['', 'Date', 'Time'])}String(${operands(pick([{}, either()]))})`);
kind('ranges', () => {
  const start = moment(), end = start + int(1, 3) * pick([1, 1e3, 60e3, hour, 5 * hour, day, 20 * day, 200 * day, 900 * day]);
  return `${make(either())}.${pick(['formatRange', 'formatRangeToParts'])}(${start}, ${end})`;
});
