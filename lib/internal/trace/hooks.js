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

/** Where the rest of lib/ finds the tracer, if there is one. @type {{ tracer?: Tracer }} */
module.exports = { tracer: undefined };
