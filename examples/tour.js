// One callback from each of the loop's queues. They are set up in reverse and print in order.
const fs = require('node:fs');

setImmediate(() => console.log('6. check phase: setImmediate'));
fs.stat(__filename, () => console.log('5. poll phase: a file request has finished'));
setTimeout(() => console.log('4. timers phase: setTimeout'), 0);
Promise.resolve().then(() => console.log('3. microtask: a promise reaction'));
process.nextTick(() => console.log('2. tick: process.nextTick'));
console.log('1. the script itself');
