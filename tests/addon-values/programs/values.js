'use strict';
const { addon, outcome } = require('../harness');

const values = {
  undefined: undefined,
  null: null,
  true: true,
  fraction: -1.5,
  large: 2 ** 32 + 5,
  huge: -(2 ** 70) - 2 ** 20,
  infinity: Infinity,
  string: '12',
  symbol: Symbol('s'),
  bigint: 3n,
  array: [4],
  arrayProxy: new Proxy([], {}),
  date: new Date(NaN),
  error: new (class extends TypeError {})('m'),
  likeError: Object.create(Error.prototype),
  promise: Promise.resolve(),
  buffer: new ArrayBuffer(0),
  shared: new SharedArrayBuffer(0),
  bytes: new Uint8Array(0),
  view: new DataView(new ArrayBuffer(0)),
  external: addon.external(),
};
const tests = Object.keys(addon).filter((name) => name.startsWith('is_'));
const readers = ['type_of', 'get_value_bool', 'get_value_int32', 'get_value_uint32'];
readers.push('get_value_int64', 'get_array_length', 'get_date_value', 'create_symbol');
readers.push('coerce_to_bool', 'coerce_to_number', 'coerce_to_string');
for (const [name, value] of Object.entries(values)) {
  const passed = tests.filter((test) => addon[test](value)[1]);
  console.log(name, ...readers.map((reader) => outcome(addon[reader](value))), ...passed);
}
const { inspect, types } = require('node:util');
console.log(
  inspect(values.external).replace(/ [0-9a-f]+/, ' address'),
  Object.isExtensible(values.external),
);
console.log([values.external, Object.create(null)].map(types.isExternal));
console.log([null, 1, 's'].map((value) => outcome(addon.coerce_to_object(value))));

for (const text of ['', 'a\0b', 'née', '€😀x', '\ud800']) {
  console.log(JSON.stringify([0, 1, 3, 5, 32].map((room) => addon.through_buffers(text, room))));
}
for (const value of [0n, -1n, 2n ** 63n, -(2n ** 63n), 2n ** 64n, -(2n ** 190n) - 255n]) {
  console.log(addon.through_words(value).join(' '));
}

console.log(outcome(addon.create_range_error('CODE', 'text')));
console.log(outcome(addon.create_range_error(1, 'text')));
try {
  addon.throw_twice('the second');
} catch (error) {
  console.log(error.stack.split('\n')[0], error.code, error.stack.includes('values.js'));
}

console.log(outcome(addon.run_script('let fromScript = 6; fromScript * 7')));
console.log(['fromScript', '(', 5].map((source) => outcome(addon.run_script(source))));
addon.settled(1, Promise.resolve('adopted')).then(console.log);
addon.settled(0, 'rejected').catch(console.log);
