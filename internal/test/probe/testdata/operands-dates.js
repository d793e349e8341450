// Operands for the formatting of dates.
{
  const dearest = { calendar: "chinese", timeZone: "America/Mexico_City", timeZoneName: "longGeneric", year: "numeric", month: "long", hour: "numeric" };
  addOperand("Intl.DateTimeFormat", () => new Intl.DateTimeFormat("en", dearest), { own: () => 8, receiverOnly: true });
  addOperand("options for dates", () => dearest, { own: () => 8, for: "DateTimeFormat|Date\\.prototype\\.toLocale" });
  // The shared tables are unpacked once for a process, which is no part of any call's cost.
  for (const calendar of ["gregory", "iso8601", "chinese"]) new Date(0).toLocaleString("en-US", { ...dearest, calendar });
  new Intl.DateTimeFormat("en-GB").format(0);
}
