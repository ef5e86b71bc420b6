// What each misuse throws or rejects with, and how each object is shown.
const { inspect } = require('node:util');
const web = require('node:stream/web');

const R = (source, strategy) => new ReadableStream(source, strategy);
const W = (sink, strategy) => new WritableStream(sink, strategy);
const T = (...args) => new TransformStream(...args);
const u8 = (length) => new Uint8Array(length);
const locked = (stream) => (stream.getReader?.() ?? stream.getWriter(), stream);
const released = (holder) => (holder.releaseLock(), holder);
const detached = (view) => (view.buffer.transfer(), view);
const reader = () => R().getReader();
const byob = () => R({ type: 'bytes' }).getReader({ mode: 'byob' });
const writer = () => W().getWriter();
function controllerOf(make, fields, strategy) {
  let controller;
  make({ ...fields, start: (given) => void (controller = given) }, strategy);
  return controller;
}
const plain = (strategy) => controllerOf(R, {}, strategy);
const bytes = () => controllerOf(R, { type: 'bytes' });
const closed = (target) => (target.close()?.catch(() => {}), target);
function asked(view, then) {
  let controller;
  const stream = R({ type: 'bytes', start: (given) => void (controller = given) });
  stream
    .getReader({ mode: 'byob' })
    .read(view)
    .catch(() => {});
  return then(controller.byobRequest, controller);
}

