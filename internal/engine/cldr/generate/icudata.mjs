// Reads the word lists in ICU's data library. Each is a trie, of UTF-16 units or of bytes, in
// the layouts that ICU's headers ucharstrie.h and bytestrie.h describe.

// Returns the contents of an item such as 'brkitr/thaidict.dict', and what follows it.
function findItem(library, name) {
  const afterHeader = (start) => start + library.readUInt16LE(start);
  const formatOffset = 12;
  const contents = afterHeader(library.indexOf('CmnD') - formatOffset);
  for (let i = 0; i < library.readUInt32LE(contents); i++) {
    const [path, start] = [4, 8].map((field) => contents + library.readUInt32LE(contents + 8 * i + field));
    if (library.toString('latin1', path, library.indexOf(0, path)).endsWith(`/${name}`)) return library.subarray(afterHeader(start));
  }
  throw new Error(`the library has no ${name}`);
}

// A reader takes numbers from a trie. Each kind is a list of [least lead, further units, the lead's base].
class Reader {
  constructor(units, at) { Object.assign(this, { units, at }); }

  unit() { return this.units[this.at++]; }

  number(kind, lead) {
    const [, further, base = lead] = kind.findLast(([least]) => lead >= least);
    let n = lead - base;
    for (let i = 0; i < further; i++) n = n * 256 ** this.units.BYTES_PER_ELEMENT + this.unit();
    return n;
  }

  // A reader that is this far ahead.
  fork(distance) { return new Reader(this.units, this.at + distance); }
}

const unitLayout = {
  firstLinear: 0x30,
  delta: (reader) => reader.number([[0, 0, 0], [0xfc00, 1, 0xfc00], [0xffff, 2]], reader.unit()),
  value(reader, lead) {
    return { final: lead >= 0x8000, value: reader.number([[0, 0, 0], [0x4000, 1, 0x4000], [0x7fff, 2]], lead & 0x7fff) };
  },
  node(reader) {
    const lead = reader.unit();
    if (lead >= 0x8000) return this.value(reader, lead);
    if (lead >= 0x4040) throw new Error('a word has a value above 255');
    return { value: lead >= 0x40 ? (lead >> 6) - 1 : undefined, type: lead & 0x3f };
  },
};

const byteLayout = {
  firstLinear: 0x10,
  delta: (reader) => reader.number([[0, 0, 0], [0xc0, 1, 0xc0], [0xf0, 2, 0xf0], [0xfe, 3], [0xff, 4]], reader.unit()),
  value(reader, lead) {
    return { final: lead % 2 === 1, value: reader.number([[0, 0, 0x10], [0x51, 1, 0x51], [0x6c, 2, 0x6c], [0x7e, 3], [0x7f, 4]], lead >> 1) };
  },
  node(reader) {
    const lead = reader.unit();
    if (lead < 0x20) return { type: lead };
    const found = this.value(reader, lead);
    return found.final ? found : { ...found, type: reader.unit() };
  },
};

function walk(layout, units, visit) {
  function node(reader, word) {
    const { final, value, type } = layout.node(reader);
    if (value !== undefined) visit(word, value);
    if (final) return;
    if (type < layout.firstLinear) branch(reader, word, 1 + (type || reader.unit()));
    else node(reader, word.concat(Array.from({ length: type - layout.firstLinear + 1 }, () => reader.unit())));
  }

  function branch(reader, word, count) {
    for (; count > 5; count -= count >> 1) {
      reader.unit();
      branch(reader.fork(layout.delta(reader)), word, count >> 1);
    }
    for (; count > 1; count--) {
      const longer = word.concat(reader.unit());
      const { final, value } = layout.value(reader, reader.unit());
      if (final) visit(longer, value);
      else node(reader.fork(value), longer);
    }
    node(reader, word.concat(reader.unit()));
  }

  node(new Reader(units, 0), []);
}

// Returns a dictionary's words with their values, which are 0 if it has none.
export function readWords(library, name) {
  const item = findItem(library, `brkitr/${name}.dict`);
  const [start, , , end, type, transform] = Array.from({ length: 6 }, (_, i) => item.readUInt32LE(4 * i));
  const bytes = new Uint8Array(item.subarray(start, end));
  const words = new Map();
  if (type % 8 === 1) {
    walk(unitLayout, new Uint16Array(bytes.buffer), (units, value) => words.set(String.fromCharCode(...units), value));
  } else {
    // A byte is an offset in the script's block, or one of the two joiners.
    const toPoint = (byte) => ({ 0xfe: 0x200c, 0xff: 0x200d }[byte] ?? (transform & 0x1fffff) + byte);
    walk(byteLayout, bytes, (units, value) => words.set(String.fromCodePoint(...units.map(toPoint)), value));
  }
  return words;
}
