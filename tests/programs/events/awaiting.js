// events.once and events.on settle, and leave no listener behind.
const { EventEmitter, getEventListeners, on, once } = require('node:events');

async function main() {
  const emitter = new EventEmitter();
  const soon = (...args) => process.nextTick(() => emitter.emit(...args));
  soon('x', 1, 2);
  console.log(await once(emitter, 'x'));
  soon('error', 'broken');
  console.log(await once(emitter, 'x').catch((error) => `caught ${error}`));

  // tinypool's workers have no more than this.
  const bare = { on() {}, once: (name, listener) => name === 'y' && setImmediate(listener, 3) };
  console.log(await once(bare, 'y'));

  const controller = new AbortController();
  const { signal } = controller;
  signal.addEventListener('abort', (event) => event.stopImmediatePropagation(), { once: true });
  const waiting = once(emitter, 'x', { signal });
  controller.abort('enough');
  await waiting.catch((error) => console.log(error.name, error.cause));

  emitter.pause = () => console.log('pause');
  emitter.resume = () => console.log('resume');
  const values = on(emitter, 'x', { close: ['end'], highWaterMark: 2 });
  for (const value of [1, 2, 3]) emitter.emit('x', value);
  soon('end');
  for await (const value of values) console.log(value);
  console.log(emitter.eventNames(), getEventListeners(signal, 'abort'));
}
main();
