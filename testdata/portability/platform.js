// What depends on the width of an int in Temporal, Intl, URL, Buffer and crypto.
const edges = [0, -1, 13, 275760, -271821, 1e8, 2 ** 31 - 1, 2 ** 31, -(2 ** 31) - 1, 2 ** 32 + 5, 2 ** 40, 2 ** 53 - 1, 1e21];
const show = (...calls) => console.log(calls.map(f => { try { return String(f()) } catch (e) { return e.name } }).join("|"));
const units = ["years", "months", "weeks", "days", "hours", "seconds", "nanoseconds"];
const start = Temporal.ZonedDateTime.from("2024-01-31T02:30[America/New_York]");

for (const x of edges) {
  for (const unit of units) show(
    () => start.add({[unit]: x}),
    () => start.until(start.add({[unit]: x}), {largestUnit: unit}),
    () => start.toPlainTime().add({[unit]: x}),
    () => Temporal.Duration.from({[unit]: x}).total({unit: "months", relativeTo: start}),
    () => Temporal.Duration.from({[unit]: x}).toLocaleString(),
    () => new Intl.RelativeTimeFormat().format(x, unit),
  );
  show(
    ...["year", "month", "day", "hour"].map(field => () => start.with({[field]: x})),
    () => start.until(start.add({days: 400}), {smallestUnit: "days", roundingIncrement: x}),
    ...["standard", "compact", "engineering"].map(notation => () => x.toLocaleString("en-IN", {notation, style: "currency", currency: "INR"})),
    () => new Intl.NumberFormat("en", {notation: "scientific"}).format(`1e${x}`),
    () => new Intl.PluralRules("en", {type: "ordinal"}).select(x),
    () => new Intl.Segmenter().segment("ab").containing(x)?.index,
    () => `a${x}`.localeCompare("a2147483648", "en", {numeric: true}),
    () => new URL(`http://${x}/`),
    () => new URL(`http://a:${x}/`),
    () => new URL(`http://é.xn--${x.toString(36)}/`),
    () => Buffer.from("abcdefgh").toString("hex", x),
    () => Buffer.from("abcdefgh").indexOf("c", x),
    () => Buffer.from("abcdefgh").readInt8(x),
    () => Buffer.from("abcdefgh").write("a", 0, x),
    () => { const b = Buffer.alloc(6); return [b.writeIntBE(x, 0, 6), b.readIntBE(0, 6), b.readUInt32LE(2)] },
  );
}

for (const ms of [-8.6e15, -1e14, -3e12, 0, 2 ** 31 * 1000, 1e13, 8.6e15]) {
  const moment = Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO("Europe/London");
  show(() => moment, () => moment.getTimeZoneTransition("next"), () => moment.toLocaleString("en", {timeZoneName: "longGeneric"}));
  for (const calendar of Intl.supportedValuesOf("calendar")) {
    const day = moment.toPlainDate().withCalendar(calendar);
    show(() => [day.year, day.monthCode, day.day], () => day.until(start.toPlainDate().withCalendar(calendar), {largestUnit: "months"}),
      () => new Date(ms).toLocaleDateString("en", {calendar, dateStyle: "full"}));
  }
}

const bytes = Uint8Array.from({length: 600}, (_, i) => i * i + (i >> 2));
for (const label of ["gb18030", "big5", "euc-kr", "iso-2022-jp", "utf-16be"]) show(() => new TextDecoder(label).decode(bytes));
crypto.subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveBits"])
  .then(key => crypto.subtle.deriveBits({name: "PBKDF2", hash: "SHA-512", salt: bytes, iterations: 3}, key, 1024))
  .then(bits => show(() => Buffer.from(bits).toString("base64")));
