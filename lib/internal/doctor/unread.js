'use strict';
// Keeps the streams that have no reader and would hold something up. Most get one soon, so whether
// they do harm is worked out only for a report.

const { currentPlace } = binding('doctor');
const native = binding('unread');

/** @import { Stream } from 'internal/stream/types' */
/** @typedef {import('internal/record/hooks').Doctor} Doctor */

/**
 * @typedef {object} Suspect
 * @property {Stream} stream
 * @property {number} form
 * @property {number} place
 * @property {() => string} subject
 * @property {(isDry: boolean) => boolean} doesHarm
 * @property {() => object[]} [queued] the requests that wait for its socket
 */

const FIRST_SWEEP_SIZE = 16;
/** They are kept from the collector, with their buffers. */
const MOST_SUSPECTS = 256;
const WAITS_FOR_END = new Set(['on', 'once', 'addListener']);

/** Oldest first. @type {(Suspect & { since: number })[]} */
let suspects = [];
let sweepSize = FIRST_SWEEP_SIZE;
/** Where each request was made. @type {WeakMap<object, number>} */
const places = new WeakMap();
/** What becomes a suspect once its buffer is full. @type {WeakMap<object, Suspect>} */
const harmlessUntilFull = new WeakMap();

/** A stream that was paused, or read from, has an owner who knows. @param {Stream} stream */
function hasNoReader({ _readableState: state }) {
  return state?.flowing === null && !state.dataEmitted && !state.destroyed && !state.endEmitted;
}

/** @param {Stream} stream @returns {Stream} */
function endOfPipes(stream) {
  const passed = new Set([stream]);
  for (const each of passed) passed.add((stream = each._readableState?.pipes[0] ?? each));
  return stream;
}

/** A fetched body is piped through its decoders. @param {Suspect} suspect */
const isUnread = ({ stream, form }) =>
  hasNoReader(form === native.FETCHED ? endOfPipes(stream) : stream);

/** @param {Suspect} suspect */
function addSuspect(suspect) {
  if (!isUnread(suspect)) return;
  if (suspects.length >= sweepSize) {
    suspects = suspects.filter(isUnread).slice(-MOST_SUSPECTS);
    sweepSize = 2 * suspects.length + FIRST_SWEEP_SIZE;
  }
  suspects.push({ ...suspect, since: native.now() });
}

/** @param {Stream} stream */
const classOf = (stream) => String(stream.constructor?.name || 'stream');

/** @param {object} request */
const noteRequest = (request) => void places.set(request, currentPlace());

/** @type {Doctor['noteResponse']} */
function noteResponse(request, response) {
  if (!hasNoReader(response)) return;
  const { agent, socket } = request;
  /** @returns {object[]} */
  const queued = () =>
    Object.keys(agent?.requests ?? {})
      .filter((name) => agent.sockets?.[name]?.includes(socket))
      .flatMap((name) => agent.requests[name]);
  addSuspect({
    stream: response,
    form: native.RESPONSE,
    place: places.get(request) ?? 0,
    subject: () => String(request.getHeader('host') ?? request.host),
    doesHarm: (isDry) => !socket.destroyed && (!isDry || queued().length > 0),
    queued,
  });
}

/** @type {Doctor['noteChild']} */
function noteChild(child) {
  const place = currentPlace();
  const subject = () => String(child.spawnfile);
  const doesHarm = () => child.exitCode === null && child.signalCode === null;
  const { stdout, stderr } = child;
  /** @param {Stream} stream @param {number} form */
  const watch = (stream, form) =>
    harmlessUntilFull.set(stream, { stream, form, place, subject, doesHarm });
  if (stdout) watch(stdout, native.STDOUT);
  if (stderr) watch(stderr, native.STDERR);
}

/** A handler that has begun to answer is not held up by its request. @param {Stream} stream */
const isAnswered = (stream) =>
  Boolean(Reflect.get(stream, 'method') && Object(stream.socket)._httpMessage?.headersSent);

