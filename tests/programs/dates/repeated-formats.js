// A formatter that is kept between calls must answer as a new one does.
const assert = require('node:assert');
const vm = require('node:vm');

const date = new Date(Date.UTC(2021, 2, 4, 17, 6, 7, 89));
const outcome = (call) => {
  try {
    return call();
  } catch (error) {
    assert(error instanceof Error);
    return `${error.name}: ${error.message}`;
  }
};
const thrice = (call) => [call(), call(), call()].join(' | ');
for (let i = 0; i < 50; i++) date.toLocaleDateString('en-US');

const calls = [
  (...args) => date.toLocaleString(...args),
  (...args) => date.toLocaleDateString(...args),
  (...args) => date.toLocaleTimeString(...args),
  (...args) => (-1234.5).toLocaleString(...args),
  (...args) => (2n ** 70n).toLocaleString(...args),
  (...args) => 'ä10'.localeCompare('ä9', ...args),
];
const optionSets = [
  {},
  { weekday: 'long' },
  { era: 'short' },
  { year: undefined, hour12: false },
  { hour12: 'false' },
  { month: 'long', hour: '2-digit' },
  { dayPeriod: 'long' },
  { fractionalSecondDigits: 2 },
  { timeZone: 'Asia/Tokyo', timeZoneName: 'short' },
  { dateStyle: 'short' },
  { timeStyle: 'short' },
  { dateStyle: 'short', minute: 'numeric' },
  { style: 'currency', currency: 'EUR' },
  { style: 'currency' },
  { numeric: true },
  { __proto__: { numeric: true, month: 'long', day: 'numeric' }, month: 'short' },
];
for (const locales of [undefined, 'en-CA', ['de', 'en'], 'not a tag']) {
  for (const options of optionSets) {
    for (const call of calls) {
      // No formatter is kept for a proxy.
      const expected = outcome(() => call(locales, new Proxy(options, {})));
      for (let i = 0; i < 2; i++)
        assert.strictEqual(
          outcome(() => call(locales, options)),
          expected,
        );
    }
  }
}

for (const zone of ['UTC', 'Asia/Tokyo', 'America/New_York']) {
  process.env.TZ = zone;
  console.log(thrice(() => date.toLocaleString('de')));
  console.log(thrice(() => vm.runInNewContext('new Date(0).toLocaleTimeString("de")')));
}

let digits = 0;
const counting = {
  get minimumFractionDigits() {
    return ++digits;
  },
};
console.log(thrice(() => (1).toLocaleString('en', counting)));
const changing = {};
const show = () => (1).toLocaleString('en', changing);
console.log(thrice(show));
Object.prototype.minimumFractionDigits = 1;
const inherited = thrice(show);
delete Object.prototype.minimumFractionDigits;
changing.minimumFractionDigits = 2;
console.log(inherited, thrice(show));

console.log(thrice(() => new Date(NaN).toLocaleString('de')));
console.log(thrice(() => Object(-0).toLocaleString('de') + (-0).toLocaleString('de')));
console.log(thrice(() => '10'.localeCompare(9, 'en', { numeric: true })));
assert.throws(() => Date.prototype.toLocaleString.call({}, 'de'), TypeError);
assert.throws(() => Number.prototype.toLocaleString.call(1n, 'de'), TypeError);

Intl.DateTimeFormat = Date.prototype.getTime = assert.fail;
console.log(thrice(() => date.toLocaleDateString('fr')));
for (const method of [date.toLocaleTimeString, (1).toLocaleString, ''.localeCompare])
  console.log(method.name, method.length, `${method}`, 'prototype' in method);
try {
  (1).toLocaleString('not a tag');
} catch ({ stack }) {
  console.log(/^ +at (Number\.)?toLocaleString \(<anonymous>\)\n.*repeated-formats/m.test(stack));
}
