const v8 = require('node:v8');
const vm = require('node:vm');

v8.setFlagsFromString('--expose-gc');
const gc = vm.runInNewContext('gc');

const [COUNT, SIZE] = [100, 1e6];
for (let i = 0; i < COUNT; i++) vm.createContext({ bytes: new ArrayBuffer(SIZE) });
gc();
gc();
console.log(process.memoryUsage().arrayBuffers < (COUNT * SIZE) / 2);
