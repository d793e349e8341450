// Writes the section of time zones' names, which package datefmt reads.
import { read, supplemental, writeSection } from './frame.mjs';
import { ldml, regionOf, row } from './ldml.mjs';

const xml = ldml('timeZoneNames'), territories = ldml('territories');
const { metazoneInfo, metazones } = supplemental('metaZones').metaZones;
const { primaryZones } = supplemental('primaryZones');

// A short key starts with its country, except for the zones that have none.
const zones = Object.entries(read('cldr-bcp47/bcp47/timezone.json').keyword.u.tz)
  .filter(([key, zone]) => !key.startsWith('_') && zone._alias && !zone._deprecated)
  .map(([key, zone]) => {
    const [id, ...aliases] = zone._alias.split(' ');
    const country = id.startsWith('Etc/') || !id.includes('/') ? '' : zone._region ?? key.slice(0, 2).toUpperCase();
    const history = id.split('/').reduce((tree, step) => tree?.[step], metazoneInfo.timezone) ?? [];
    return { id, aliases, country, history: history.map((period) => period.usesMetazone) };
  });

const models = Object.fromEntries(metazones.map(({ mapZone }) => [`${mapZone._other}/${mapZone._territory}`, mapZone._type]));
const modelOf = (metazone, country) => models[`${metazone}/${country}`] ?? models[`${metazone}/001`];
const isMain = ({ id, country }) => country && (primaryZones[country] === id || zones.filter((zone) => zone.country === country).length === 1);

const minuteOf = (time = '1970-01-01 00:00') => Date.parse(time.replace(' ', 'T') + 'Z') / 60000;

// A metazone's name is blank while a zone is in none.
function periods(history) {
  return history.flatMap(({ _mzone, _from, _to }, i) =>
    [`${_mzone}@${minuteOf(_from)}`, ...(_to && _to !== history[i + 1]?._from ? [`@${minuteOf(_to)}`] : [])]).join(' ');
}

const about = {};
for (const zone of zones) {
  for (const name of [zone.id, ...zone.aliases]) {
    about[name] = row([zone.id, zone.country + (isMain(zone) ? '*' : ''), periods(zone.history)]);
  }
}

const kinds = ['long', 'short'].flatMap((length) => ['generic', 'standard', 'daylight'].map((kind) => `${length}/${kind}`));
const withValues = (entries) => Object.fromEntries(entries.filter(([, value]) => value));

writeSection('zones', (locale) => {
  const get = (path) => xml.get(locale, path);
  const names = (id) => [id, row(kinds.map((kind) => get(`${id}/${kind}`)))];
  const region = regionOf(locale);
  // A main zone that is the model of all its metazones is never named by its city.
  const needsCity = (zone) => !isMain(zone) || zone.history.some(({ _mzone }) => modelOf(_mzone, zone.country) !== zone.id);
  return {
    about,
    model: models,
    region,
    offsetFormats: row([get('gmtFormat'), ...get('hourFormat').split(';').flatMap((format) => format.replaceAll("'", '').split(/H+|m+/))]),
    placeFormat: row([get('regionFormat')]),
    placedFormat: row([get('fallbackFormat')]),
    zone: withValues(zones.map(({ id }) => names(id))),
    meta: withValues(metazones.map(({ mapZone }) => names(mapZone._other))),
    city: withValues(zones.filter(needsCity).map(({ id }) => [id, row([get(`${id}/exemplarCity`)])])),
    country: withValues(zones.map(({ country }) => [country, row([territories.get(locale, country)])])),
  };
});
