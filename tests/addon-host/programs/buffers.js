const addon = require(`${process.env.ADDONS}/host.node`);

console.log(addon.reversed(Buffer.from('stressed')).toString());
console.log(addon.reversed(new Uint16Array([1, 2, 3]).subarray(1)));
console.log(addon.reversed(new DataView(Uint8Array.of(1, 2, 3).buffer, 1)));
console.log(addon.reversed(Buffer.alloc(0)));
globalThis.kept = addon.external();
console.log(globalThis.kept);
