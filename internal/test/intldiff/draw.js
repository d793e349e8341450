// Usage: node draw.js FILE SEED COUNT. Prints the cases of FILE's kinds, with node's answers.
const { readFileSync } = require('node:fs');
const [file, seed, count] = process.argv.slice(2);

let state;
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
}

const words = (text) => text.trim().split(/\s+/);
const int = (low, high) => low + Math.floor(random() * (high - low + 1));
const pick = (choices) => choices[int(0, choices.length - 1)];
const kinds = {};

const helpers = {
  random, words, int, pick,
  q: JSON.stringify,
  locales: words(`en en-US en-GB en-IN en-AU en-CA en-ZA de de-CH de-AT fr fr-CA fr-CH es es-MX es-419 it pt pt-PT nl sv da nb fi
    pl cs sk hu ro bg el tr ru uk sr sr-Latn hr sl lt lv et ca cy ga is he ar ar-EG fa ur hi bn mr ta te ml th vi id ms fil sw
    am my km ka hy kk ja ko zh zh-TW zh-HK`),
  // some gives each option one of its values, with a chance.
  some: (chance, options) => Object.fromEntries(Object.entries(options).filter(() => random() < chance)
    .map(([name, values]) => [name, pick(values)])),
  // kind declares a function that draws the source of an expression.
  kind(name, draw) {
    state = Number(seed);
    kinds[name] = Array.from({ length: Number(count) }, () => {
      const source = `(() => { try { return JSON.stringify(${draw()}) ?? "undefined" } catch (e) { return "throws " + e.name } })()`;
      return { source, want: (0, eval)(source) };
    });
  },
};

new Function(...Object.keys(helpers), readFileSync(file, 'utf8'))(...Object.values(helpers));
process.stdout.write(JSON.stringify(kinds));