const cases = [
  () => R(null),
  () => R(1),
  () => R([]),
  () => R(() => {}),
  () => R({}, null),
  () => R({}, 1),
  () => R({ type: 'x' }),
  () => R({ type: null }),
  () => R({ pull: null }),
  () => R({ cancel: 1 }),
  () => R({}, { size: 1 }),
  () => R({}, { highWaterMark: -1 }),
  () => R({}, { highWaterMark: 'a' }),
  () => R({ type: 'bytes' }, { size() {} }),
  () => R({ type: 'bytes', autoAllocateChunkSize: 0 }),
  () => R().getReader(1),
  () => R().getReader(null),
  () => R().getReader({ mode: 'x' }),
  () => R().getReader({ mode: 'byob' }),
  () => locked(R()).getReader(),
  () => locked(R()).cancel(),
  () => locked(R()).tee(),
  () => locked(R()).values(),
  () => R().values(1),
  () => R().pipeTo(1),
  () => R().pipeTo(W(), 1),
  () => R().pipeTo(W(), { signal: 1 }),
  () => locked(R()).pipeTo(W()),
  () => R().pipeTo(locked(W())),
  () => R().pipeTo(closed(W())),
  () => R().pipeTo(W(), { signal: AbortSignal.abort() }),
  () => R().pipeThrough(),
  () => R().pipeThrough({ readable: R() }),
  () => locked(R()).pipeThrough(T()),
  () => R().pipeThrough({ readable: R(), writable: locked(W()) }),
  () => ReadableStream.from(1),
  () => ReadableStream.from({}),
  () => ReadableStream.from({ [Symbol.iterator]: () => 1 }),
  () =>
    ReadableStream.from({ [Symbol.asyncIterator]: () => ({ next: () => 1 }) })
      .getReader()
      .read(),
  () => ReadableStream.from({ [Symbol.asyncIterator]: () => ({ return: () => 1 }) }).cancel(),
  () => new ReadableStreamDefaultReader(1),
  () => new ReadableStreamBYOBReader(1),
  () => new WritableStreamDefaultWriter(1),
  () => released(reader()).read(),
  () => released(reader()).cancel(),
  () => released(reader()).closed,
  () => {
    const r = reader();
    const read = r.read();
    r.releaseLock();
    return read;
  },
  () => {
    const r = byob();
    const read = r.read(u8(1));
    r.releaseLock();
    return read;
  },
  () => released(byob()).read(u8(1)),
  () => byob().read(1),
  () => byob().read(u8(0)),
  () => byob().read(detached(u8(1))),
  () => byob().read(u8(1), 1),
  () => byob().read(u8(1), { min: 0 }),
  () => byob().read(u8(1), { min: -1 }),
  () => byob().read(u8(1), { min: 'a' }),
  () => byob().read(u8(1), { min: 1.5 }),
  () => byob().read(u8(1), { min: 2 }),
  () => byob().read(new DataView(u8(1).buffer), { min: 2 }),
  () => byob().read(new Uint8Array(new SharedArrayBuffer(1))),
  () => closed(plain()).close(),
  () => closed(plain()).enqueue(),
  () => plain({ size: () => -1 }).enqueue(),
  () => closed(bytes()).close(),
  () => closed(bytes()).enqueue(u8(1)),
  () => bytes().enqueue(1),
  () => bytes().enqueue(u8(0)),
  () => {
    const c = bytes();
    c.enqueue(u8(1));
    c.close();
    c.close();
  },
  () => {
    const c = bytes();
    c.enqueue(u8(1));
    c.close();
    c.enqueue(u8(1));
  },
  () => bytes().enqueue(new Uint8Array(new SharedArrayBuffer(1))),
  () => asked(u8(2), (q) => q.respond(0)),
  () => asked(u8(2), (q) => q.respond(3)),
  () => asked(u8(2), (q) => (q.respond(1), q.respond(1))),
  () => asked(u8(2), (q, c) => (c.close(), q.respond(1))),
  () => asked(u8(2), (q) => (detached(q.view), q.respond(1))),
  () => asked(u8(2), (q, c) => (detached(q.view), c.enqueue(u8(1)))),
  () => asked(u8(2), (q) => q.respondWithNewView(1)),
  () => asked(u8(2), (q) => q.respondWithNewView(u8(3))),
  () => asked(u8(2), (q) => q.respondWithNewView(u8(1))),
  () => asked(u8(2), (q) => q.respondWithNewView(u8(2).subarray(1))),
  () => asked(u8(2), (q) => q.respondWithNewView(u8(0))),
  () => asked(u8(2), (q) => q.respondWithNewView(detached(u8(2)))),
  () => asked(u8(2), (q, c) => (c.close(), q.respondWithNewView(u8(2)))),
  () => asked(new Uint16Array(1), (q, c) => (q.respond(1), c.close())),
  () => W(null),
  () => W({}, 1),
  () => W({ type: 1 }),
  () => W({ write: 1 }),
  () => W({ abort: 1 }),
  () => locked(W()).getWriter(),
  () => locked(W()).abort(),
  () => locked(W()).close(),
  () => closed(W()).close(),
  () => closed(writer()).write(),
  () => closed(writer()).close(),
  async () => {
    const w = writer();
    await w.close();
    await w.close();
  },
  () => released(writer()).write(),
  () => released(writer()).close(),
  () => released(writer()).abort(),
  () => released(writer()).desiredSize,
  () => released(writer()).ready,
  () => released(writer()).closed,
  () => {
    const w = W({}, { size: () => (w.releaseLock(), 1) }).getWriter();
    return w.write();
  },
  () => T(null),
  () => T({}, 1),
  () => T({}, {}, 1),
  () => T({ readableType: 1 }),
  () => T({ writableType: 1 }),
  () => T({ flush: 1 }),
  () => {
    const c = controllerOf(T);
    c.terminate();
    c.enqueue();
  },
  () => T({ start: (c) => c.terminate() }).writable.getWriter().closed,
  () => new CountQueuingStrategy(),
  () => new CountQueuingStrategy({}),
  () => new ByteLengthQueuingStrategy({ highWaterMark: '2' }),
  () => new ReadableStreamDefaultController(),
  () => ReadableStream.prototype.locked,
  () => ReadableStream.prototype.cancel(),
  () => ReadableStreamDefaultReader.prototype.closed,
  () => R(),
  () => W(),
  () => T(),
  reader,
  byob,
  writer,
  plain,
  bytes,
  () => asked(u8(1), (q) => q),
  () => controllerOf(W),
  () => ({ a: T() }),
  () => new (class Mine extends ReadableStream {})(),
  () => Reflect.ownKeys(Object.getPrototypeOf(R().values())),
  () => Object.keys(ReadableStream),
  () => R()[Symbol.asyncIterator].name,
];

async function main() {
  for (const [index, run] of cases.entries()) {
    let how = 'throws';
    let text;
    try {
      const result = run();
      how = 'rejects';
      text = inspect(await result, { breakLength: Infinity, compact: true });
    } catch (error) {
      text = `${how} ${error.name} ${error.code}: ${error.message}`;
    }
    console.log(index, text);
  }
  for (const name of Object.keys(web)
    .filter((key) => !/Text|ompression|Tee/.test(key))
    .sort()) {
    const { prototype, length } = web[name];
    const members = Object.keys(prototype).map(
      (key) => `${key}/${Object.getOwnPropertyDescriptor(prototype, key).value?.length ?? ''}`,
    );
    console.log(name, length, members.sort().join(' '));
  }
}
main();
