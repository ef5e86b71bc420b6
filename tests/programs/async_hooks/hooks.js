// What createHook hears of each kind of resource. Ids differ between runtimes, so they get names.
const hooks = require('node:async_hooks');
const crypto = require('node:crypto');
const dns = require('node:dns');
const fs = require('node:fs');
const net = require('node:net');
const zlib = require('node:zlib');

const { AsyncResource, createHook, executionAsyncId, executionAsyncResource } = hooks;
const known = new Map();
let wanted = [];
let events = [];
const nameOf = (id) => known.get(id)?.type ?? 'another';
const note = (event) => (id) => known.has(id) && events.push(`${event} ${nameOf(id)}`);

const hook = createHook({
  init(id, type, triggerId, object) {
    if (!wanted.includes(type)) return;
    known.set(id, { type, object });
    events.push(`init ${type} by ${nameOf(triggerId)}`);
  },
  before: note('before'),
  after: note('after'),
  destroy: note('destroy'),
});

function inside() {
  const id = executionAsyncId();
  const isSame = known.get(id)?.object === executionAsyncResource();
  events.push(`in ${nameOf(id)} (${isSame}) by ${nameOf(hooks.triggerAsyncId())}`);
}

const cases = [
  ['Timeout TickObject', (done) => setTimeout(() => process.nextTick(done))],
  ['Timeout', (done) => done(clearTimeout(setTimeout(inside)))],
  ['Immediate', (done) => setImmediate(done)],
  ['FSREQCALLBACK', (done) => fs.stat('.', done)],
  ['FSREQPROMISE', (done) => fs.promises.stat('.').then(done)],
  ['GETADDRINFOREQWRAP', (done) => dns.lookup('localhost', done)],
  [
    'TCPSERVERWRAP',
    (done) =>
      net
        .createServer()
        .listen(0)
        .close(() => setImmediate(done)),
  ],
  [
    'Custom',
    (done) => {
      const resource = new AsyncResource('Custom');
      resource.runInAsyncScope(() => resource.runInAsyncScope(done));
      resource.emitDestroy();
    },
  ],
];

/** Node frees these when it collects them, so only their start can be compared. */
const started = [
  ['Microtask', (done) => queueMicrotask(done)],
  ['PBKDF2REQUEST', (done) => crypto.pbkdf2('a', 'b', 1, 8, 'sha1', done)],
  ['ZLIB', (done) => zlib.gzip('text', done)],
];

function next() {
  const isWhole = cases.length > 0;
  const [types, start] = cases.shift() ?? started.shift() ?? [];
  if (!start) return void hook.disable();
  known.clear();
  [wanted, events] = [types.split(' '), []];
  start(() => {
    inside();
    wanted = [];
    const report = () => {
      const shown = events.filter((event) => !/destroy FSREQPROMISE/.test(event));
      console.log(isWhole ? shown.join(', ') : shown[0]);
      next();
    };
    setImmediate(() => setImmediate(() => setImmediate(report)));
  });
}

console.log(executionAsyncId(), hooks.triggerAsyncId(), hooks.asyncWrapProviders.TCPWRAP);
for (const options of [{ init: 1 }, { trackPromises: 1 }]) {
  try {
    createHook(options);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
hook.enable();
next();
