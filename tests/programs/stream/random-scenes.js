'use strict';
// Plays random scenes with streams, and prints a digest of each one's events with the tick and
// microtask in which they came. `random-scenes.js COUNT full` prints the events themselves.
const { Readable, Writable, Duplex, Transform, PassThrough } = require('node:stream');
const { addAbortSignal, compose, finished, pipeline } = require('node:stream');

const count = Number(process.argv[2] ?? 60);
const showsAll = process.argv[3] === 'full';

let seed;
let events;
let clock;

function below(limit) {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 12) % limit;
}
const pick = (...choices) => choices[below(choices.length)];
const show = (value) => (value instanceof Error ? (value.code ?? value.message) : String(value));
const log = (...words) => events.push(`${clock.ticks}.${clock.jobs}:${words.map(show).join(' ')}`);
const now = (action) => action();
const anyPace = () => pick(now, now, process.nextTick, queueMicrotask, setImmediate);
const rarely = (error) => (below(6) === 0 ? new Error(error) : null);

function watched(name, stream, hearsErrors = true) {
  const { emit } = stream;
  stream.emit = function (event, ...args) {
    const shown = event === 'data' || event === 'error' ? args : [];
    if (typeof event === 'string') log(name, event, ...shown);
    return emit.call(this, event, ...args);
  };
  return hearsErrors ? stream.on('error', () => {}) : stream;
}

function anyOptions(name) {
  const options = { highWaterMark: pick(0, 1, 3, 16), objectMode: below(3) === 0 };
  const [pace, error] = [anyPace(), rarely(`${name} construct`)];
  if (below(6) === 0) options.construct = (done) => pace(() => done(error));
  if (below(4) === 0) options.destroy = (cause, done) => pace(() => done(cause));
  if (below(10) === 0) options.autoDestroy = false;
  return options;
}

function reading(name) {
  const chunks = ['ab', 'cde', 'é', 'fghij'].slice(0, below(5));
  const [pace, error] = [anyPace(), rarely(`${name} read`)];
  return function read() {
    log(name, '_read');
    pace(() => (error && !chunks.length ? this.destroy(error) : this.push(chunks.shift() ?? null)));
  };
}

function writing(name) {
  const [pace, error] = [anyPace(), rarely(`${name} write`)];
  return (chunk, _encoding, done) => {
    log(name, '_write', chunk);
    pace(() => done(error, chunk));
  };
}

const source = (name) => watched(name, new Readable({ ...anyOptions(name), read: reading(name) }));
const sink = (name) => watched(name, new Writable({ ...anyOptions(name), write: writing(name) }));

function middle(name) {
  const options = anyOptions(name);
  if (below(3) === 0) return watched(name, new PassThrough(options));
  const pace = anyPace();
  if (below(2) === 0) options.flush = (done) => pace(() => done(null, 'z'));
  return watched(name, new Transform({ ...options, transform: writing(name) }));
}

function duplex(name) {
  const sides = { read: reading(name), write: writing(name), allowHalfOpen: below(2) === 0 };
  return watched(name, new Duplex({ ...anyOptions(name), ...sides }));
}

function iterable() {
  const values = pick(['a', 'b', 'c'], ['a', Promise.resolve('b'), 'c'], []);
  const error = rarely('generator');
  if (below(2) === 0) return values;
  return (async function* () {
    try {
      for (const value of values) yield value;
      if (error) throw error;
    } finally {
      log('generator left');
    }
  })();
}

async function* relay(chunks) {
  for await (const chunk of chunks) yield `${chunk}`;
}

async function consume(chunks) {
  for await (const chunk of chunks) log('got', chunk);
}

/** Does some of these things to a stream, each in its own time. */
function meddle(stream, times, ...extras) {
  const size = pick(undefined, 0, 1, 4);
  const drain = () => {
    for (let chunk; (chunk = stream.read(size || undefined)) !== null;) log('read', chunk);
  };
  const actions = [
    () => stream.on('data', () => {}),
    () => stream.once('data', () => stream.pause()),
    () => stream.on('readable', drain),
    () => stream.once('readable', () => {}),
    () => stream.off('readable', drain),
    () => stream.removeAllListeners('data'),
    () => log('read', stream.read(size)),
    () => log('unshift', stream.unshift('u')),
    () => stream.readableObjectMode || stream.setEncoding('utf8'),
    () => log('push', stream.push(size ? 'p' : null)),
    () => stream.pause(),
    () => stream.resume(),
    () => stream.destroy(size ? new Error('stop') : undefined),
    () => finished(stream, (error) => log('finished', error)),
    () => addAbortSignal(AbortSignal.abort(), stream),
    ...extras,
    ...extras,
  ];
  for (let i = 0; i < times; i++) {
    const index = below(actions.length);
    anyPace()(() => {
      actions[index]();
      log(`#${index}`, stream.readableFlowing, stream.readableLength, stream.isPaused());
    });
  }
}

