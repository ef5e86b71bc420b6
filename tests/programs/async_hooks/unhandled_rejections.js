// 'unhandledRejection' is emitted in the context in which the promise was rejected.
const { AsyncLocalStorage } = require('node:async_hooks');

const storage = new AsyncLocalStorage();
process.on('unhandledRejection', (reason) => console.log(reason, 'in', storage.getStore()));

let reject;
storage.run('maker', () => new Promise((_, given) => (reject = given)));
storage.run('rejecter', reject, 'executor');
const made = storage.run('maker', () => Promise.withResolvers());
storage.run('rejecter', made.reject, 'withResolvers');
storage.run('a', () => new Promise(() => made.promise.then.call(0)).catch(() => Promise.reject(1)));
storage.run('b', async () => {
  throw 'no await';
});
storage.run('c', async () => {
  await null;
  storage.enterWith('entered');
  raise();
  function raise() {
    throw 'after await';
  }
});
const shared = storage.run('maker', () => Promise.reject('shared'));
storage.run('then', () => shared.then(() => {}));
storage.run('all', () => Promise.all([shared]));
storage.run('await', async () => void (await shared));
storage.run('return', async () => shared);
storage.run('generator', () =>
  (async function* () {
    yield* [shared];
  })().next(),
);
Promise.reject('outside');
