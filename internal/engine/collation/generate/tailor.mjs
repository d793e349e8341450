// Applies collation rules to the root order.
//
// A weight that the rules make is a link in a chain, which hangs before or after a root weight.
// It gets its number when all rules have been applied.
import { firstHan, hanStep, plainAccent, plainVariant, pointsOf, steps } from './root.mjs';
import { parseRules, parseSet } from './rules.mjs';

const noDifference = 3;
const [mixedCase, upperCase] = [1, 2];
const nfd = (text) => text.normalize('NFD');
const levelOf = ({ weights }) => [...weights, true].findIndex(Boolean);

class Chains {
  #chains = new Map();
  #links = 0;

  // A chain is a ring with a head. It belongs to the weights down to its level.
  #head(weights, level, side) {
    const key = [side, ...weights.slice(0, level + 1).map((weight) => (weight.id ? `#${weight.id}` : weight))].join();
    if (!this.#chains.has(key)) {
      const head = { anchor: weights[level], level, side };
      this.#chains.set(key, Object.assign(head, { next: head, previous: head }));
    }
    return this.#chains.get(key);
  }

  // Returns a new weight right next to one of an element's.
  insert(weights, level, side) {
    const neighbour = weights[level].id ? weights[level] : this.#head(weights, level, side);
    const previous = side === 'after' ? neighbour : neighbour.previous;
    const link = { id: ++this.#links, previous, next: previous.next };
    previous.next = link;
    link.next.previous = link;
    return link;
  }

  last(weights, level) {
    const { previous } = this.#head(weights, level, 'after');
    return previous.id ? previous : weights[level];
  }

  number() {
    for (const head of this.#chains.values()) {
      const links = [];
      for (let link = head.next; link !== head; link = link.next) links.push(link);
      if (links.length >= room(head)) throw new Error(`${links.length} weights do not fit ${head.side} ${head.anchor.toString(16)}`);
      links.forEach((link, i) => { link.value = head.side === 'after' ? head.anchor + 1 + i : head.anchor - links.length + i; });
    }
  }
}

function room({ anchor, level, side }) {
  if (level === 0 && anchor >= firstHan) return hanStep / 2;
  if (level === 0 && anchor === 0x5000_0000 && side === 'after') return 0x100_0000;
  if (level === 1 && anchor === plainAccent) return side === 'after' ? 0xe00 : plainAccent;
  return steps[level] / 2;
}

// Maps a text in NFD to elements, by the longest matches. Rules never skip a mark to match.
function elementsOf(root, tailored, text, behind = '') {
  if (text === '') return [];
  const first = text.codePointAt(0);
  const [match = { text: String.fromCodePoint(first), elements: [root.implicit(first)] }] = [...(tailored.get(first) ?? root.mappings.get(first) ?? []).values()]
    .filter((mapping) => text.startsWith(mapping.text) && behind.endsWith(mapping.prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length || b.text.length - a.text.length);
  return match.elements.concat(elementsOf(root, tailored, text.slice(match.text.length), behind + match.text));
}

// Gives the letters among some elements the cases that their text has in the root.
function withCases(root, text, elements) {
  const cases = elementsOf(root, new Map(), text).filter((element) => levelOf(element) === 0).map((element) => element.letterCase);
  const lastLetter = elements.findLastIndex((element) => levelOf(element) === 0);
  return elements.map((element, i) => {
    if (levelOf(element) > 0) return { ...element, letterCase: levelOf(element) === 2 ? upperCase : 0 };
    const own = new Set(cases.splice(0, i === lastLetter ? Infinity : 1));
    return { ...element, letterCase: own.size > 1 ? mixedCase : [...own][0] ?? 0 };
  });
}

// Returns the settings and the mappings of some rules. findRules resolves an import.
export function tailor(root, source, findRules) {
  const settings = {};
  const mappings = new Map();
  const chains = new Chains();
  let current = [];
  let before;

  // A character that is tailored at all brings the root's mappings along.
  function mappingsOf(first) {
    const text = String.fromCodePoint(first);
    if (!mappings.has(first)) {
      mappings.set(first, new Map(root.mappings.get(first) ?? [[`|${text}`, { prefix: '', text, elements: [root.implicit(first)] }]]));
    }
    return mappings.get(first);
  }

  function position(name) {
    const element = root.positions.get(name);
    const level = levelOf(element);
    if (level === noDifference) return [];
    return [name.startsWith('last') ? { weights: element.weights.with(level, chains.last(element.weights, level)) } : element];
  }

  // Moves the last element that has a weight at this level, or a stronger one.
  function advance(level) {
    const index = current.findLastIndex((element) => levelOf(element) <= level);
    let side = before === level ? 'before' : 'after';
    let base = current[index];
    if (!base) [base, side] = [root.positions.get([, 'first primary ignorable', 'first secondary ignorable'][level]), 'before'];
    const link = chains.insert(base.weights, level, side);
    const weights = [...base.weights.slice(0, level), link, ...[plainAccent, plainVariant].slice(level)];
    current = [...current.slice(0, Math.max(index, 0)), { weights }];
  }

  function set(name, ...values) {
    if (name === 'import') {
      apply(findRules(values[0]));
    } else if (name === 'suppressContractions') {
      for (const own of parseSet(values[0]).map(mappingsOf)) {
        for (const [key, { prefix, text }] of own) if (pointsOf(prefix + text).length > 1) own.delete(key);
      }
    } else {
      settings[name] = values;
    }
  }

  function apply(rules) {
    for (const rule of parseRules(rules)) {
      if (rule.setting) {
        set(...rule.setting);
      } else if (rule.reset) {
        current = rule.reset.position ? position(rule.reset.position) : elementsOf(root, mappings, nfd(rule.reset));
        ({ before } = rule);
      } else {
        if (rule.level < noDifference) advance(rule.level);
        before = undefined;
        const [prefix, text] = [nfd(rule.prefix), nfd(rule.text)];
        const elements = withCases(root, text, current).concat(elementsOf(root, mappings, nfd(rule.extension)));
        mappingsOf(text.codePointAt(0)).set(`${prefix}|${text}`, { prefix, text, elements });
      }
    }
  }

  apply(source);
  chains.number();
  const numbered = ({ weights, letterCase }) => ({ weights: weights.map((weight) => weight.value ?? weight), letterCase });
  return {
    settings,
    mappings: [...mappings.values()].flatMap((own) => [...own.values()]).map((mapping) => ({ ...mapping, elements: mapping.elements.map(numbered) })),
  };
}
