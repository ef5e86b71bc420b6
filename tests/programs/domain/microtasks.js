// A microtask runs in its domain, but has left it when its error is reported.
const domain = require('domain');

process.on('uncaughtException', (error) => console.log('uncaught', error.message, !process.domain));
const outer = domain.create().on('error', (error) => console.log('outer', error.message));
const inner = domain.create().on('error', (error) => console.log('inner', error.message));
const fail = (message) => () => {
  throw new Error(message);
};

queueMicrotask(() => inner.run(fail('entered in a microtask of no domain')));
outer.run(() => {
  queueMicrotask(() => console.log(process.domain === outer));
  queueMicrotask(fail('microtask'));
  queueMicrotask(() => inner.run(fail('entered in a microtask')));
  const started = [setTimeout(fail('timer')), setImmediate(() => {}), new Promise(() => {})];
  console.log(started.map((it) => it.domain === outer && !Object.keys(it).includes('domain')));
});