/** @type {Doctor['noteEndWait']} */
function noteEndWait(stream, listener, isFinished) {
  if (!hasNoReader(stream)) return;
  const place = native.callerPlace();
  // Much of lib/ listens for an end on the program's behalf.
  const callee = place ? native.calleeAt(place) : '';
  if (isFinished ? callee !== 'finished' : !WAITS_FOR_END.has(callee)) return;
  const state = stream._readableState;
  addSuspect({
    stream,
    form: native.AWAITED,
    place,
    subject: () => classOf(stream),
    doesHarm: () =>
      (state.length > 0 || state.ended) &&
      [stream._events.end].flat().includes(listener) &&
      !isAnswered(stream),
  });
}

/** @type {Doctor['notePipe']} */
function notePipe(source, stream) {
  const place = hasNoReader(stream) ? native.callerPlace() : 0;
  if (place === 0) return;
  const subject = () => classOf(stream);
  const doesHarm = () =>
    source._readableState.pipes.includes(stream) && stream._writableState?.length > 0;
  harmlessUntilFull.set(stream, { stream, form: native.PIPED, place, subject, doesHarm });
}

/** @typedef {{ origin: unknown }} FetchRequest */
/** Requests of `fetch` that have no connection yet. @type {Set<FetchRequest>} */
const unsent = new Set();
/** @type {{ request: FetchRequest, chunk: unknown } | undefined} */
let received;
/** @type {WeakSet<object>} */
const heldRequests = new WeakSet();

/** A Response is not held, as the collector cancels the body of one that has been dropped. */
function followFetches() {
  const { subscribe } = require('diagnostics_channel');
  /** @param {string} name @param {(message: NonNullable<typeof received>) => unknown} listener */
  const hear = (name, listener) =>
    subscribe(`undici:${name}`, /** @type {AnyFunction} */ (listener));
  hear('request:create', ({ request }) => {
    noteRequest(request);
    unsent.add(request);
  });
  for (const name of ['client:sendHeaders', 'request:headers', 'request:error'])
    hear(name, ({ request }) => unsent.delete(request));
  hear('request:bodyChunkReceived', (message) => (received = message));
}

/** A body that fits in the buffer lets go of its connection. @param {Stream} stream @param {FetchRequest} request */
function noteFullBody(stream, request) {
  if (heldRequests.has(request)) return;
  heldRequests.add(request);
  const state = stream._readableState;
  const queued = () => [...unsent].filter(({ origin }) => `${origin}` === `${request.origin}`);
  addSuspect({
    stream,
    form: native.FETCHED,
    place: places.get(request) ?? 0,
    subject: () => `${request.origin}`,
    doesHarm: (isDry) => !state.ended && !state.destroyed && (!isDry || queued().length > 0),
    queued,
  });
}

/** Its buffer has just become full. @param {Stream} stream */
function noteFull(stream) {
  const suspect = harmlessUntilFull.get(stream);
  if (suspect !== undefined) {
    harmlessUntilFull.delete(stream);
    addSuspect(suspect);
  } else if (received !== undefined && received.chunk === stream._readableState.buffer.at(-1)) {
    noteFullBody(stream, received.request);
  }
}

native.setCollector((isDry, patienceMs) => {
  /** Each stream is told once, and each request that waits. @type {Set<object>} */
  const told = new Set();
  /** @param {object} thing */
  const isNew = (thing) => !told.has(thing) && told.add(thing);
  suspects = suspects.filter(isUnread);
  for (const { stream, place, form, subject, doesHarm, queued, since } of suspects) {
    const ms = native.now() - since;
    if (ms < patienceMs || !doesHarm(isDry) || !isNew(stream)) continue;
    native.addUnread(place, form, subject(), ms);
    for (const request of queued?.().filter(isNew) ?? [])
      native.addQueued(places.get(request) ?? 0);
  }
});

module.exports = {
  followFetches,
  noteChild,
  noteEndWait,
  noteFull,
  notePipe,
  noteRequest,
  noteResponse,
};
