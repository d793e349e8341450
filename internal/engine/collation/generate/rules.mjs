// Parses CLDR's collation rules (UTS #35, part 5) into a list of
//
//   { setting: [name, ...values] }
//   { reset: text or { position }, before: level }
//   { level, prefix, text, extension }
//
// where a level is 0 for letters, 1 for accents, 2 for variants, and 3 for no difference that
// ECMAScript can ask for.
import { expandRanges, pointsOf } from './root.mjs';

const unescape = (text) => text.replace(/\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(.))/gu,
  (_, short, long, literal) => literal ?? String.fromCodePoint(parseInt(short ?? long, 16)));

const token = /\p{Pattern_White_Space}+|#.*|(?<bracket>\[(?:[^[\]]|\[[^\]]*\])*\])|(?<operator>(?:<+|=)\*?|[&|/-])|'(?<quoted>[^']*)'|(?<literal>\\u.{4}|\\U.{8}|\\.|[^])/guy;

// Joins the pieces of a string, and drops spaces and comments.
function tokenize(source) {
  const tokens = [];
  for (const { groups: { bracket, operator, quoted, literal } } of source.matchAll(token)) {
    if (bracket) tokens.push({ bracket: bracket.slice(1, -1) });
    if (operator) tokens.push({ operator });
    if ((quoted ?? literal) === undefined) continue;
    if (!tokens.at(-1).text) tokens.push({ text: '' });
    tokens.at(-1).text += unescape(quoted ?? literal) || "'";
  }
  return tokens;
}

// The code points of a set such as [a-c x].
export const parseSet = (set) => expandRanges(pointsOf(unescape(set.slice(1, -1)).replaceAll(' ', '')));

export function parseRules(source) {
  const tokens = tokenize(source).reverse();
  const accept = (operator) => tokens.at(-1)?.operator === operator && tokens.pop();
  const rules = [];

  function reset() {
    const before = tokens.at(-1).bracket?.startsWith('before') ? Number(tokens.pop().bracket.at(-1)) - 1 : undefined;
    const { text, bracket } = tokens.pop();
    rules.push({ reset: text ?? { position: bracket }, before });
  }

  function starredRelations(level) {
    let points = pointsOf(tokens.pop().text);
    const dashes = new Set();
    while (accept('-')) {
      dashes.add(points.length);
      points = points.concat(0, pointsOf(tokens.pop().text));
    }
    for (const point of expandRanges(points, (i) => dashes.has(i))) {
      rules.push({ level, prefix: '', text: String.fromCodePoint(point), extension: '' });
    }
  }

  function relation(level) {
    const first = tokens.pop().text;
    const [prefix, text] = accept('|') ? [first, tokens.pop().text] : ['', first];
    rules.push({ level, prefix, text, extension: accept('/') ? tokens.pop().text : '' });
  }

  while (tokens.length > 0) {
    const { bracket, operator, text } = tokens.pop();
    if (bracket) rules.push({ setting: bracket.match(/\[.*\]|\S+/gs) });
    else if (operator === '&') reset();
    else if (!/^[<=]/.test(operator)) throw new Error(`unexpected ${operator ?? text} in collation rules`);
    else (operator.endsWith('*') ? starredRelations : relation)(operator[0] === '=' ? 3 : operator.lastIndexOf('<'));
  }
  return rules;
}
