// Operands for Temporal, with the dearest calendar, a zone that has rules, and far values.
{
  const small = { own: () => 8 };
  const moment = "2023-03-22T01:30:00.123456789+01:00[Europe/Paris][u-ca=chinese]";
  for (const name of ["Instant", "PlainTime", "ZonedDateTime", "PlainDateTime", "PlainDate", "PlainYearMonth", "PlainMonthDay"]) {
    addOperand(`Temporal.${name}`, () => Temporal[name].from(moment), { ...small, receiverOnly: true });
  }
  addOperand("Temporal.Duration", () => Temporal.Duration.from({ days: 1000, nanoseconds: 1e20 }), { ...small, receiverOnly: true });

  const argument = (name, make, paths) => addOperand(name, make, { ...small, for: `^Temporal.*(${paths})$` });
  argument("far moment", () => "+200023-06-01T12:00[Asia/Tehran][u-ca=chinese]", "from|compare|equals|until|since|Plain.*Time|withCalendar");
  argument("far instant", () => "+200023-06-01T12:00Z", "from|compare|equals|until|since|Zone|TimeISO");
  argument("duration text", () => "PT100000H0.5S", "from|compare|add|subtract");
  argument("zone name", () => "america/new_york", "Zone|ZonedDateTime|ISO");
  argument("fields and options", () => ({
    year: 2023, monthCode: "M02", day: 30, hour: 1, years: 100, timeZone: "Europe/Paris", direction: "previous",
    unit: "month", smallestUnit: "minute", relativeTo: moment,
  }), "from|with|add|subtract|round|total|toString|toPlainDate|toZonedDateTime|Transition");
  argument("changes", () => ({ year: 2023, day: 31, minute: 5 }), "with");
  addOperand("epoch nanoseconds", () => 10n ** 20n, { ...small, for: "^Temporal" });
  for (const name of Object.getOwnPropertyNames(Temporal)) {
    if (name !== "Now") alwaysThrow.push(`Temporal.${name}.prototype.valueOf`);
  }
  // The shared tables are decoded once for a process, which is no part of any call's cost.
  Temporal.ZonedDateTime.from(moment).withTimeZone("Asia/Tehran").hour;
}
