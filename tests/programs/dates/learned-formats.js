// Text that is put together from earlier results must be what Intl gives.
const assert = require('node:assert');

const LOCALES = 'en de-CH fr es hi ar ar-MA he th zh-TW gd fa-u-ca-gregory'.split(' ');
const HOUR = 3_600_000;
const range = (length, make) => Array.from({ length }, (_, i) => make(i));
let compared = 0;

function compare(Formatter, values, locale, options) {
  const { format } = new Formatter(locale, options);
  for (const value of values)
    assert.strictEqual(value.toLocaleString(locale, options), format(value));
  compared += values.length;
}

const numbers = [0, 0.0004, 0.0005, 0.05, 0.07, 1, 2, 1.005, 2.5, 1.0005, 9.9996, 999.9996, 1000]
  .concat(5e-324, 2 ** 39 + 0.5, 2 ** 53, 1e21, 1e308, Infinity, NaN)
  .concat(range(40, (i) => 2.3 ** i / 1000))
  .flatMap((number) => [number, -number]);
for (const locale of LOCALES) {
  for (const options of [
    undefined,
    { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
    { style: 'percent', maximumFractionDigits: 1, signDisplay: 'exceptZero' },
    { minimumIntegerDigits: 5, minimumFractionDigits: 1, maximumFractionDigits: 9 },
  ])
    compare(Intl.NumberFormat, numbers, locale, options);
}
for (const options of [
  { style: 'currency', currency: 'USD', currencyDisplay: 'name', minimumFractionDigits: 0 },
  { style: 'unit', unit: 'day', unitDisplay: 'long' },
  { notation: 'compact' },
  { maximumSignificantDigits: 2 },
  { roundingMode: 'floor' },
  { roundingIncrement: 5, minimumFractionDigits: 2, maximumFractionDigits: 2 },
  { minimumFractionDigits: 2, trailingZeroDisplay: 'stripIfInteger' },
])
  compare(Intl.NumberFormat, numbers, 'en', options);

// Around New Year, a week's year is not the day's. Noon has a name of its own.
const dates = range(48, (i) =>
  Date.UTC(2020 + (i % 2), 0, (i % 7) - 3, i % 3 ? 12 : i, i % 5, i % 4),
)
  .concat(-8.64e15, Date.UTC(-1, 0), Date.UTC(1582, 9, 10), -1, 8.64e15)
  .map((time) => new Date(time));
for (const locale of LOCALES) {
  for (const options of [
    { dateStyle: 'full', timeStyle: 'medium' },
    { year: 'numeric', month: 'short' },
    { hour: 'numeric', minute: 'numeric', dayPeriod: 'long' },
  ])
    compare(Intl.DateTimeFormat, dates, locale, { ...options, timeZone: 'UTC' });
}

// Recife had one week of summer time, and Monrovia an offset with seconds.
const changes = [
  '2000-10-08T03:00Z',
  '2000-10-15T02:00Z',
  '1972-01-07T00:44:30Z',
  '2021-03-28T01:00Z',
]
  .flatMap((text) => [-240 * HOUR, 240 * HOUR, -1, 0, HOUR].map((by) => Date.parse(text) + by))
  .map((time) => new Date(time));
const style = { dateStyle: 'short', timeStyle: 'medium' };
for (const zone of ['America/Recife', 'Africa/Monrovia', 'Europe/Berlin', 'IST-5:30']) {
  process.env.TZ = zone;
  compare(Intl.DateTimeFormat, changes, 'sv', style);
  compare(Intl.DateTimeFormat, changes, 'sv', { ...style, timeStyle: 'long' });
}
compare(Intl.DateTimeFormat, changes, 'sv', { ...style, timeZone: '+05:30' });
const halfYears = range(300, (i) => new Date(Date.UTC(1980, i * 6)));
compare(Intl.DateTimeFormat, halfYears, 'sv', { ...style, timeZone: 'Europe/Berlin' });

console.log(compared);
