// Hooks can carry a value across awaits and `then`, as cls-hooked and older tracers do.
const { createHook, executionAsyncId, executionAsyncResource } = require('node:async_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

const byId = new Map();
const open = [];
const resolved = new Set();
let unbalanced = 0;
createHook({
  init(id, type, triggerId, resource) {
    resource.owner = executionAsyncResource().owner;
    byId.set(id, resource.owner);
  },
  before: (id) => open.push(id),
  after: (id) => (unbalanced += open.pop() !== id),
  promiseResolve: (id) => resolved.add(id),
}).enable();

async function work(name) {
  const found = [];
  const look = () => found.push(executionAsyncResource().owner, byId.get(executionAsyncId()));
  await null;
  look();
  await sleep(1);
  look();
  await { then: (resolve) => setImmediate(resolve) };
  look();
  try {
    await Promise.reject(new Error('no'));
  } catch {
    look();
  }
  for await (const step of [look, look]) step();
  let id;
  await Promise.resolve()
    .then(look)
    .finally(look)
    .then(() => (id = executionAsyncId()));
  return `${name}: ${found.join('')} ${resolved.has(id)}`;
}

new Promise(() => {});
console.log('resources of a new promise:', byId.size);

const results = [];
for (const name of ['a', 'b']) {
  setImmediate(() => {
    executionAsyncResource().owner = name;
    work(name).then((line) => results.push(line));
  });
}
process.on('exit', () => console.log(results.sort(), unbalanced, open.length));
