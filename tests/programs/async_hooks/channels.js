// diagnostics_channel enters its bound stores around the work, and for what the work starts.
const { AsyncLocalStorage } = require('node:async_hooks');
const dc = require('node:diagnostics_channel');
const { EventEmitterAsyncResource } = require('node:events');

const als = new AsyncLocalStorage();
const see = (label) => (message) => console.log(label, message, als.getStore());

const bounded = dc.boundedChannel('bounded');
bounded.start.bindStore(als, ({ id }) => `store ${id}`);
bounded.subscribe({ start: see('start'), end: see('end') });
bounded.run({ id: 1 }, see('inside'), undefined, 'argument');
for (const scope of [
  bounded.withScope({ id: 2 }),
  bounded.start.withStoreScope({ id: 3 }),
].reverse()) {
  see('open')();
  scope[Symbol.dispose]();
  scope[Symbol.dispose]();
}
see('closed')();

const emitter = als.run('made', () => new EventEmitterAsyncResource({ name: 'Emitter' }));
als.run('emitted', () => emitter.on('event', see('event')).emit('event', 1));

async function main() {
  const tracing = dc.tracingChannel('traced');
  for (const event of ['start', 'end', 'asyncStart', 'asyncEnd', 'error']) {
    tracing[event].subscribe(see(event));
  }
  tracing.start.bindStore(als, () => 'of start');
  tracing.asyncStart.bindStore(als, () => 'of asyncStart');
  await tracing.tracePromise(async () => see('awaited')(await 1), {});
  const thenable = { then: (resolve) => resolve(2) };
  console.log(tracing.tracePromise(() => thenable, {}) === thenable);
  const work = (callback) => setImmediate(() => callback(null, als.getStore()));
  tracing.traceCallback(work, 0, {}, undefined, see('callback'));
}
main();
