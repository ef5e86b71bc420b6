// Drives web streams with seeded random calls, and prints each event with the number of microtasks
// since the round began. Usage: microtask-order.js [FIRST_SEED [COUNT]]
// Node agrees on the default seeds. Some others meet the differences in docs/compatibility.md.
const [firstSeed, count = 100] = process.argv.slice(2).map(Number);
const seedsFrom = (first) => Array.from({ length: count }, (_, i) => first + i);
// These fail or end a pipe, a tee or a writer at a moment that few seeds hit.
const RARE_SEEDS = [
  32, 148, 155, 166, 245, 345, 516, 1016, 1616, 2586, 2876, 2916, 3568, 4196, 4636, 4888, 6124,
  7082, 8516, 8988, 9248, 9396, 9466, 23286,
];
const seeds = firstSeed === undefined ? [...seedsFrom(40), ...RARE_SEEDS] : seedsFrom(firstSeed);
const TICKS_IN_ROUND = 40;

let seed, events, now;
const below = (limit) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
const pick = (...choices) => choices[below(choices.length)];
const note = (text) => void events.push(`${text}@${now}`);

function show(value) {
  if (value instanceof Error) return value.name;
  if (ArrayBuffer.isView(value)) return `<${value.join('.')}>`;
  if (value?.done === undefined) return String(value ?? '');
  return `${value.done ? 'done' : ''}${show(value.value)}`;
}

function watch(name, promise) {
  promise.then(
    (value) => note(`${name}=${show(value)}`),
    (error) => note(`${name}!${show(error)}`),
  );
}

function run(name, action) {
  try {
    const result = action();
    if (result instanceof Promise) watch(name, result);
    else note(`${name}:${show(result)}`);
  } catch (error) {
    note(`${name}^${show(error)}`);
  }
}

/** A method of a source or a sink, which ends in one of the ways that a function can. */
function method(name, act = () => {}) {
  if (below(8) === 0) return undefined;
  const way = below(5);
  let callsLeft = pick(1, 3, 50, 50, 50, 50);
  return (...args) => {
    note(name);
    const isFailing = --callsLeft === 0 && name !== 'start';
    if (isFailing && way < 2) throw name;
    if (isFailing) return Promise.reject(name);
    if (way === 4)
      return Promise.resolve()
        .then()
        .then(() => act(...args));
    act(...args);
    return [undefined, undefined, Promise.resolve(), Promise.resolve().then()][way];
  };
}

function readable(actions, type) {
  let controller;
  let made = 0;
  const total = below(6);
  const chunk = () => (type ? new Uint8Array(1 + (made % 3)).fill(++made) : ++made);
  function feed() {
    const request = controller.byobRequest;
    if (made >= total) {
      controller.close();
      controller.byobRequest?.respond(0);
    } else if (request && made % 2) {
      request.view[0] = ++made;
      request.respond(1);
    } else controller.enqueue(chunk());
  }
  const start = method('start');
  const source = {
    type,
    autoAllocateChunkSize: pick(undefined, undefined, 4),
    start: (given) => ((controller = given), start?.()),
    pull: method('pull', feed),
    cancel: method('cancel'),
  };
  const enqueue = () => controller.enqueue(chunk());
  actions.push(['feed', feed], ['enqueue', enqueue], ['wants', () => controller.desiredSize]);
  if (below(4) === 0) actions.push(['error', () => controller.error('source')]);
  return new ReadableStream(source, { highWaterMark: below(3) });
}

function writable(actions) {
  let controller;
  const start = method('start');
  const sink = {
    start: (given) => ((controller = given), start?.()),
    write: method('write', (chunk) => note(show(chunk))),
    close: method('close'),
    abort: method('abort'),
  };
  if (below(4) === 0) actions.push(['error', () => controller.error('sink')]);
  return new WritableStream(sink, { highWaterMark: pick(1, 1, 2, 3) });
}

function transform(actions) {
  let controller;
  const start = method('start');
  const transformer = {
    start: (given) => ((controller = given), start?.()),
    transform: method('transform', (chunk) => controller.enqueue(chunk)),
    flush: method('flush', () => controller.enqueue('last')),
    cancel: method('undo'),
  };
  if (below(4) === 0) actions.push(['error', () => controller.error('transformer')]);
  if (below(4) === 0) actions.push(['terminate', () => controller.terminate()]);
  return new TransformStream(
    transformer,
    { highWaterMark: pick(1, 2) },
    { highWaterMark: below(3) },
  );
}

