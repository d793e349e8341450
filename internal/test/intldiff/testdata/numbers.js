const special = words(`0 -0 1 -1 2 3 5 11 21 100 1000 1e6 0.5 1.5 2.5 1.005 999.9995 999999 99950 1e21 1e-7 NaN Infinity -Infinity
  12345678901234567890123n -120n "1234567.890123456789012" "-0.00045" "0x1F"`);
const finite = () => String(Number(((random() - 0.2) * 10 ** int(-3, 15)).toPrecision(int(1, 9))));
const value = () => (random() < 0.3 ? pick(special) : random() < 0.3 ? String(int(0, 130)) : finite());

const digits = () => some(0.12, {
  minimumIntegerDigits: [1, 2, 5], minimumFractionDigits: [0, 1, 2], maximumFractionDigits: [0, 2, 3, 6],
  minimumSignificantDigits: [1, 2, 3], maximumSignificantDigits: [1, 3, 5, 21],
  roundingMode: words('ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven'),
  roundingPriority: words('auto morePrecision lessPrecision'), trailingZeroDisplay: ['auto', 'stripIfInteger'],
});
const increment = () => {
  const places = int(0, 3);
  return { roundingIncrement: pick([2, 5, 10, 25, 50, 250, 5000]), minimumFractionDigits: places, maximumFractionDigits: places };
};
const common = () => ({
  ...digits(),
  ...(random() < 0.05 && increment()),
  ...some(0.25, {
    notation: words('standard compact compact compact scientific engineering'), compactDisplay: ['short', 'long'],
    useGrouping: [true, false, 'min2', 'auto'], signDisplay: words('auto always never exceptZero negative'),
  }),
  ...some(0.04, { numberingSystem: words('latn arab arabext deva thai hanidec fullwide mathbold') }),
});

const units = Intl.supportedValuesOf('unit');
const styles = {
  decimal: () => ({ style: pick(['decimal', 'decimal', 'percent']) }),
  currency: () => ({
    style: 'currency', currency: pick(words('USD EUR GBP JPY CNY INR CHF BRL RUB KRW KWD CAD SEK TRY xyz')),
    ...some(0.4, { currencyDisplay: words('symbol narrowSymbol code name'), currencySign: ['standard', 'accounting'] }),
  }),
  unit: () => ({
    style: 'unit', unit: random() < 0.75 ? pick(units) : `${pick(units)}-per-${pick(units)}`, unitDisplay: pick(words('long short narrow')),
  }),
};
const format = (style) => `new Intl.NumberFormat(${q(pick(locales))}, ${q({ ...style(), ...common() })})`;
const anyFormat = () => format(pick(Object.values(styles)));

for (const [name, style] of Object.entries(styles)) kind(name, () => `${format(style)}.format(${value()})`);
kind('parts', () => `${anyFormat()}.formatToParts(${value()})`);
kind('ranges', () => `${anyFormat()}.formatRange(${value()}, ${value()})`);
// Node misreports two options: currencySign if no sign is shown, and roundingPriority if zeros are stripped.
kind('options', () => {
  const { trailingZeroDisplay, ...options } = { ...pick(Object.values(styles))(), ...common() };
  if (options.signDisplay === 'never') delete options.currencySign;
  return `new Intl.NumberFormat(${q(pick(locales))}, ${q(options)}).resolvedOptions()`;
});
kind('toLocaleString', () => `[${value()}, ${value()}].toLocaleString(${q(pick(locales))}, ${q(digits())})`);

const rules = () => `new Intl.PluralRules(${q(pick(locales))}, ${q({ ...some(0.4, { type: ['ordinal'] }), ...digits() })})`;
const count = () => (random() < 0.6 ? int(0, 130) : random() < 0.5 ? int(0, 300) / 10 : int(1, 30) * 10 ** int(2, 7));
kind('plurals', () => `${rules()}.select(${count()})`);
kind('pluralRanges', () => `new Intl.PluralRules(${q(pick(locales))}).selectRange(${int(0, 20)}, ${21 + count()})`);
