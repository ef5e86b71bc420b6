const { AsyncLocalStorage } = require('node:async_hooks');

test('runs on rondo', () => {
  expect(process.versions.rondo).toBeDefined();
});

test('keeps a store across await in its context', async () => {
  const storage = new AsyncLocalStorage();
  const read = async () => (await null) ?? storage.getStore();
  expect(await Promise.all([storage.run(1, read), storage.run(2, read)])).toEqual([1, 2]);
});
