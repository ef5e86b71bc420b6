// Waits for a file by asking again on the next tick. Ticks run before the loop goes on, so the read
// is never heard of.
//
//   rondo doctor --timeout=2 examples/doctor/starved.js
const fs = require('node:fs');

let config;
fs.readFile(__filename, (error, text) => (config = text));

function whenReady(callback) {
  if (config) return callback(config);
  process.nextTick(whenReady, callback);
}

whenReady(() => console.log('ready'));
