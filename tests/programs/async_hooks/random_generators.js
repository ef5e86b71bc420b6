// Random uses of async generators, thenables and `then`. Each line has the microtask's beat and the
// store, so an extra job or a context that is lost or left over changes the run's digest.
// Given a seed, it prints that run in full.
const { AsyncLocalStorage } = require('node:async_hooks');
const { createHash } = require('node:crypto');

const RUNS = 600;
const storage = new AsyncLocalStorage();
let lines, beat, state, isIdle;

const log = (...words) => lines.push(`${beat} ${words.join(' ')} in ${storage.getStore()}`);
const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
const pick = (list) => list[below(list.length)];
const several = (most, make) => Array.from({ length: 1 + below(most) }, make).join('\n');

const helpers = {
  log,
  storage,
  Sub: class extends Promise {},
  thenable: (value) => ({ then: (resolve) => (log('then'), resolve(value)) }),
  quiet: (promise) => (promise.catch(() => {}), promise),
  *counter() {
    try {
      log('sent', yield 1);
      yield Promise.resolve(2);
    } finally {
      log('closed');
    }
  },
  bare() {
    let left = 2;
    return {
      [Symbol.asyncIterator]: () => ({ next: () => ({ value: left, done: left-- === 0 }) }),
    };
  },
};

function value(depth = 0) {
  const inner = () => value(depth + 1);
  if (depth > 1) return below(100);
  return pick([
    () => below(100),
    () => below(100),
    () => `Promise.resolve(${inner()})`,
    () => `thenable(${inner()})`,
    () => `quiet(Promise.reject(${below(100)}))`,
    () => `(async () => ${inner()})()`,
    () => `new Promise((resolve) => resolve(${inner()}))`,
    () => `new Sub((resolve) => resolve(${inner()}))`,
    () => `Promise.resolve().then(() => ${inner()})`,
    () => `Promise.resolve(1).finally(() => ${inner()})`,
    () => `Promise.${pick(['all', 'race'])}([${inner()}, ${inner()}])`,
    () => `((made) => (made.resolve(${inner()}), made.promise))(Promise.withResolvers())`,
    () => `Promise.try(() => ${inner()})`,
    () => `storage.run('v${below(9)}', () => ${inner()})`,
  ])();
}

function iterable(depth) {
  if (depth < 2 && below(2)) return generator(depth + 1);
  return pick([() => `[${value()}, ${value()}]`, () => 'counter()', () => 'bare()'])();
}

function statement(depth) {
  const block = () => (depth < 2 ? several(2, () => statement(depth + 1)) : `log('deep');`);
  return pick([
    () => `log('yielded', yield ${value()});`,
    () => `log('yielded', yield ${value()});`,
    () => `log('awaited', await ${value()});`,
    () => `log('delegated', yield* ${iterable(depth)});`,
    () => `log('delegated', yield* ${iterable(depth)});`,
    () => `for await (const item of ${iterable(depth)}) { log('item', item); ${block()} }`,
    () => `try { ${block()} } catch (error) { log('caught', error?.name ?? error); }`,
    () => `try { ${block()} } finally { log('finally'); ${block()} }`,
    () => pick([`return ${value()};`, 'throw 7;', 'return;', `await 0; storage.enterWith('e');`]),
  ])();
}

const generator = (depth) => `(async function* () { ${several(3, () => statement(depth))} })()`;

function request(_, index) {
  const method = pick(['next', 'next', 'next', 'next', 'next', 'return', 'throw']);
  // V8 departs from the standard if a yield* gets a return() of what rejects.
  const returned = [index, `Promise.resolve(${index})`, `(async () => await ${index})()`];
  if (isIdle) returned.push(`thenable(${index})`, `Sub.resolve(${index})`);
  const sent = method === 'return' ? pick(returned) : index;
  isIdle = below(3) > 0;
  return `${isIdle ? 'await ' : ''}storage.run('r${index}', () => source.${method}(${sent}).then(
    ({ value, done }) => log('${method}', value, done), (error) => log('failed', error?.name ?? error)));`;
}

async function run(seed) {
  [lines, beat, state, isIdle] = [[], 0, Math.imul(seed, 2654435761), true];
  const body = `const source = ${generator(0)};\n${several(8, request)}`;
  const AsyncFunction = run.constructor;
  const program = new AsyncFunction(...Object.keys(helpers), body);
  const count = () => {
    if (storage.getStore() !== undefined) log('left over');
    if (++beat < 200) queueMicrotask(count);
  };
  queueMicrotask(count);
  storage.run('main', program, ...Object.values(helpers));
  await new Promise(setImmediate);
  return body;
}

process.on('unhandledRejection', () => {});
(async () => {
  if (process.argv[2])
    return console.log(`${await run(Number(process.argv[2]))}\n${lines.join('\n')}`);
  for (let seed = 1; seed <= RUNS; seed++) {
    await run(seed);
    console.log(
      seed,
      lines.length,
      createHash('sha1').update(lines.join()).digest('hex').slice(0, 8),
    );
  }
})();
