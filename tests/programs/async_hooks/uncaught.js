// Whoever hears of an uncaught error can tell which resource threw it, as tap does.
const { createHook, executionAsyncId } = require('node:async_hooks');

const types = new Map();
const left = new Set();
createHook({ init: (id, type) => types.set(id, type), after: (id) => left.add(id) }).enable();

const ids = [];
const offer = process._fatalException;
process._fatalException = (error, isRejection) => {
  ids.push(executionAsyncId());
  console.log(error.message, types.get(executionAsyncId()), isRejection);
  return offer(error, isRejection);
};

const starts = [setTimeout, setImmediate, process.nextTick];
function next() {
  const start = starts.shift();
  start?.(() => {
    throw new Error(`from ${start.name}`);
  });
}
process.on('uncaughtException', () => setImmediate(next));
process.on('exit', () => console.log(ids.map((id) => left.has(id))));
next();
