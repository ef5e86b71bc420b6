'use strict';
// Where Node's events and signals differ from a browser's. These are Node's; a host assigns its own.

module.exports = {
  /** Takes what a listener threw. @param {unknown} error */
  reportError(error) {
    require('internal/ticks').nextTick(() => {
      throw error;
    });
  },

  /**
   * Takes an event through a document, or returns false if its target is not in one.
   * @type {((target: object, event: object, state: import('internal/web/event').EventState)
   *   => boolean) | undefined}
   */
  propagate: undefined,

  /** @param {object} _event @param {unknown} _callback */
  beforeListener(_event, _callback) {},
  /** Here a browser runs its microtasks, if no script dispatched the event. */
  afterListener() {},

  abortMessage: 'This operation was aborted',
  timeoutMessage: 'The operation was aborted due to timeout',

  /** For AbortSignal.timeout. @param {() => void} expire @param {number} delayMs */
  expireAfter(expire, delayMs) {
    require('internal/timers').setTimeout(expire, delayMs).unref();
  },

  /**
   * By the DOM standard, capturing listeners run first, one added during its own pass is left out,
   * a listener's promise is ignored, clearing `onx` gives up its place, and nothing warns.
   */
  followsStandard: false,
};
