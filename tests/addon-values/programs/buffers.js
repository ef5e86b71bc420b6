'use strict';
const { addon, gc, outcome } = require('../harness');

const show = (name, ...args) => console.log(name, outcome(addon[name](...args)));

const buffer = new ArrayBuffer(16);
for (let type = 0; type < 12; type++) {
  const [, array] = addon.create_typedarray(type, 1, buffer, 8);
  console.log(array.constructor.name, ...addon.write_after(array, () => {}));
}
show('create_typedarray', 5, 1, buffer, 2);
show('create_typedarray', 5, 5, buffer, 0);
show('create_typedarray', 12, 1, buffer, 0);
show('create_dataview', 9, buffer, 8);
console.log(addon.create_dataview(8, buffer, 8)[1].getUint8(0));

// An array's bytes stay where the addon was told, when the program first asks for its buffer.
const small = new Uint8Array(2);
addon.write_after(small, () => gc(small.buffer.byteLength));
console.log(small);

const resizable = new ArrayBuffer(2, { maxByteLength: 8 });
const tracking = new Uint8Array(resizable, 1);
resizable.resize(4);
console.log(
  addon.write_after(tracking, () => {}),
  tracking,
);

const memory = new WebAssembly.Memory({ initial: 1 }).buffer;
const shared = new SharedArrayBuffer(1);
for (const each of [buffer, resizable, memory, shared, addon.external_buffer()]) {
  new Uint8Array(each).fill(3, -1);
  const calls = ['last_byte', 'detach', 'is_detached_arraybuffer', 'last_byte'];
  console.log(...calls.map((name) => outcome(addon[name](each))), each.byteLength);
}

const lent = addon.external_buffer();
try {
  structuredClone(lent, { transfer: [lent] });
} catch (error) {
  console.log(error.name, lent.byteLength);
}
