// No figure is 0 merely for want of counting.
const { getHeapStatistics } = require('v8');
const vm = require('vm');

const before = getHeapStatistics();
console.log(Object.keys(before).filter((name) => before[name] === 0 && !/executable/.test(name)));
globalThis.kept = [vm.createContext(), vm.createContext(), new ArrayBuffer(1 << 22)];
let sum = 0;
for (let i = 0; i < 1e6; i++) sum += i;
const after = getHeapStatistics();
console.log(before.number_of_native_contexts, after.number_of_native_contexts);
console.log(sum > 0, after.total_heap_size_executable > 0, after.external_memory >= 1 << 22);
