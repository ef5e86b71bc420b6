// A tick that throws ends its drain. V8's collector leaves three tasks from Node's start-up, each
// of which drains again in the first turn, so the fifth tick is left until after the immediate.
process.on('uncaughtException', () => {});
const seen = [];
for (const number of [1, 2, 3, 4, 5]) {
  process.nextTick(() => {
    seen.push(`tick ${number}`);
    throw new Error('stop');
  });
}
setImmediate(() => seen.push('immediate'));
process.on('exit', () => console.log(seen.join('\n')));
