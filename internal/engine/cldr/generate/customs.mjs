// Writes the section for Intl.Locale: what is customary in a region, and which scripts run leftwards.
import { read, supplemental, writeRootSection } from './frame.mjs';

const each = (object, convert) => Object.fromEntries(Object.entries(object)
  .filter(([key]) => !key.includes('-alt-')).map(([key, value]) => [key.replace('_', '-'), convert(value)]));
const { firstDay, weekendStart, weekendEnd } = supplemental('weekData').weekData;
const { calendarPreferenceData } = supplemental('calendarPreferenceData');
// A region with no entry has the world's, and that counts where it overrides another region.
const regions = (convert) => Object.fromEntries(['001', ...Object.keys(supplemental('territoryInfo').territoryInfo)]
  .map((region) => [region, convert((table) => table[region] ?? table['001'])]));
const dayNumber = (day) => ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'].indexOf(day) + 1;

const zones = {};
for (const [id, zone] of Object.entries(read('cldr-bcp47/bcp47/timezone.json').keyword.u.tz)) {
  if (!zone._alias?.includes('/') || zone._deprecated || zone._alias.startsWith('Etc/')) continue;
  (zones[zone._region ?? id.slice(0, 2).toUpperCase()] ??= []).push(zone._iana ?? zone._alias.split(' ')[0]);
}

writeRootSection('customs', {
  week: regions((of) => dayNumber(of(firstDay)) + [...new Set([of(weekendStart), of(weekendEnd)].map(dayNumber))].sort().join('')),
  hourCycle: each(supplemental('timeData').timeData, ({ _preferred }) => ({ K: 'h11', h: 'h12', H: 'h23', k: 'h24' })[_preferred]),
  calendars: regions((of) => of(calendarPreferenceData).join(' ').replace('gregorian', 'gregory')),
  zones: each(zones, (list) => list.sort().join(' ')),
  direction: each(read('cldr-core/scriptMetadata.json').scriptMetadata, ({ rtl }) => ({ YES: 'rtl', NO: 'ltr' })[rtl]),
});
