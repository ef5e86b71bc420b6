// Every event of every promise, in order. Promises are numbered as they come; `2<1` is 2, triggered by 1.
const { createHook } = require('node:async_hooks');
const vm = require('node:vm');

const older = vm.createContext();
const numbers = new Map();
let events = [];
const numberOf = (id) => numbers.get(id) ?? '';
const note = (event) => (id) => numbers.has(id) && events.push(event + numberOf(id));
const hook = createHook({
  init(id, type, triggerId) {
    if (type !== 'PROMISE') return;
    numbers.set(id, numbers.size + 1);
    events.push(`${numberOf(id)}<${numberOf(triggerId)}`);
  },
  before: note('before'),
  after: note('after'),
  promiseResolve: note('resolve'),
}).enable();

const ignore = () => {};
const thenable = { then: (resolve) => resolve() };
const cases = [
  async () => {},
  async () => 1,
  async function () {
    'use strict';
  },
  async () => await 1,
  async () => [await {}, await 2],
  async () => await Promise.resolve(),
  async () => await thenable,
  async () => await { then: (resolve) => resolve(thenable) },
  async () => Promise.resolve(),
  async () => thenable,
  async () => await new Promise(ignore),
  async () => {
    try {
      return 1;
    } finally {
      await 2;
    }
  },
  async () => {
    try {
      await Promise.reject(new Error());
    } catch {
      Promise.resolve();
    }
  },
  () => Promise.resolve().then(() => Promise.resolve()),
  () => Promise.resolve().then(() => thenable),
  () => Promise.resolve().finally(ignore),
  () => Promise.resolve(thenable),
  () => new Promise((resolve) => resolve(thenable)),
  () => new Promise((resolve) => queueMicrotask(() => resolve(Promise.resolve()))),
  () => Promise.withResolvers().resolve(),
  () => Promise.try(ignore),
  () => Promise.all([]).then(ignore),
  () => queueMicrotask(ignore),
  () => vm.runInContext('Promise.resolve().then(() => {})', older),
  () => vm.runInContext('Promise.reject().catch(() => {})', older),
  () => vm.runInNewContext('(async () => [await {}, await Promise.resolve()])()'),
  () => vm.runInNewContext('(async () => await foreign)()', { foreign: Promise.resolve() }),
];

/** Of these, only the number of promises and of those that were resolved. */
const counted = [
  () => Promise.all([1, thenable]),
  () => Promise.any([Promise.reject(new Error())]).catch(ignore),
  () => (async () => await Promise.reject(new Error()))().catch(ignore),
  async () => await (async () => await 0)(),
  () => {
    const own = (async () => (await 0, own))();
    own.catch((error) => console.log(error.name));
  },
];

function next() {
  const isWhole = cases.length > 0;
  const start = cases.shift() ?? counted.shift();
  if (!start) return void hook.disable();
  numbers.clear();
  events = [];
  start();
  setImmediate(() => {
    const resolved = events.filter((event) => event.startsWith('resolve'));
    console.log(String(start).replace(/\s+/g, ' '));
    console.log('   ', isWhole ? events.join(' ') : `${numbers.size}, ${resolved.length}`);
    next();
  });
}
next();