function use(stream) {
  watched('x', stream);
  if (stream.writable) stream.end('in');
  if (below(4) > 0) stream.resume();
  if (below(4) === 0) anyPace()(() => stream.destroy());
}

const settle = (promise) => promise.then(log, log);

const SCENES = {
  readable: () => meddle(source('r'), 5),
  duplex() {
    const stream = pick(duplex, middle)('d');
    const write = () => log('write', stream.write('w'));
    meddle(stream, 7, write, write, () => stream.end());
  },
  pipe() {
    const [from, first, second] = [source('r'), sink('a'), pick(sink, middle)('b')];
    from.pipe(first, { end: below(4) > 0 });
    const changes = [() => from.pipe(second), () => from.unpipe(first), () => from.unpipe()];
    meddle(from, below(4), ...changes, changes[0], () => first.destroy());
  },
  finished() {
    const stream = pick(duplex, middle, source, sink)('s');
    const options = pick({}, { readable: false }, { writable: false });
    anyPace()(() => finished(stream, options, (error) => log('finished', error)));
    if (below(4) > 0) anyPace()(() => stream.end?.('w'));
    if (below(4) > 0) anyPace()(() => stream.resume?.());
    if (below(4) === 0) anyPace()(() => stream.destroy());
  },
  pipeline() {
    const stages = [source('r'), ...['s', 't'].slice(below(3)).map(middle), sink('w')];
    pipeline(stages, (error) => log('done', error));
    const victim = pick(...stages);
    if (below(4) === 0) anyPace()(() => victim.destroy());
  },
  generators() {
    const stages = [pick(iterable, source)('r'), pick(() => relay, middle)('t')];
    pipeline(...stages, pick(() => consume, sink)('w'), (error) => log('done', error));
  },
  from: () => meddle(watched('r', Readable.from(iterable())), 3),
  iterate: () => settle(consume(source('r'))),
  compose: () => use(compose(pick(source, middle)('a'), pick(middle, sink, () => relay)('b'))),
  toDuplex() {
    const pair = () => ({ readable: source('r'), writable: sink('w') });
    use(Duplex.from(pick(pair, source, sink, iterable, () => pick(relay, consume))('s')));
  },
  operators() {
    const stream = source('r');
    const options = { concurrency: pick(1, 2) };
    const test = pick(Boolean, async (chunk) => chunk.length > 2);
    const name = pick(
      'map',
      'filter',
      'flatMap',
      'take',
      'drop',
      'some',
      'every',
      'find',
      'forEach',
    );
    const argument = { take: 2, drop: 1, flatMap: (chunk) => [chunk, chunk] }[name] ?? test;
    const result = stream[name](argument, options);
    settle(result.toArray?.() ?? result);
  },
};

function startClock() {
  const own = (clock = { ticks: 0, jobs: 0 });
  const tick = () => ++own.ticks < 30 && process.nextTick(tick);
  const job = () => ++own.jobs < 30 && queueMicrotask(job);
  process.nextTick(tick);
  queueMicrotask(job);
}

const digest = (text) => [...text].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 1679609, 7);

async function main() {
  process.on('uncaughtException', (error) => log('uncaught', error));
  for (const [name, scene] of Object.entries(SCENES)) {
    const digests = [];
    for (let number = 0; number < count; number++) {
      seed = Math.imul(number + 1, 2654435761);
      events = [];
      setImmediate(() => {
        startClock();
        scene();
      });
      for (let seen = -1; seen !== events.length;) {
        seen = events.length;
        for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
      }
      if (showsAll) console.log(`${name} ${number}|${events.join('|')}`);
      digests.push(digest(events.join()).toString(36));
    }
    if (!showsAll) console.log(name, digests.join(' '));
  }
}

main();
