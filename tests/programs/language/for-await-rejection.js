// A rejected promise in a synchronous iterable must throw in the loop.
const bad = () => Promise.reject(new Error('boom'));
async function t(name, make) {
  let state = 'never settled';
  process.on('exit', () => console.log(name + ':', state));
  try {
    await make();
    state = 'finished';
  } catch (e) {
    state = 'caught ' + e.message;
  }
}
const loop = async (it) => {
  for await (const _ of it);
};
t('array', () => loop([1, bad()]));
t('set', () => loop(new Set([bad()])));
t('generator', () =>
  loop(
    (function* () {
      yield bad();
    })(),
  ),
);
t('yield*', () =>
  loop(
    (async function* () {
      yield* [bad()];
    })(),
  ),
);
t('Array.fromAsync', () => Array.fromAsync([bad()]));
t('Readable.from', () =>
  require('stream')
    .Readable.from(
      (function* () {
        yield bad();
      })(),
    )
    .toArray(),
);
t('ReadableStream.from', () =>
  loop(
    ReadableStream.from({
      [Symbol.iterator]: () => ({ next: () => ({ value: bad(), done: false }) }),
    }),
  ),
);
