// Operands for collation, segmentation and the case mappings of single languages.
addOperand("Intl.Collator", () => new Intl.Collator("fr-CA", { numeric: true }), { own: () => 8, receiverOnly: true });
for (const locale of ["tr", "lt", "el"]) {
  addOperand(`'${locale}'`, () => locale, { own: () => 8, for: "toLocale(Upp|Low)erCase" });
}
// The shared tables are unpacked once for a process, which is no part of any call's cost.
"é".localeCompare("\u{e0080}", "fr-CA");
