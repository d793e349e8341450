// Operands for numbers, plurals, lists, names and locales.
{
  const small = { own: () => 8 }, receiver = { ...small, receiverOnly: true };
  const takesLocales = "^Intl\\.\\w+(\\.supportedLocalesOf)?$|^(Number|BigInt).*toLocaleString";
  const makers = {
    "a currency format": () => new Intl.NumberFormat("en-IN", { style: "currency", currency: "EUR", notation: "compact" }),
    "a unit format": () => new Intl.NumberFormat("en", { style: "unit", unit: "byte-per-week", numberingSystem: "mathbold" }),
    "Intl.PluralRules": () => new Intl.PluralRules("en", { type: "ordinal" }),
    "Intl.ListFormat": () => new Intl.ListFormat("en"),
    "Intl.RelativeTimeFormat": () => new Intl.RelativeTimeFormat("en"),
    "Intl.DisplayNames": () => new Intl.DisplayNames("en", { type: "language" }),
    "Intl.DurationFormat": () => new Intl.DurationFormat("en", { style: "digital" }),
    "Intl.Locale": () => new Intl.Locale("en-US-u-rg-thzzzz"),
  };
  for (const [name, make] of Object.entries(makers)) addOperand(name, make, receiver);
  const tags = n => Array.from({ length: n }, (_, i) => `en-GB-x-${i}`);
  addOperand("language tags", tags, { own: n => 16 * n, for: takesLocales + "|ListFormat|getCanonicalLocales" });
  addOperand("'en-GB'", () => "en-GB", { ...small, for: takesLocales + "|DisplayNames" });
  addOperand("{type}", () => ({ type: "region" }), { ...small, for: "^Intl.DisplayNames$" });
  addOperand("'day'", () => "day", { ...small, for: "RelativeTimeFormat" });
  addOperand("'unit'", () => "unit", { ...small, for: "supportedValuesOf" });
  addOperand("a long numeral", n => "0." + "123456789".repeat(4 * n), { own: n => 36 * n, indivisible: true, for: "NumberFormat|PluralRules" });
  addOperand("{days}", () => ({ days: 1, hours: 2, nanoseconds: 3 }), { ...small, for: "DurationFormat" });

  // The shared tables are unpacked once for a process, which is no part of any call's cost.
  for (const make of Object.values(makers)) make().toString();
  for (const name of ["NumberFormat", "PluralRules", "ListFormat", "RelativeTimeFormat", "DurationFormat"]) new Intl[name]("en-GB");
  (1).toLocaleString("en-GB");
  for (const key of ["currency", "unit"]) Intl.supportedValuesOf(key);
  makers["a unit format"]().format(1);
  makers["Intl.RelativeTimeFormat"]().format(1, "day");
  makers["Intl.DisplayNames"]().of("de");
  makers["Intl.DurationFormat"]().format({ days: 1 });
  for (const method of ["getWeekInfo", "getCollations", "maximize"]) makers["Intl.Locale"]()[method]();
}
