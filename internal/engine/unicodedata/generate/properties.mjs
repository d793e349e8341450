// The properties that a regex can name.
import { byKey, data, load, wrap, write } from './source.mjs';

const camel = (name) => name.replaceAll('_', '');

const setDeclarations = [];
const setNames = new Map();

// Many scripts have no extensions, so equal sets share a declaration.
async function declareSet(prefix, directory, name) {
  const ranges = await data(`${directory}/${name}/ranges`);
  const literal = wrap(ranges.flatMap((range) => [range.begin, range.end]));
  if (!setNames.has(literal)) {
    setNames.set(literal, prefix + camel(name));
    setDeclarations.push(`var ${prefix}${camel(name)} = Set${literal}`);
  }
  return setNames.get(literal);
}

async function declareIndex(variable, prefix, directory, aliases) {
  const entries = new Map();
  for (const [alias, name] of aliases) {
    const set = await declareSet(prefix, directory, name);
    entries.set(alias, set).set(name, set);
  }
  const rows = [...entries].sort(byKey).map(([name, set]) => `{"${name}", &${set}}`);
  setDeclarations.push(`var ${variable} = []namedSet${wrap(rows)}`);
}

const valueAliases = await load('unicode-property-value-aliases-ecmascript');
const binaryAliases = [...await load('unicode-property-aliases-ecmascript')]
  .filter(([, name]) => !valueAliases.has(name))
  .concat(['ASCII', 'Any', 'Assigned'].map((name) => [name, name]));
// No code point has the script Katakana_Or_Hiragana, and engines reject the name.
const scriptAliases = [...valueAliases.get('Script')].filter(([, name]) => name !== 'Katakana_Or_Hiragana');
await declareIndex('binaryProperties', 'is', 'Binary_Property', binaryAliases);
await declareIndex('generalCategories', 'gc', 'General_Category', valueAliases.get('General_Category'));
await declareIndex('scripts', 'sc', 'Script', scriptAliases);
await declareIndex('scriptExtensions', 'scx', 'Script_Extensions', scriptAliases);
write('property_tables.go', setDeclarations);

const points = (text) => Array.from(text, (character) => character.codePointAt(0));
const hex = (point, digits) => point.toString(16).padStart(digits, '0');
const escape = (point) => (point > 0xffff ? `\\U${hex(point, 8)}` : `\\u${hex(point, 4)}`);

function boundaries(members) {
  const result = [];
  for (const point of members.sort((a, b) => a - b)) {
    if (result.at(-1) === point) result.pop();
    else result.push(point);
    result.push(point + 1);
  }
  return result;
}

const sequenceDeclarations = [];
for (const name of ['Basic_Emoji', 'Emoji_Keycap_Sequence', 'RGI_Emoji_Flag_Sequence',
  'RGI_Emoji_Modifier_Sequence', 'RGI_Emoji_Tag_Sequence', 'RGI_Emoji_ZWJ_Sequence', 'RGI_Emoji']) {
  const members = (await data(`Sequence_Property/${name}/index`)).map(points);
  const singles = boundaries(members.filter((member) => member.length === 1).flat());
  const strings = members.filter((member) => member.length > 1)
    .map((member) => [member.map((point) => hex(point, 6)).join(''), member]).sort(byKey)
    .map(([, member]) => `"${member.map(escape).join('')}"`);
  sequenceDeclarations.push(`var of${camel(name)} = StringProperty{Set${wrap(singles)}, []string${wrap(strings)}}`);
}
write('sequence_tables.go', sequenceDeclarations);
