'use strict';

/**
 * @typedef {object} Tracer
 * @property {(callback: AnyFunction) => AnyFunction} wrapTick
 * @property {(callback: AnyFunction) => AnyFunction} wrapMicrotask
 * @property {(callback: AnyFunction) => void} nameCallback of the task that is made next
 * @property {(origin: string, error: unknown, isHandled: boolean) => void} noteError
 * @property {(source: string, name: string, type: 'module' | 'commonjs' | 'script') =>
 *   import('internal/rewrite/rewrite').Rewrite | undefined} addProbes
 */

/**
 * @typedef {object} Doctor
 * @property {(stream: object, state: { length: number, highWaterMark: number, needDrain: boolean })
 *   => void} noteFullWrite one that is about to return false
 * @property {(prototype: any) => void} watchPushes
 * @property {(callback: AnyFunction) => AnyFunction} keepOrigin what it makes comes from here
 */

/**
 * Where the rest of lib/ finds who watches, if anyone. The doctor is a tracer too.
 * @type {{ tracer?: Tracer, doctor?: Doctor }}
 */
module.exports = { tracer: undefined, doctor: undefined };
