// Operands for collation, segmentation and the case mappings of single languages.
addOperand("Intl.Collator", () => new Intl.Collator("fr-CA", { numeric: true }), { own: () => 8, receiverOnly: true });
addOperand("Intl.Segmenter", () => new Intl.Segmenter(), { own: () => 8, receiverOnly: true });
for (const [granularity, unit] of [["grapheme", "\u0301"], ["word", "a"], ["word", "中"], ["sentence", ". "]]) {
  const segments = n => new Intl.Segmenter("en", { granularity }).segment(unit.repeat(8 * n));
  addOperand(`${granularity} segments of ${unit}`, segments, { own: n => 16 * n, receiverOnly: true });
  addOperand(`${granularity} segment iterator of ${unit}`, n => segments(n)[Symbol.iterator](), { own: n => 16 * n, receiverOnly: true });
}
for (const locale of ["tr", "lt", "el"]) {
  addOperand(`'${locale}'`, () => locale, { own: () => 8, for: "toLocale(Upp|Low)erCase" });
}
// The shared tables are unpacked once for a process, which is no part of any call's cost.
"é".localeCompare("\u{e0080}", "fr-CA");
new Intl.Segmenter("en", { granularity: "word" }).segment("中").containing(0);
