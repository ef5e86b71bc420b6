'use strict';
// What packages do to streams beyond the documented API.
const { inherits } = require('node:util');
const { AsyncLocalStorage } = require('node:async_hooks');
const { Stream, Readable, Transform, PassThrough, finished, pipeline } = require('node:stream');

const turn = () => new Promise(setImmediate);

function Letters() {
  Readable.call(this, { encoding: 'hex' });
}
inherits(Letters, Readable);
Letters.prototype._read = function () {
  this.push('ab');
  this.push(null);
};

async function main() {
  console.log(await new Letters().toArray(), Transform() instanceof Transform);

  const held = new Readable({ read() {} });
  held.push('abc');
  held.push('de');
  const state = held._readableState;
  console.log(held.readableBuffer, state.length, state.flowing, state.pipes, state.ended);
  console.log(held.read(4), held.read(), state.length);

  const long = new Readable({ objectMode: true, read() {} });
  for (let i = 0; i < 5000; i++) long.push(i);
  let inOrder = 0;
  while (long.read() === inOrder) inOrder++;
  console.log(inOrder, long.readableBuffer);

  const old = Object.assign(new Stream(), { readable: true });
  const copy = old.pipe(new PassThrough());
  const wrapped = Readable.wrap(old);
  old.emit('data', 'x');
  old.emit('end');
  console.log(await copy.toArray(), await wrapped.toArray());

  const storage = new AsyncLocalStorage();
  storage.run('watcher', () => finished(held, () => console.log(storage.getStore())));
  storage.run('destroyer', () => held.destroy());
  await turn();

  const last = pipeline(
    ['a', 'b'],
    (chunks) => Array.fromAsync(chunks),
    () => {},
  );
  await turn();
  console.log(last.destroyed, last.listenerCount('error'));
}

main();
