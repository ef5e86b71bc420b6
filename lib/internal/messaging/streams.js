'use strict';
// Transfer of web streams. The stream stays where it is, locked, and is piped to its twin over a channel:
// the reading end sends 'pull', and the writing end answers with a 'chunk' or 'close'. Either may send 'error'.
// Only the twin keeps its thread alive, and only until it is answered: by 'got', or by the channel's closing.

const { MessageChannel } = require('internal/messaging/port');
const { DOMException } = require('internal/web/dom_exception');
const { ReadableStream } = require('internal/web_streams/readable');
const { TransformStream, transformOf } = require('internal/web_streams/transform');
const { WritableStream } = require('internal/web_streams/writable');

/** @typedef {import('internal/messaging/port').Port} Port */

const ignore = () => {};
const lost = () => new DOMException('The other end of a transferred stream is gone', 'AbortError');

/** @param {Port} port @param {unknown} reason */
function sendError(port, reason) {
  try {
    port.postMessage(['error', reason]);
  } catch (error) {
    port.postMessage(['error', error]);
  }
}

/** @param {Port} port @param {Record<string, (value: unknown) => void>} handlers */
function listen(port, handlers) {
  port.on('message', ([type, value]) => handlers[type](value));
  port.on('messageerror', (error) => {
    sendError(port, error);
    handlers.error(error);
  });
  port.on('close', () => handlers.error(lost()));
  port.unref();
}

/** @param {Port} port @param {boolean} isTwin */
function readableOver(port, isTwin) {
  let isOver = false;
  const source = {
    /** @param {{ enqueue: AnyFunction, close: AnyFunction, error: AnyFunction }} controller */
    start(controller) {
      /** @param {(value: unknown) => void} end */
      const ending = (end) => (/** @type {unknown} */ value) => {
        if (!isOver) end(value);
        isOver = true;
        port.close();
      };
      listen(port, {
        chunk(chunk) {
          if (isOver) return;
          if (isTwin) port.unref();
          else port.postMessage(['got']);
          controller.enqueue(chunk);
        },
        close: ending(() => controller.close()),
        error: ending((error) => controller.error(error)),
      });
    },
    pull() {
      if (isTwin) port.ref();
      port.postMessage(['pull']);
    },
    /** @param {unknown} reason */
    cancel(reason) {
      isOver = true;
      if (isTwin) port.ref();
      sendError(port, reason);
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

/** @param {Port} port @param {boolean} isTwin */
function writableOver(port, isTwin) {
  let isWanted = false;
  /** @type {{ reason: unknown } | undefined} */
  let failure;
  /** @type {AnyFunction} */
  let wake = ignore;
  let unanswered = 0;
  /** @param {number} change */
  function expect(change) {
    if (!isTwin) return;
    unanswered += change;
    if (unanswered > 0) port.ref();
    else port.unref();
  }
  return new WritableStream({
    /** @param {{ error: AnyFunction }} controller */
    start(controller) {
      listen(port, {
        got: () => expect(-1),
        pull() {
          isWanted = true;
          wake();
        },
        error(reason) {
          failure ??= { reason };
          controller.error(reason);
          port.close();
          wake();
        },
      });
    },
    /** @param {unknown} chunk */
    async write(chunk) {
      expect(1);
      if (!isWanted && !failure) await new Promise((resolve) => (wake = resolve));
      if (failure) throw failure.reason;
      isWanted = false;
      try {
        port.postMessage(['chunk', chunk]);
      } catch (error) {
        sendError(port, error);
        throw error;
      }
    },
    close() {
      expect(1);
      port.postMessage(['close']);
    },
    /** @param {unknown} reason */
    abort(reason) {
      expect(1);
      sendError(port, reason);
    },
  });
}

/** @param {InstanceType<typeof ReadableStream | typeof WritableStream | typeof TransformStream>} stream */
const sidesOf = (stream) =>
  stream instanceof TransformStream ? [stream.readable, stream.writable] : [stream];

/**
 * Opens the channels. Nothing happens to the streams before `commit`.
 * @param {Parameters<typeof sidesOf>[0][]} streams
 */
function prepareTransfer(streams) {
  const sides = streams.flatMap(sidesOf);
  if (sides.some((side) => side.locked))
    throw new DOMException('Cannot transfer a locked stream', 'DataCloneError');
  if (new Set(sides).size < sides.length)
    throw new DOMException('Transfer list contains duplicate stream', 'DataCloneError');
  const channels = new Map(sides.map((side) => [side, new MessageChannel()]));
  const ends = /** @type {Map<object, { port1: Port, port2: Port }>} */ (channels);
  return {
    ports: [...ends.values()].map(({ port2 }) => port2),
    /** @type {Map<object, unknown>} */
    standIns: new Map(streams.map((it) => [it, sidesOf(it).map((side) => ends.get(side)?.port2)])),
    commit() {
      for (const [side, { port1 }] of ends) {
        const piping =
          side instanceof ReadableStream
            ? side.pipeTo(writableOver(port1, false))
            : readableOver(port1, false).pipeTo(side);
        piping.catch(ignore);
      }
    },
    abandon: () => ends.forEach(({ port1 }) => port1.close()),
  };
}

/** @param {string} kind @param {Port[]} ports */
function twinOf(kind, [first, second]) {
  if (kind === 'ReadableStream') return readableOver(first, true);
  if (kind === 'WritableStream') return writableOver(first, true);
  const sides = { readable: readableOver(first, true), writable: writableOver(second, true) };
  return transformOf(sides);
}

module.exports = { prepareTransfer, twinOf };
