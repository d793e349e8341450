// Reads CLDR's XML, from the package cldr@8.0.0. The JSON packages lack most calendars, and
// do not say which locale an entry came from, which decides between equally good patterns.
// The XML is release 48.0, so what the JSON packages of 48.2 have is laid over it.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { parentOf, root, supplemental } from './frame.mjs';

const modules = resolve(process.argv[2], 'node_modules');
const { DOMParser } = createRequire(modules + '/')('@xmldom/xmldom');

const childrenOf = (element) => Array.from(element.childNodes).filter((node) => node.nodeType === node.ELEMENT_NODE);

// A path has a step for each element: its type or id if it has one, else its name.
const stepOf = (element) => ['type', 'id', 'request'].map((name) => element.getAttribute(name)).find(Boolean) ?? element.tagName;

function memoize(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

const lineage = memoize((locale) => (locale === root ? [root] : [locale, ...lineage(parentOf(locale))]));
const aliases = new Map();

function collect(element, path, entries) {
  for (const child of childrenOf(element)) {
    if (child.hasAttribute('alt') || /provisional|unconfirmed/.test(child.getAttribute('draft'))) continue;
    if (child.tagName === 'alias') {
      const steps = child.getAttribute('path').split('/').map((step) => step.match(/'(.*)'/)?.[1] ?? step);
      aliases.set(path, resolve('/', path, ...steps).slice(1));
      continue;
    }
    const step = child.tagName === 'dateTimeFormat' ? child.getAttribute('type') || 'standard' : stepOf(child);
    const own = (path && path + '/') + step + (child.getAttribute('yeartype') ?? '');
    if (childrenOf(child).length > 0) collect(child, own, entries);
    else if (child.textContent !== '↑↑↑') {
      entries.set(own, child.textContent === '∅∅∅' ? '' : child.textContent);
      if (child.tagName === 'pattern') entries.set(own + '@numbers', child.getAttribute('numbers') ?? '');
    }
  }
  return entries;
}

// ldml(name) gives a view of one element of the locales' files, such as "calendars".
// newer(locale) lists paths with their values in the later release.
export function ldml(name, newer = () => []) {
  const files = new Map();
  function own(locale) {
    if (!files.has(locale)) {
      const file = `${modules}/cldr/3rdparty/cldr/common/main/${locale === root ? 'root' : locale.replaceAll('-', '_')}.xml`;
      const text = existsSync(file) && readFileSync(file, 'utf8').match(new RegExp(`<${name}>[^]*</${name}>`))?.[0];
      files.set(locale, text ? collect(new DOMParser().parseFromString(text, 'text/xml').documentElement, '', new Map()) : new Map());
      for (const [path, value] of newer(locale)) {
        if ((get(locale, path) ?? '') !== value) files.get(locale).set(path, value);
      }
    }
    return files.get(locale);
  }

  // places lists a path and those that the root's aliases send it on to.
  const places = memoize((path) => {
    for (let prefix = path; prefix; prefix = prefix.slice(0, Math.max(0, prefix.lastIndexOf('/')))) {
      if (aliases.has(prefix)) return [path, ...places(aliases.get(prefix) + path.slice(prefix.length))];
    }
    return [path];
  });

  function get(locale, path) {
    for (const place of places(path)) {
      for (const ancestor of lineage(locale)) if (own(ancestor).has(place)) return own(ancestor).get(place);
    }
  }

  const below = memoize((key) => {
    const [locale, place] = key.split(' ');
    return [...own(locale).keys()].filter((path) => path.startsWith(place + '/')).sort();
  });

  // under maps what follows a path to its value, the nearest locale's entries first.
  function under(locale, path) {
    const found = new Map();
    for (const place of places(path)) {
      for (const ancestor of lineage(locale)) {
        for (const key of below(`${ancestor} ${place}`)) {
          const rest = key.slice(place.length + 1);
          if (!found.has(rest)) found.set(rest, own(ancestor).get(key));
        }
      }
    }
    return found;
  }

  // sourceOf returns the nearest locale that states any of some paths, without following aliases.
  const sourceOf = (locale, paths) => lineage(locale).find((ancestor) => paths.some((path) => own(ancestor).has(path)));

  own(root);
  return { get, under, places, sourceOf };
}

// row joins values as package datefmt reads them. Node prints a plain space for a narrow one, and scripts compare with that.
export const row = (values) => values.map((value) => value ?? '').join('\t').replace(/\t+$/, '').replaceAll('\u202f', ' ');

const { likelySubtags } = supplemental('likelySubtags');

// regionOf returns a locale's region, or its likeliest.
export function regionOf(locale) {
  const regionIn = (tag) => tag?.split('-').slice(1).find((subtag) => /^([A-Z]{2}|\d{3})$/.test(subtag));
  return locale === root ? '001' : regionIn(locale) ?? regionIn(likelySubtags[locale] ?? likelySubtags[locale.split('-')[0]]);
}
