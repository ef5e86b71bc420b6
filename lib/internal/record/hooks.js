'use strict';

/**
 * Each takes the ChildProcess, or `process`, that is an IPC channel's end.
 * @typedef {Record<'opened' | 'sending' | 'received', (target: object) => void>} ChannelTracer
 */

/**
 * @typedef {object} Tracer
 * @property {ChannelTracer} [channels]
 * @property {(callback: AnyFunction) => AnyFunction} wrapTick
 * @property {() => void} [beginTick] the oldest one is about to run
 * @property {(callback: AnyFunction, kind?: string) => AnyFunction} wrapMicrotask
 * @property {(callback: AnyFunction) => void} nameCallback of the task that is made next
 * @property {(origin: string, error: unknown, isHandled: boolean) => void} noteError
 * @property {(source: string, name: string, type: import('internal/source/pipeline').SourceType) =>
 *   string | undefined} addProbes
 */

/**
 * A web stream's writer or controller has been given a chunk.
 * @typedef {(adder: object, state: { queue: { length: number }, queuedSize: number,
 *   highWaterMark: number }) => void} NoteWebQueue
 */

/** @import { Stream } from 'internal/stream/types' */

/**
 * @typedef {object} ClientRequest
 * @property {{ requests: Record<string, object[]>, sockets?: Record<string, Stream[]> }} agent
 * @property {Stream} socket
 * @property {string} host
 * @property {(name: string) => unknown} getHeader
 */

/**
 * @typedef {object} Doctor
 * @property {(stream: object, state: { length: number, highWaterMark: number, needDrain: boolean })
 *   => void} noteFullWrite one that is about to return false
 * @property {(stream: Stream, state: { length: number, highWaterMark: number }, wasFull: boolean)
 *   => void} noteFullPush likewise
 * @property {(endpoint: object, length: number) => void} notePost
 * @property {(owner: object, event: string | symbol, count: number,
 *   measure: AnyFunction) => void} noteListeners once there are many
 * @property {NoteWebQueue} noteWebWrite
 * @property {NoteWebQueue} noteWebEnqueue
 * @property {(request: object) => void} noteRequest of an HTTP client
 * @property {(request: ClientRequest, response: Stream) => void} noteResponse once it has been emitted
 * @property {() => void} followFetches
 * @property {(child: { spawnfile?: unknown, exitCode: unknown, signalCode: unknown,
 *   stdout?: Stream | null, stderr?: Stream | null }) => void} noteChild
 * @property {(stream: Stream, listener: unknown, isFinished: boolean) => void} noteEndWait
 * @property {(source: Stream, destination: Stream) => void} notePipe
 */

/** @typedef {typeof import('internal/context/context').ROOT} Context */

/**
 * @typedef {object} Origins
 * @property {(context: Context) => Context} withLineage for a job that the running code queues
 * @property {(context: Context, name?: string) => Context} withTest
 * @property {(name: string, getExports: () => unknown) => void} noteModule one that has run
 * @property {(prototype: Promise<unknown>) => void} followThen in another realm
 */

/**
 * @typedef {object} Tests
 * @property {(error: unknown) => void} failFile
 * @property {(status: number) => void} endThread
 */

/**
 * Where the rest of lib/ finds who watches, if anyone. The doctor is a tracer too. `causes` is
 * there once the program keeps a context. `channels` has the diagnostics channels that someone
 * listens to, while there are any. `tests` is there once a watched thread has met a test runner.
 * @type {{ origins?: Origins, tracer?: Tracer, doctor?: Doctor, tests?: Tests,
 *   pageWatchers: import('internal/browser/dom/hooks').PageWatcher[],
 *   causes?: typeof import('internal/context/causes'),
 *   channels?: Map<string | symbol, { publish: (message: unknown) => void }> }}
 */
module.exports = {
  origins: undefined,
  tracer: undefined,
  doctor: undefined,
  tests: undefined,
  pageWatchers: [],
  causes: undefined,
  channels: undefined,
};