function read(actions, stream, isBytes) {
  let reader;
  function lock() {
    reader?.releaseLock();
    reader = stream.getReader({ mode: isBytes ? pick(undefined, 'byob') : undefined });
    watch('closed', reader.closed);
  }
  lock();
  const once = ['read', () => reader.read(new Uint8Array(2 + below(3)), { min: pick(1, 1, 2) })];
  actions.push(once, once, once, once);
  if (below(3) === 0) actions.push(['stop', () => reader.cancel('reader')]);
  if (below(3) === 0) actions.push(['relock', lock]);
}

function write(actions, stream) {
  let writer;
  let made = 0;
  function lock() {
    writer?.releaseLock();
    writer = stream.getWriter();
    watch('shut', writer.closed);
  }
  lock();
  // Node fails an assertion of its own on a write while the sink closes.
  let hasEnded = false;
  const once = ['put', () => hasEnded || writer.write(++made)];
  actions.push(once, once, once, ['ready', () => writer.ready], ['room', () => writer.desiredSize]);
  actions.push(['end', () => ((hasEnded = true), writer.close())]);
  if (below(3) === 0) actions.push(['quit', () => writer.abort('writer')]);
  if (below(3) === 0) actions.push(['relock', lock]);
}

function iterate(actions, stream) {
  const iterator = stream.values({ preventCancel: below(3) === 0 });
  const next = ['next', () => (note('ask'), iterator.next())];
  actions.push(next, next, next);
  if (below(2) === 0) actions.push(['return', () => iterator.return('left')]);
}

function pipe(actions, from) {
  const aborter = new AbortController();
  const [preventAbort, preventCancel, preventClose] = [0, 0, 0].map(() => below(5) === 0);
  const options = { preventAbort, preventCancel, preventClose, signal: aborter.signal };
  watch('pipe', from.pipeTo(writable(actions), options));
  if (below(3) === 0) actions.push(['signal', () => aborter.abort('signal')]);
}

const SCENES = Object.entries({
  values: (actions) => read(actions, readable(actions)),
  bytes: (actions) => read(actions, readable(actions, 'bytes'), true),
  writing: (actions) => write(actions, writable(actions)),
  iterating: (actions) => iterate(actions, readable(actions, pick(undefined, 'bytes'))),
  tee: (actions) =>
    readable(actions)
      .tee()
      .forEach((branch) => read(actions, branch)),
  byteTee: (actions) =>
    readable(actions, 'bytes')
      .tee()
      .forEach((branch) => read(actions, branch, true)),
  pipe: (actions) => pipe(actions, readable(actions, pick(undefined, 'bytes'))),
  transform(actions) {
    const pair = transform(actions);
    read(actions, pair.readable);
    write(actions, pair.writable);
  },
  chain: (actions) => pipe(actions, readable(actions).pipeThrough(transform(actions))),
  from(actions) {
    const items = [0, 0, 0].map((_, i) =>
      pick(i, i, { toString: () => 'object' }, Promise.resolve(i)),
    );
    function* each() {
      try {
        for (const item of items) yield (note('yield'), item);
      } finally {
        note('finally');
      }
    }
    const iterator = each();
    const later = (name) => () => Promise.resolve(iterator[name]());
    const asynchronous = {
      [Symbol.asyncIterator]: () => ({ next: later('next'), return: later('return') }),
    };
    read(actions, ReadableStream.from(pick(items, iterator, asynchronous)));
  },
});

/** Each round has a task of its own, and makes some calls during its first microtasks. */
function round(calls) {
  return new Promise((resolve) => {
    const step = () => {
      if (now < TICKS_IN_ROUND) queueMicrotask(() => (now++, step()));
      else setImmediate(resolve);
      calls();
    };
    now = 0;
    step();
  });
}

async function main() {
  for (const number of seeds) {
    const [name, build] = SCENES[number % SCENES.length];
    const actions = [];
    seed = Math.imul(number, 2654435761);
    events = [];
    for (let i = 0; i < 3; i++) {
      await round(() => {
        if (actions.length === 0) build(actions);
        while (now < 5 && below(5) < 2) run(...pick(...actions));
      });
      events.push('|');
    }
    console.log(number, name, events.join(' '));
  }
}
main();
