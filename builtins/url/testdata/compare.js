// Prints what becomes of seeded random URLs and of hosts with any character, which must be the same in node.
let seed = 7;
const below = n => (seed = seed * 48271 % 2147483647) % n;
const draw = (pieces, most) => Array.from({ length: below(most) }, () => pieces[below(pieces.length)]).join("");
const hosts = ["[", "]", ":", "::", "0", "0:", "1:", "fF", "00001", "1.2.3.4", "0x", ".", "255"];
const pieces = ["http:", "file:", "x:", "/", "//", "\\", ".", "..", "%2e", "?", "#", "@", ":", "80", "a", "B", "é", " ", "\t", "%", "%41", "^", "'", "0x1"];
const parts = ["protocol", "username", "password", "hostname", "port", "pathname", "search", "hash"];
// Left out, as node departs from the standard there: a query with both a stray "%" and raw text past
// ASCII, and the rules on marks, composition and direction for characters of Unicode 14 or later.
for (let i = 0; i < 10000; i++) {
  const host = `http://${i % 2 ? `[${draw(hosts.slice(2), 9)}]` : draw(hosts, 6)}/`;
  const text = draw(pieces, 8), base = ["https://u@h/a/b?q#f", "file:///a/b", "x://h/a/b", undefined][i % 4], url = URL.parse(text, base);
  console.log(JSON.stringify([host, URL.parse(host), text, base, url, url?.origin, new URLSearchParams(text.replaceAll("é", "%C3%A9")) + ""]));
  const part = parts[below(parts.length)], value = draw(pieces, 4);
  if (url) console.log(JSON.stringify([part, value, Object.assign(url, { [part]: value })]));
}
for (let point = 0x80; point < 0x34000; point += point < 0x3400 ? 1 : 7) {
  const c = String.fromCodePoint(point), start = /[\p{M}\p{sc=Garay}]/u.test(c) ? "-" : c;
  const labels = [start, ...point < 0x10000 ? [`${start}\u0323${c}\u0301`.normalize("NFKD")] : [], ...point < 0x61d ? [`e${c}`, `\u0628${c}\u0628`] : []];
  console.log(JSON.stringify([point, ...labels.map(host => URL.parse(`ws://${host}`)?.host)]));
}
