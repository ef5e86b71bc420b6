// Destroy hooks run ahead of the immediates, in a scope of their own, and keep nothing alive.
const { AsyncResource, createHook, executionAsyncId } = require('node:async_hooks');

const log = [];
const names = new Map();
createHook({
  destroy(id) {
    if (!names.has(id)) return;
    log.push(`destroy ${names.get(id)} in ${executionAsyncId()}`);
    process.nextTick(() => log.push(`tick of ${names.get(id)}`));
  },
}).enable();

function run(name) {
  log.push(name);
  const resource = new AsyncResource('Test');
  names.set(resource.asyncId(), name);
  resource.emitDestroy();
}

function throwInLastImmediate() {
  setImmediate(() => {
    run('after the throw');
    setImmediate(() => log.push('unreferenced')).unref();
  });
  throw new Error();
}

run('script');
log.push(process.getActiveResourcesInfo().includes('Immediate'));
setImmediate(run, 'first');
setImmediate(() => {
  run('second');
  setImmediate(throwInLastImmediate);
});
process.on('uncaughtException', () => run('caught'));
process.on('beforeExit', () => run('beforeExit'));
process.on('exit', () => console.log(log.join('\n')));
