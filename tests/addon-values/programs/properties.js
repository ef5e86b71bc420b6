'use strict';
const { addon, outcome } = require('../harness');

const show = (name, ...args) => console.log(name, outcome(addon[name](...args)));
const fail = () => {
  throw new RangeError();
};
const failing = new Proxy({}, { get: fail, set: fail, has: fail, deleteProperty: fail });

for (const object of [{ é: 1, length: 2 }, Object.freeze({ length: 2 }), 'text', null, failing]) {
  show('get_named_property', object);
  show('set_property', object, 'length', 3);
  show('get_property', object, { toString: () => 'length' });
  show('has_property', object, 'toString');
  show('has_own_property', object, 'toString');
  show('delete_property', object, 'length');
}
show('has_own_property', {}, 1);
show('get_prototype', Object.create({ parent: true }));

const child = Object.create({ inherited: 1, shadowed: 1, 9: 1 });
Object.assign(child, { b: 1, 2: 1, [2 ** 32]: 1, [Symbol('own')]: 1 });
Object.defineProperty(child, 'shadowed', { value: 1, writable: true });
Object.defineProperty(child, 'fixed', { value: 1, enumerable: true });
show('get_property_names', child);
for (const filter of [0, 1, 2, 4, 8, 16, 18]) show('get_all_property_names', child, 1, filter, 0);
show('get_all_property_names', child, 0, 2, 1);

show('instanceof', [], Array);
show(
  'instanceof',
  1,
  Object.defineProperty(() => {}, Symbol.hasInstance, { value: () => true }),
);
show('instanceof', [], {});
