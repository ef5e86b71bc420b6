const fs = require('node:fs');

const seen = [process.getActiveResourcesInfo()];
const timers = [setTimeout(() => {}, 1), setTimeout(() => {}, 1)];
setImmediate(() => {});
fs.stat(__filename, () => {});
seen.push(process.getActiveResourcesInfo());
process.unref(timers[0]);
seen.push(process.getActiveResourcesInfo());
console.log(seen);
