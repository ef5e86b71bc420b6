const vm = require('node:vm');

require('node:v8').setFlagsFromString('--expose-gc');
const gc = vm.runInNewContext('gc');

// Only the global refers to this prototype.
const kept = vm.createContext();
vm.runInContext('void Object.setPrototypeOf(this, { inherited: [1, 2] })', kept);
vm.runInContext('globalThis.prototype = new WeakRef(Object.getPrototypeOf(this)); 0', kept);

const dropped = Array.from({ length: 40 }, () => {
  const sandbox = vm.createContext({});
  vm.runInContext('var self = this; async function f() { await 0; } f();', sandbox);
  return new WeakRef(sandbox);
});

setTimeout(() => {
  gc();
  console.log(dropped.filter((ref) => ref.deref()).length < dropped.length / 2);
  console.log(vm.runInContext('prototype.deref() !== undefined && inherited.join()', kept));
});
