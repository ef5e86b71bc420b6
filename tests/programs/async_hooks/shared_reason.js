// Async functions that fail with one value each keep their own store, whichever are handled.
const { AsyncLocalStorage } = require('node:async_hooks');

const storage = new AsyncLocalStorage();
const names = new Map();
process.on('unhandledRejection', (reason, promise) =>
  console.log(names.get(promise), 'in', storage.getStore()),
);

const reason = new Error('shared');
const ways = {
  async now() {
    throw reason;
  },
  async later() {
    await null;
    throw reason;
  },
  adopted: async () => Promise.reject(reason),
  executor: () =>
    new Promise(() => {
      throw reason;
    }),
};

async function main() {
  for (const [way, fail] of Object.entries(ways)) {
    for (let handled = 0; handled < 8; handled++) {
      ['a', undefined, 'c'].forEach((store, index) => {
        const promise = store ? storage.run(store, fail) : fail();
        names.set(promise, `${way} ${handled} ${store}`);
        if (handled & (1 << index)) promise.catch(() => {});
      });
      await new Promise(setImmediate);
    }
  }
}
main();
